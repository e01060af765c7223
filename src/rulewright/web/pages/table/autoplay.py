"""Tactics playing everyone, at a pace that can be watched."""

from collections.abc import Callable

from nicegui import ui

from rulewright.table.table import Table
from rulewright.web.fights import OpenFight, Stale

_SECONDS_AN_ACTION = 0.8


class Autoplay:
    """It stops at the end, and when anyone else changes the fight."""

    def __init__(self, fight: OpenFight, on_switch: Callable[[], None]) -> None:
        self._fight, self._on_switch = fight, on_switch
        self._revision = 0
        self._timer = ui.timer(_SECONDS_AN_ACTION, self._step, active=False)

    @property
    def is_on(self) -> bool:
        return bool(self._timer.active)

    def toggle(self, _value: str, revision: int) -> None:
        self._revision = revision
        self._switch(not self.is_on)

    def _switch(self, is_on: bool) -> None:
        self._timer.active = is_on
        self._on_switch()

    async def _step(self) -> None:
        goes_on = False
        try:
            goes_on, self._revision = await self._fight.change(_one_action, self._revision)
        except Stale:
            pass
        finally:
            if not goes_on:
                self._switch(False)


def _one_action(table: Table) -> tuple[bool, int]:
    has_acted = table.do("auto").is_a_change
    return has_acted and not table.play.fight.is_over, table.save.revision
