"""A live fight and its save file. Every change is saved before its result is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Self

from rulewright.analysis.seeds import seed_or_new
from rulewright.errors import InputError, Refusal, RulewrightError, SaveError
from rulewright.files.encounters import Encounter
from rulewright.files.ledgers import ChangedMeanwhile
from rulewright.systems import PLUGIN_FILES
from rulewright.table.commands import dispatch, run_named
from rulewright.table.commands.players import NOT_DONE, dispatch_for
from rulewright.table.opening import first_position, load_source
from rulewright.table.play import Play
from rulewright.table.position import Line
from rulewright.table.replies import Part, Reply
from rulewright.table.saves import Entry, Save, changed_elsewhere
from rulewright.table.scribe import in_brief
from rulewright.table.setups import Setup, build, setup_for
from rulewright.table.view import View, standing_of, view_of
from rulewright.table.words import Words


class Table:
    """Get one from `start` or `open`, and `do` commands. docs/table.md lists them."""

    play: Play
    save: Save
    is_shared = False  # with others, who have to wait while a command runs

    def __init__(self) -> None:
        self._entry: Entry  # what the save had at its head,
        self._revision = 0  # in this revision
        self._built: tuple[Setup, Encounter] | None = None
        self._is_behind = False  # the command was given before another table's change was seen

    @classmethod
    def start(
        cls,
        source: Encounter | str | PathLike[str],
        save: str | PathLike[str],
        seed: int | None = None,
        rules: Sequence[str | PathLike[str]] = (),
    ) -> Self:
        """From an encounter, or the file of one or of a campaign. `save` must not exist yet."""
        if isinstance(source, Encounter):
            encounter, setup = source, setup_for(source)
        else:
            files = [Path(each) for each in rules]
            encounter = load_source(Path(source), files)
            setup = setup_for(encounter, str(Path(source).resolve()), files)
        table, seed = cls(), seed_or_new(seed)
        table.take_up(Entry("", setup, first_position(encounter), []), seed)
        table.play.go_on()
        first = table._as_it_stands("start")
        table.save = Save.create(Path(save), seed, first, table._summary())
        table._agree_on(first)
        table.play.mark_saved()
        return table

    @classmethod
    def open(cls, save: str | PathLike[str]) -> Self:
        table = cls()
        table.save = Save.open(Path(save))
        try:
            table._load(table.save.head)
        except BaseException:
            table.close()
            raise
        return table

    def close(self) -> None:
        self.save.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def do(self, command: str) -> Reply:
        """A command that raises an error has changed nothing."""
        return self._do(Words(command), dispatch)

    def do_as(self, player: int, command: str) -> None:
        """For the player of that combatant, who may read the message of any error from it."""
        try:
            self._do(Words(command), partial(dispatch_for, player))
        except Refusal:
            raise
        except RulewrightError as error:
            raise Refusal(NOT_DONE) from error

    def _do(self, words: Words, dispatch: Callable[["Table", Words], list[Part]]) -> Reply:
        self._is_behind = self.catch_up()
        head, shown = self.save.head, self.play.under_way
        with self._all_or_nothing():
            parts = dispatch(self, words)
            play = self.play
            if not play.is_changed:
                return Reply([*parts, *self.take_notes()], is_a_change=self.save.head != head)
            entry = self._as_it_stands(words.line.strip())
            try:
                with self._keeping_the_campaign(entry, anyway=words.is_forced):
                    self.save.append(entry, self._summary())
            except ChangedMeanwhile as error:
                raise InputError(f"{error}; `force record` writes over it") from None
            self._agree_on(entry)
            play.mark_saved()
        lines = in_brief(_new_among([*entry.lines, *play.under_way], shown))
        return Reply([*lines, *parts, *self.take_notes()], is_a_change=True)

    def catch_up(self) -> bool:
        """Takes in what another table has done to the same save, if it has done anything."""
        self.save.refresh()
        is_behind = self.save.revision != self._revision
        if is_behind:
            self._load(self.save.head)
        return is_behind

    def complete(self, start_of_command: str, player: int | None = None) -> list[tuple[int, str]]:
        """What could finish it, each with where in the text it would start."""
        try:
            words = Words(start_of_command, is_for_completion=True)
        except InputError:
            return []
        with suppress(RulewrightError, OSError):
            (dispatch if player is None else partial(dispatch_for, player))(self, words)
        return words.completions()

    @property
    def entry(self) -> Entry:
        """The fight as it stands, in plain data."""
        return self._entry

    def view(self) -> View:
        return view_of(self.play)

    def lines_backwards(self, before: int | None = None) -> Iterator[Line]:
        """The log from its end, with what has happened so far in an action that is waiting."""
        unsaved = [*self.play.logged, *self.play.under_way]
        yield from (each for each in reversed(unsaved) if before is None or each.number < before)
        yield from self.save.lines_backwards(before)

    def take_notes(self) -> list[Part]:
        notes, self.play.notes = self.play.notes, []
        return list(dict.fromkeys(notes))

    def go_to(self, number: int) -> None:
        """Undoes or redoes, to just after that command."""
        entry = self.save.entry(number)
        self._load_entry(entry)
        try:
            with self._keeping_the_campaign(entry, anyway=False):
                self.save.move_head(number, self._summary())
        except InputError as error:
            self.save.move_head(number, self._summary())
            self.play.notes.append(f"The campaign file is left as it is: {error}")
        self._agree_on(entry)

    def _agree_on(self, entry: Entry) -> None:
        self._entry, self._revision = entry, self.save.revision

    def _load(self, number: int) -> None:
        entry = self.save.entry(number)
        self._load_entry(entry)
        self._agree_on(entry)

    def _load_entry(self, entry: Entry) -> None:
        path, loaded = self.save.path, [each.name for each in PLUGIN_FILES]
        if missing := [name for name in entry.setup.plugins if name not in loaded]:
            raise SaveError(f"{path}: it needs the plug-in {missing[0]!r}; give it with --plugin")
        try:
            self.take_up(entry, self.save.seed)
            if self.play.unknown_effects:
                raise InputError(f"unknown rule {self.play.unknown_effects[0]!r}")
        except InputError as error:
            raise SaveError(f"{path}: {error}\nIs a plug-in that it needs missing?") from None
        except (LookupError, TypeError, ValueError, OverflowError):
            raise SaveError(
                f"{path}: its state does not fit its rules; is a plug-in missing?"
            ) from None

    def take_up(self, entry: Entry, seed: int) -> Play:
        """Puts the fight as that entry has it, and saves nothing."""
        if self._built is None or self._built[0] != entry.setup:
            self._built = entry.setup, build(entry.setup)
        self.play = Play(entry.setup, self._built[1], seed, entry.position, self._run_again)
        self.play.wake()
        return self.play

    def _run_again(self, command: str) -> None:
        run_named(self, Words(command))

    def _as_it_stands(self, command: str) -> Entry:
        play = self.play
        self._built = play.setup, play.encounter
        return Entry(command, play.setup, play.position(), play.logged)

    def _summary(self) -> str:
        return f"{self.play.setup.name}: {standing_of(self.play)}"

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        play = self.play
        try:
            yield
        except BaseException:
            if self.play is not play or play.is_changed:
                self.take_up(self._entry, self.save.seed)
            raise

    @contextmanager
    def _keeping_the_campaign(self, entry: Entry, anyway: bool) -> Iterator[None]:
        """Makes its file say what that entry does, unless the block, which saves, fails."""
        if self._is_behind:
            raise changed_elsewhere(self.save.path)
        old, new = self._entry.position.ledger, entry.position.ledger
        if old is None or new is None or old == new:
            yield
            return
        from rulewright.files.rewriting import rewrite  # late, because tomlkit is slow to import

        path, system = Path(entry.setup.campaign), entry.setup.system
        rewrite(path, system, old, new, anyway)
        try:
            yield
        except BaseException:
            with suppress(RulewrightError):
                rewrite(path, system, new, old, anyway=False)
            raise


def _new_among(lines: list[Line], shown: list[Line]) -> list[Line]:
    """An action that waits runs again from its start, and says again what it has said."""
    same = 0
    while same < min(len(lines), len(shown)) and lines[same] == shown[same]:
        same += 1
    return lines[same:]
