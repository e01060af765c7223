"""Answering the roll or the question that the fight is waiting for."""

from collections.abc import Collection

from rulewright.table.calls import answer_for, dice_in, read_call, read_damage
from rulewright.table.play import Play
from rulewright.table.position import Answer
from rulewright.table.sitting import QuestionRequest, RollRequest, is_a_miss
from rulewright.table.words import Words


def try_answer(play: Play, words: Words, unless: Collection[str] = ()) -> bool:
    """False if the line is no answer. A word in `unless` is not taken for the start of one."""
    request = play.request
    if isinstance(request, RollRequest):
        outcomes = request.stakes.outcomes if request.stakes else {}
        is_free = words.next.casefold() in outcomes or words.next.casefold() not in unless
        return is_free and _try_roll(play, words, request)
    if request is None or play.whose_turn:
        return False
    return _try_option(play, words, request, unless)


def _try_roll(play: Play, words: Words, request: RollRequest) -> bool:
    roll, stakes = request.roll, request.stakes
    call = read_call(words, stakes.outcomes if stakes else (), dice_in(roll.dice))
    if call is None:
        return False
    damage = read_damage(words, call) if stakes and stakes.kind == "attack" else ()
    words.end()
    answer = answer_for(call, roll, stakes)
    if stakes and damage and not is_a_miss(answer, stakes):
        play.call_ahead(request.who, damage, stakes.attack)
    play.answer(answer)
    return True


def _try_option(
    play: Play, words: Words, request: QuestionRequest, unless: Collection[str]
) -> bool:
    options, typed = request.options, words.next
    label = next((each for each in (typed, f"+{typed}") if each in options), None)
    if label is not None:
        words.word("")
    elif typed.casefold() in unless or (label := words.maybe(options)) is None:
        return False
    words.end()
    play.answer(Answer(request.who.id, request.question.name, label, "person"))
    return True
