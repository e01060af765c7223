"""What a simulation found."""

from dataclasses import dataclass

from rulewright.analysis.estimates import Estimate, mean, proportion
from rulewright.analysis.tally import Tally
from rulewright.files.encounters import Encounter


@dataclass(frozen=True)
class CombatantReport:
    side: str
    tactic: str
    drop: Estimate
    death: Estimate
    flight: Estimate  # got away
    surrender: Estimate
    dealt: Estimate | None
    taken: Estimate | None


@dataclass(frozen=True)
class Report:
    """About fights 0 to `fights - 1` of `seed`. A mean is None with under two fights behind it."""

    encounter: str
    system: str
    seed: int
    rulings: dict[str, str | int]  # those that are changed
    house_rules: list[str]
    off: list[str]  # the ids of rules
    changes: list[str]
    tactics: dict[str, str]
    fights: int
    attacks: int
    seconds: float
    interrupted: bool
    wins: dict[str, int]
    draws: int  # no side was left in the fight, or two won at once
    unfinished: int  # stopped at the time limit
    win_rate: dict[str, Estimate]
    draw_rate: Estimate
    unfinished_rate: Estimate
    length: Estimate | None  # of the fights that finished
    time_unit: str
    time_limit: int
    combatants: dict[str, CombatantReport]


def report(
    encounter: Encounter, tally: Tally, seed: int, seconds: float, interrupted: bool
) -> Report:
    lineup, fights = encounter.lineup, tally.fights
    if encounter.system.draws_at_the_limit:
        tally = tally.drawn_at(encounter.time_limit)
    wins = dict(zip(lineup.sides, tally.wins, strict=True))
    combatants = {
        entrant.name: CombatantReport(
            side=lineup.sides[entrant.side],
            tactic=entrant.policy,
            drop=proportion(each.drops, fights),
            death=proportion(each.deaths, fights),
            flight=proportion(each.flights, fights),
            surrender=proportion(each.surrenders, fights),
            dealt=mean(each.dealt, fights),
            taken=mean(each.taken, fights),
        )
        for entrant, each in zip(lineup.entrants, tally.combatants, strict=True)
    }
    tactics = {
        side: ", ".join(sorted({each.tactic for each in combatants.values() if each.side == side}))
        for side in lineup.sides
    }
    return Report(
        encounter=encounter.name,
        system=encounter.system.name,
        seed=seed,
        rulings=lineup.game.rulings.changes,
        house_rules=lineup.game.house_rules,
        off=sorted(lineup.game.off),
        changes=list(encounter.changes),
        tactics=tactics,
        fights=fights,
        attacks=tally.attacks,
        seconds=seconds,
        interrupted=interrupted,
        wins=wins,
        draws=tally.draws,
        unfinished=tally.unfinished,
        win_rate={side: proportion(count, fights) for side, count in wins.items()},
        draw_rate=proportion(tally.draws, fights),
        unfinished_rate=proportion(tally.unfinished, fights),
        length=mean(tally.length, fights - tally.unfinished),
        time_unit=encounter.system.time_unit,
        time_limit=encounter.time_limit,
        combatants=combatants,
    )
