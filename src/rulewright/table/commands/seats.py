"""Who runs each combatant, who rolls for it, and its standing answers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from rulewright.engine.combatant import Combatant
from rulewright.engine.requests import Question, yes_or_no
from rulewright.errors import InputError
from rulewright.table.commands import naming
from rulewright.table.commands.registry import Family, command
from rulewright.table.play import Play
from rulewright.table.recasting import recast
from rulewright.table.sitting import RECONSIDER, QuestionRequest
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table


@command(Family.SEATS, "control WHO person|tactic|TACTIC", "Say who makes its choices.")
def control(table: Table, words: Words) -> None:
    play = table.play
    everyone = naming.group(play, words, naming.is_anyone)
    tactics = [each.name for each in play.encounter.system.tactics]
    words.skip("by")
    runner = words.one("runner", ["person", "tactic", *tactics])
    words.end()
    for who in everyone:
        play.reseat(who, by_tactic=runner != "person", order=None)
    by = f"the tactic {runner}" if runner in tactics else f"a {runner}"
    text, setup = f"Run by {by}: {naming.listed(everyone)}", play.setup
    for who in everyone if runner in tactics else ():
        setup = setup.with_role(who.id, tactic=runner)
    if setup == play.setup:
        play.note(text)
    else:
        recast(play, text, setup, kind="note")


@command(Family.SEATS, "dice WHO typed|program", "Say whether its rolls are of real dice.")
def dice(table: Table, words: Words) -> None:
    play = table.play
    everyone = naming.group(play, words, naming.is_anyone)
    types_dice = words.one("way to roll", ["typed", "real", "program"]) != "program"
    words.end()
    set_dice(play, everyone, types_dice)


def set_dice(play: Play, everyone: list[Combatant], types_dice: bool) -> None:
    for who in everyone:
        play.reseat(who, types_dice=types_dice)
    how = "Real dice" if types_dice else "The program's dice"
    play.note(f"{how}: {naming.listed(everyone)}")


@command(Family.SEATS, "always [WHO QUESTION]", "Answer yes from now on; alone, to this question.")
def always(table: Table, words: Words) -> None:
    _set_standing_answer(table.play, words, True)


@command(Family.SEATS, "never [WHO QUESTION]", "Answer no from now on.")
def never(table: Table, words: Words) -> None:
    _set_standing_answer(table.play, words, False)


@command(Family.SEATS, "ask WHO [QUESTION]", "Take back one standing answer, or all of them.")
def ask(table: Table, words: Words) -> None:
    play = table.play
    everyone = naming.group(play, words, naming.is_anyone)
    standing = [name for who in everyone for name in play.seats[who.id].always]
    question = words.maybe([*standing, *_questions(play)])
    words.end()
    for who in everyone:
        kept = {k: v for k, v in play.seats[who.id].always.items() if question not in (None, k)}
        play.reseat(who, always=kept | ({RECONSIDER: True} if question == RECONSIDER else {}))
    play.note(f"Asked about {question or 'everything'}: {naming.listed(everyone)}")


def _set_standing_answer(play: Play, words: Words, answer: bool) -> None:
    request = play.request
    asked = (
        request.question if isinstance(request, QuestionRequest) and not play.whose_turn else None
    )
    if request and asked and not words:
        everyone = [request.who]
    else:
        everyone = naming.group(play, words, naming.is_anyone)
    questions = _questions(play) | _by_name([asked] if asked else [])
    name = asked.name if asked and not words else words.one("question", questions)
    words.end()
    if not answer and not questions[name]:
        raise InputError(f"{name} has no answer no; `always` leaves it to the tactic")
    stand_by(play, everyone, name, answer)


def stand_by(play: Play, everyone: list[Combatant], name: str, answer: bool) -> None:
    for who in everyone:
        play.reseat(who, always=play.seats[who.id].always | {name: answer})
    play.note(f"{'Always' if answer else 'Never'} {name}: {naming.listed(everyone)}")


def _questions(play: Play) -> dict[str, bool]:
    return _by_name(play.steward.questions(play.fight.game)) | {RECONSIDER: True}


def _by_name(questions: Iterable[Question[Any, Any]]) -> dict[str, bool]:
    """Whether each is answered by yes or no."""
    return {each.name: each.options is yes_or_no for each in questions}
