"""What can be done about the fight's question, as buttons that each hold their command."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from rulewright.dice.expression import Dice
from rulewright.engine.combatant import Combatant
from rulewright.engine.turns import Proposal, Verb, Wish
from rulewright.errors import InputError
from rulewright.table.menus import choices
from rulewright.table.play import Play
from rulewright.table.sitting import QuestionRequest, RollRequest
from rulewright.table.view import Prompt, prompt_of
from rulewright.table.words import quoted

Cell = tuple[int, int]  # a column and a row
Kind = Literal[
    "attack",
    "move",
    "action",
    "answer",
    "standing",  # an answer for now and from now on
    "face",  # of a die
    "outcome",  # of a roll
    "auto",
    "order",  # to close in and attack, over as many turns as that takes
    "forced",  # an attack that a rule forbids
    "placing",
]

_MOST_FACES = 20


@dataclass(frozen=True)
class Offer:
    kind: Kind
    verb: str  # or the answer
    command: str
    detail: str = ""  # what tells it from others with that verb
    cost: str = ""
    meaning: str = ""  # what it comes to, or for what is forbidden, why. Odds go by this.
    takes_a_number: bool = False  # at the end of its command
    wish: Wish | None = None


@dataclass(frozen=True)
class Menu:
    prompt: Prompt
    offers: list[Offer]
    target: int | None = None
    place: Cell | None = None
    takes_totals: bool = True  # for a roll, as well as what the dice show


_AS_ADVISED = Offer("auto", "auto", "auto", meaning="leave it to the tactic")


def menu_of(play: Play, aim: int | Cell | None = None, unseen: Collection[int] = ()) -> Menu | None:
    """A turn's is aimed at someone, at a place, or else at the nearest foe who is not `unseen`."""
    prompt, request = prompt_of(play), play.request
    if prompt is None or request is None:
        return None
    if isinstance(request, RollRequest):
        return Menu(
            prompt, [*_calls(request, prompt.options), Offer("auto", "roll for me", "auto")]
        )
    if play.whose_turn is None:
        return Menu(prompt, [*_answers(request), _AS_ADVISED])
    who = request.who
    verbs = [
        replace(verb, targets=tuple(id for id in verb.targets if id not in unseen))
        for verb in play.steward.verbs(who)
    ]
    if isinstance(aim, tuple):
        placing = Offer("placing", "place here", command_to_place(who.name, aim))
        return Menu(prompt, [*_moves(play, who, verbs, aim), placing, _AS_ADVISED], place=aim)
    known: dict[int | None, Combatant] = {
        each.id: each for each in play.combatants if each.id not in unseen and each is not who
    }
    target = _likeliest_foe(who, known.values()) if aim not in known else known[aim]
    offers = [*_actions(play, who, verbs, target), _AS_ADVISED]
    return Menu(prompt, offers, None if target is None else target.id)


def command_for(wish: Wish, aim: str) -> str:
    return " ".join(filter(None, [wish.verb, aim, *map(quoted, wish.details)]))


def command_to_place(name: str, cell: Cell) -> str:
    return f"place {quoted(name)} {cell[0]} {cell[1]}"


def _calls(request: RollRequest, outcomes: list[str]) -> Iterator[Offer]:
    dice = request.roll.dice
    if isinstance(dice, Dice) and dice.count == 1 and dice.sides <= _MOST_FACES:
        yield from (Offer("face", str(face), str(face)) for face in range(1, dice.sides + 1))
    yield from (Offer("outcome", name, name, meaning=name) for name in outcomes)


def _answers(request: QuestionRequest) -> Iterator[Offer]:
    options = request.options
    yield from (Offer("answer", each, quoted(each), meaning=each) for each in options)
    if options == ["yes", "no"]:
        yield from (Offer("standing", each, each) for each in ("always", "never"))


def _likeliest_foe(who: Combatant, others: Collection[Combatant]) -> Combatant | None:
    foes = [each for each in others if each.side != who.side and each.is_standing]
    return min(foes, key=who.distance_to, default=None)


def _moves(play: Play, who: Combatant, verbs: list[Verb], cell: Cell) -> Iterator[Offer]:
    hex, terrain = play.encounter.system.grid(*cell), play.fight.terrain
    if terrain is not None and not terrain.contains(hex):
        return
    for verb in (each for each in verbs if each.takes == "place"):
        seen = set()
        for detail in verb.details or [""]:
            wish = Wish(verb.name, None, (detail,) if detail else (), hex=hex)
            proposal = _proposal(play, who, wish)
            if proposal and proposal.refusal is None and proposal.cost not in seen:
                seen.add(proposal.cost)
                command = command_for(wish, f"{cell[0]} {cell[1]}")
                yield Offer("move", verb.name, command, detail, proposal.cost, proposal.label)


def _actions(
    play: Play, who: Combatant, verbs: list[Verb], target: Combatant | None
) -> Iterator[Offer]:
    spelt_out: set[tuple[str, ...]] = set()
    for verb in verbs:
        is_a_repeat = verb.is_attack and verb.details in spelt_out
        plain = replace(verb, details=()) if is_a_repeat else verb  # said once is enough
        found = [*choices(play, who, plain, target)]
        if not found and not verb.is_attack and verb.takes != "place":
            found = [*choices(play, who, verb)]
        yield from (_offer(play, verb, wish, proposal, target) for wish, proposal in found)
        if verb.is_attack and not spelt_out and not found and target is not None:
            yield from _barred(play, who, Wish(verb.name, target.id))
        if verb.is_attack:
            spelt_out.add(verb.details)


def _offer(
    play: Play, verb: Verb, wish: Wish, proposal: Proposal, target: Combatant | None
) -> Offer:
    aim = None if wish.target is None else play.fight.combatants[wish.target]
    is_attack = verb.is_attack and aim is not None and aim is target
    kind: Kind = "attack" if is_attack else "move" if verb.takes == "place" else "action"
    named = [aim.name] if aim is not None and (kind == "action" or aim is not target) else []
    implied = [each for each in verb.details if proposal.label.endswith(f" {each}")][:1]
    return Offer(
        kind,
        verb.name,
        command_for(wish, "" if aim is None else quoted(aim.name)),
        " ".join([*named, *(wish.details or implied)]),
        proposal.cost,
        proposal.label,
        takes_a_number=verb.takes == "number" and not verb.is_attack,
        wish=wish,
    )


def _barred(play: Play, who: Combatant, wish: Wish) -> Iterator[Offer]:
    """Why the usual attack cannot be made, with the game master's ways round that."""
    proposal = _proposal(play, who, wish)
    if proposal is None or proposal.refusal is None or wish.target is None:
        return
    command = command_for(wish, quoted(play.fight.combatants[wish.target].name))
    if proposal.meanwhile is not None and proposal.meanwhile.target is not None:
        order = f"order {quoted(who.name)} {command}"
        yield Offer("order", f"close in and {wish.verb}", order, meaning=proposal.label)
    yield Offer("forced", wish.verb, f"force {command}", meaning=str(proposal.refusal))


def _proposal(play: Play, who: Combatant, wish: Wish) -> Proposal | None:
    try:
        return play.steward.propose(who, wish)
    except InputError:
        return None
