"""All that a player may do: declare, roll and answer, for one character.

A player's line is read with only the names that the player knows, so reading it can give nothing
away. Whatever goes wrong after that is put in words that cannot either.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from rulewright.engine.combatant import Combatant
from rulewright.engine.turns import Verb, Wish
from rulewright.errors import IllegalAction, InputError, Refusal
from rulewright.table.calls import answer_for, dice_in, read_call
from rulewright.table.commands.seats import set_dice, stand_by
from rulewright.table.commands.turns import declare, give_orders
from rulewright.table.commands.wishes import read_wish, synonym
from rulewright.table.play import Play
from rulewright.table.players.asking import answers_as_known, is_for_the_player
from rulewright.table.position import Answer
from rulewright.table.replies import Part
from rulewright.table.sitting import QuestionRequest, RollRequest
from rulewright.table.veil import Veil
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table

Deed = Callable[[], object]

NOT_DONE = "That cannot be done just now. Ask the game master."


def dispatch_for(player: int, table: Table, words: Words) -> list[Part]:
    play, veil = table.play, Veil(table.play, player)
    if player not in veil.names:
        raise Refusal("Your character is not in this fight.")
    who, words.names = play.fight.combatants[player], veil.names
    try:
        deed = _read(play, words, who, veil)
        words.end()
    except InputError as error:
        raise Refusal(str(error)) from None
    try:
        deed()
    except IllegalAction as error:
        raise Refusal(_reason(error, who, play, veil) or NOT_DONE) from None
    return []


def _reason(error: IllegalAction, who: Combatant, play: Play, veil: Veil) -> str | None:
    """A number is given only where it can be nobody else's."""
    is_of_another = any(each.name in error.reason for each in play.combatants if each is not who)
    if any(name in error.reason for name in play.setup.modifiers):
        return None
    return veil.without_numbers(error.reason) if is_of_another else veil.mask(error.reason)


def _read(play: Play, words: Words, who: Combatant, veil: Veil) -> Deed:
    request = play.request
    if _starts_with("dice", words, who):
        types_dice = words.one("way to roll", ["typed", "program"]) == "typed"
        return partial(_choose_dice, play, who, types_dice)
    if not is_for_the_player(play, who, veil):
        raise InputError(f"{who.name} is not being asked anything")
    if isinstance(request, RollRequest):
        return _read_roll(play, words, request)
    if isinstance(request, QuestionRequest) and not play.whose_turn:
        return _read_answer(play, words, request, veil)
    return _read_action(play, words, who, veil)


def _starts_with(command: str, words: Words, who: Combatant) -> bool:
    """As at the game master's table, the character's name may follow."""
    if is_given := bool(words.keyword(command)):
        words.maybe([who.name], only_whole=True)
    return is_given


def _choose_dice(play: Play, who: Combatant, types_dice: bool) -> None:
    if types_dice != play.seats[who.id].types_dice:
        set_dice(play, [who], types_dice)


def _read_roll(play: Play, words: Words, request: RollRequest) -> Deed:
    """Only what the dice show: to refuse a total or an outcome would tell what is needed."""
    if words.keyword("roll"):
        return play.roll_for_them
    call = read_call(words, (), dice_in(request.roll.dice))
    if call is None or not call.faces:
        raise InputError("give what the dice show, or `roll`")
    try:
        return partial(play.answer, answer_for(call, request.roll, None))
    except InputError as error:
        raise InputError(str(error).partition(";")[0]) from None


def _read_answer(play: Play, words: Words, request: QuestionRequest, veil: Veil) -> Deed:
    answers, question = answers_as_known(request, veil), request.question.name
    if [*answers] == ["yes", "no"] and (word := words.keyword("always", "never")):
        return partial(stand_by, play, [request.who], question, word == "always")
    label = words.word("") if words.next in answers else words.one("answer", answers)
    return partial(play.answer, Answer(request.who.id, question, answers[label], "person"))


def _read_action(play: Play, words: Words, who: Combatant, veil: Veil) -> Deed:
    is_an_order = _starts_with("order", words, who)
    verbs = {each.name: _as_known(each, veil) for each in play.steward.verbs(who)}
    verb = verbs[synonym(words, verbs) or words.one("action", verbs, list(verbs)[:1])]
    wish, calls = read_wish(play, words, verb)
    if calls:
        raise InputError("declare it first; the dice are asked for when they are due")

    def deed() -> None:
        _check_that_it_names_nobody_unseen(play, who, wish, veil)
        if is_an_order:
            give_orders(play, [who], wish)
        else:
            declare(play, who, wish)

    return deed


def _as_known(verb: Verb, veil: Veil) -> Verb:
    return replace(verb, targets=tuple(id for id in verb.targets if id in veil.names))


def _check_that_it_names_nobody_unseen(play: Play, who: Combatant, wish: Wish, veil: Veil) -> None:
    """A system may aim an action at the nearest foe, if it is given no target."""
    if veil.mask(play.steward.propose(who, wish).label) is None:
        raise Refusal(NOT_DONE)
