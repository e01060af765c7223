"""Finds rule systems. Those that ship here use the same entry point as anyone's."""

from functools import cache
from importlib.metadata import entry_points
from typing import Any

from rulewright.engine.catalogue import Catalogue, catalogue
from rulewright.engine.system import System
from rulewright.names import look_up

_GROUP = "rulewright.systems"


def installed() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


@cache
def load_system(name: str) -> System[Any, Any]:
    entry = look_up("system", name, {each.name: each for each in entry_points(group=_GROUP)})
    system: System[Any, Any] = entry.load()
    return system


def list_rules(system: str) -> Catalogue:
    """Each rule of a system with its status, and each ruling with its alternatives."""
    return catalogue(load_system(system).book)
