"""The legal things that a combatant can do on its turn."""

from collections.abc import Iterator, Sequence

from rulewright.engine.combatant import Combatant
from rulewright.engine.turns import Proposal, Verb, Wish
from rulewright.errors import InputError
from rulewright.table.play import Play


def legal_verbs(play: Play, who: Combatant) -> list[str]:
    verbs = play.steward.verbs(who)
    return [verb.name for verb in verbs if next(choices(play, who, verb), None)]


def choices(
    play: Play, who: Combatant, verb: Verb, target: Combatant | None = None
) -> Iterator[tuple[Wish, Proposal]]:
    """Its plain form and each detail, against the `target` or else the nearest that allows it."""
    everyone = play.fight.combatants

    def reluctance(id: int) -> tuple[bool, int]:
        return everyone[id].side == who.side, who.distance_to(everyone[id])

    ids = sorted(verb.targets, key=reluctance)
    if target is not None:
        ids = [target.id] if target.id in ids else []
    ways: list[Sequence[int | None]] = [ids] if verb.needs_a_target else [[None], ids]
    seen = set()
    for details in [(), *((each,) for each in verb.details)]:
        for targets in ways:
            wishes = (Wish(verb.name, id, details) for id in targets)
            for wish, proposal in _first_legal(play, who, wishes):
                if proposal.label not in seen:
                    seen.add(proposal.label)
                    yield wish, proposal


def _first_legal(play: Play, who: Combatant, wishes: Iterator[Wish]) -> list[tuple[Wish, Proposal]]:
    for wish in wishes:
        try:
            proposal = play.steward.propose(who, wish)
        except InputError:
            break
        if proposal.refusal is None:
            return [(wish, proposal)]
    return []
