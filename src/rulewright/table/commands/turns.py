"""Saying what combatants do."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from operator import attrgetter
from typing import TYPE_CHECKING

from rulewright.engine.combatant import ABSENT, FLED, Combatant
from rulewright.engine.turns import Proposal, Verb, Wish
from rulewright.errors import InputError, RulewrightError
from rulewright.table.calls import read_attack
from rulewright.table.commands import naming
from rulewright.table.commands.registry import COMMANDS, Family, command
from rulewright.table.play import Play
from rulewright.table.position import Answer, Call, StandingOrder
from rulewright.table.replies import Part
from rulewright.table.words import Words

if TYPE_CHECKING:
    from rulewright.table.table import Table


MAX_AUTO = 10_000

_SYNONYMS = dict.fromkeys(["shoot", "strike", "swing"], "attack")
_SYNONYMS |= dict.fromkeys(["next", "pass", "skip"], "wait")
_LINKS = ("to", "toward", "towards", "at", "on", "for", "of")


def take_turn(play: Play, words: Words, who: Combatant, verb: Verb) -> None:
    wish, calls = _read_wish(play, words, verb)
    proposal = _allowed(play, who, wish)
    if wish.is_forced and proposal.refusal is not None:
        play.log(f"{who.name} may {proposal.label}, although {proposal.refusal}")
    play.reseat(who, order=None)
    play.call_ahead(who, calls, proposal.attack, keep_others=proposal.continues)
    assert play.steward.turn is not None
    play.answer(Answer(who.id, play.steward.turn.name, wish, "person"))


def _read_verb(play: Play, words: Words, combatants: list[Combatant]) -> Verb:
    """With every detail that any of them has."""
    verbs: dict[str, Verb] = {}
    for verb in (verb for who in combatants for verb in play.steward.verbs(who)):
        known = verbs.setdefault(verb.name, verb)
        verbs[verb.name] = replace(
            known, details=tuple(dict.fromkeys(known.details + verb.details))
        )
    if not verbs:
        raise InputError("this system takes no orders")
    return verbs[synonym(words, verbs) or words.one("action", verbs, list(verbs)[:1])]


def synonym(words: Words, verbs: Collection[str]) -> str | None:
    """Takes the next word if it is another for one of these verbs."""
    typed = words.next.casefold()
    is_a_command = typed == "pass" and words.unread.casefold() != typed
    if typed in verbs or is_a_command or _SYNONYMS.get(typed) not in verbs:
        return None
    return _SYNONYMS[words.skip(typed)]


def _read_wish(play: Play, words: Words, verb: Verb) -> tuple[Wish, tuple[Call, ...]]:
    details = _read_details(words, verb) if not verb.needs_a_target else []
    words.skip(*_LINKS)
    target = hex = number = None
    if verb.takes == "place" and words.next.lstrip("[(+-")[:1].isdecimal():
        hex = naming.place(play, words)
    elif verb.targets or verb.needs_a_target:
        target = _read_target(play, words, verb)
    details += _read_details(words, verb)
    if verb.takes == "number" and (not verb.is_attack or words.keyword("after")):
        number = words.maybe_number(1)
    calls = read_attack(words) if verb.is_attack else ()
    if verb.needs_a_target and target is None and hex is None:
        naming.someone(play, words)
    if words and verb.details:
        words.one("detail", verb.details)
    words.end()
    return Wish(verb.name, target, tuple(details), number, hex, words.is_forced), calls


def _read_target(play: Play, words: Words, verb: Verb) -> int | None:
    if target := naming.maybe_someone(play, words, prefer=verb.targets):
        if target.fate in (ABSENT, FLED):
            raise InputError(f"{target.name} is not here")
        return target.id
    return verb.targets[0] if verb.needs_a_target and len(verb.targets) == 1 else None


def _read_details(words: Words, verb: Verb) -> list[str]:
    details: list[str] = []
    while True:
        words.skip(",")
        words.skip("with")
        if (detail := words.maybe(verb.details)) is None:
            return details
        details.append(detail)


def _allowed(play: Play, who: Combatant, wish: Wish) -> Proposal:
    if not who.is_standing:
        raise InputError(f"{who.name} is out of the fight")
    proposal = play.steward.propose(who, wish)
    if proposal.refusal is not None and not wish.is_forced:
        raise proposal.refusal
    return proposal


@command(
    Family.PLAYING, "auto [COUNT|end]", "Let a tactic and the program's dice do the next action."
)
def auto(table: Table, words: Words) -> Iterable[Part]:
    play = table.play
    count = MAX_AUTO if words.keyword("end") else words.maybe_number(1, MAX_AUTO) or 1
    words.end()
    before, deadline = play.position(), play.fight.now + play.encounter.time_limit
    for _ in range(count):
        if (play.fight.is_over and play.request is None) or play.fight.now > deadline:
            break
        play.auto()
    play.is_changed = play.position() != before
    if play.is_changed:
        return []
    return ["The fight is over." if play.fight.is_over else "Nobody can do anything."]


@command(
    Family.PLAYING, "order WHO ACTION|none", "Give one or many their next action, out of turn."
)
def order(table: Table, words: Words) -> Iterable[Part]:
    return _give_orders(table.play, words, repeats=False)


@command(Family.PLAYING, "keep WHO ATTACK", "Repeat an attack until its target drops.")
def keep(table: Table, words: Words) -> Iterable[Part]:
    return _give_orders(table.play, words, repeats=True)


def _give_orders(play: Play, words: Words, repeats: bool) -> list[Part]:
    """Those of a group whom a rule stops are named, and the rest go ahead."""
    everyone = naming.group(play, words, attrgetter("is_standing"))
    if words.keyword("none"):
        words.end()
        for who in everyone:
            play.reseat(who, order=None)
        return [f"No orders stand for {naming.listed(everyone)}."]
    verb = _read_verb(play, words, everyone)
    wish, calls = _read_wish(play, words, verb)
    if repeats and not verb.is_attack:
        raise InputError("only an attack can be kept up")
    if calls and len(everyone) > 1:
        raise InputError("rolls can be given with the order for one combatant, but not for several")
    if play.fight.is_over and not repeats:
        return _perform(play, everyone, wish, calls)
    play.rewind()
    able, refusals = _those_able(play, everyone, wish)
    for who in able:
        play.reseat(who, order=StandingOrder(wish, repeats))
        play.call_ahead(who, calls, play.steward.propose(who, wish).attack)
        play.steward.invite(who)
    summary = f"Ordered, for when they are next asked: {naming.listed(able)}."
    play.go_on()
    is_pending = any((each := play.seats[who.id].order) and not each.is_begun for who in able)
    return [*refusals, *([summary] if is_pending else [])]


def _those_able(
    play: Play, everyone: list[Combatant], wish: Wish
) -> tuple[list[Combatant], list[str]]:
    able, errors = [], []
    for who in everyone:
        try:
            _allowed(play, who, wish)
            able.append(who)
        except RulewrightError as error:
            errors.append(error)
    if not able:
        raise errors[0]
    return able, [f"Not ordered: {error}" for error in errors]


def _perform(
    play: Play, everyone: list[Combatant], wish: Wish, calls: tuple[Call, ...]
) -> list[Part]:
    play.rewind()
    able, refusals = _those_able(play, everyone, wish)
    first = play.steward.propose(able[0], wish)
    play.call_ahead(able[0], calls, first.attack, keep_others=True)

    def deed() -> None:
        for who in able:
            if who.is_standing:
                play.steward.perform(who, play.steward.propose(who, wish).answer)
        play.settle(each for each in play.fight.combatants if each.is_up != each.is_standing)
        play.settle([*able, *([] if wish.target is None else [play.fight.combatants[wish.target]])])

    play.intervene(f"At once, {naming.listed(able)}: {first.label}", deed)
    return [*refusals]


@command(
    Family.OVERRIDES,
    "force [WHO] ACTION",
    "Do it although a rule forbids it: on the clock if it is that one's turn, else at once.",
)
def force(table: Table, words: Words) -> Iterable[Part] | None:
    play, actor = table.play, table.play.whose_turn
    words.is_forced = True
    if name := words.keyword("record", "export"):
        return COMMANDS[name].run(table, words)
    verbs = {each.name: each for each in play.steward.verbs(actor)} if actor else {}
    name = words.maybe(verbs, only_whole=True) or ""
    who = actor if name else naming.maybe_someone(play, words) or actor
    if who is None:
        who = naming.someone(play, words)
    verb = verbs[name] if name else _read_verb(play, words, [who])
    if who is actor:
        take_turn(play, words, who, verb)
        return None
    return _perform(play, [who], *_read_wish(play, words, verb))
