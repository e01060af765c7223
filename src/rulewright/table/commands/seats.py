"""Who runs each combatant, who rolls for it, and its standing answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from rulewright.engine.requests import Question, yes_or_no
from rulewright.errors import InputError
from rulewright.table.commands import naming
from rulewright.table.commands.registry import Family, command
from rulewright.table.play import Play
from rulewright.table.sitting import QuestionRequest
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
        play.recast(text, setup, kind="note")


@command(Family.SEATS, "dice WHO typed|program", "Say whether its rolls are of real dice.")
def dice(table: Table, words: Words) -> None:
    play = table.play
    everyone = naming.group(play, words, naming.is_anyone)
    types_dice = words.one("way to roll", ["typed", "real", "program"]) != "program"
    words.end()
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
        play.reseat(who, always=kept)
    play.note(f"Asked about {question or 'everything'}: {naming.listed(everyone)}")


def _set_standing_answer(play: Play, words: Words, answer: bool) -> None:
    request = play.request
    asked = request.question if isinstance(request, QuestionRequest) else None
    asked = None if asked is play.steward.turn else asked
    if request and asked and not words:
        everyone = [request.who]
    else:
        everyone = naming.group(play, words, naming.is_anyone)
    questions = _questions(play) | ({asked.name: asked} if asked else {})
    question = asked if asked and not words else questions[words.one("question", questions)]
    words.end()
    if not answer and question.options is not yes_or_no:
        raise InputError(f"{question.name} has no answer no; `always` leaves it to the tactic")
    for who in everyone:
        play.reseat(who, always=play.seats[who.id].always | {question.name: answer})
    play.note(f"{'Always' if answer else 'Never'} {question.name}: {naming.listed(everyone)}")


def _questions(play: Play) -> dict[str, Question[Any, Any]]:
    return {each.name: each for each in play.steward.questions(play.fight.game)}
