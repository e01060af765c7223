"""A review in words, tables and charts."""

from dataclasses import dataclass

from rulewright.files.choices import cost_in_words
from rulewright.lab.builds import effects
from rulewright.lab.builds.bench import Bench
from rulewright.lab.builds.bouts import DEALT, DEATH, KILL, TAKEN, WIN
from rulewright.lab.builds.contrasts import Contrast
from rulewright.lab.builds.effects import HELPS, HURTS, IDLE, NEVER_FIRED, Effect
from rulewright.lab.builds.pairing import Pairing
from rulewright.lab.builds.panel import Panel
from rulewright.lab.cautions import is_lopsided
from rulewright.lab.findings import Cell, Chart, Figure, Table
from rulewright.lab.formats.wording import in_full
from rulewright.lab.measures import LENGTH, Measure

MEASURES = {
    "win": WIN,
    "damage_dealt": DEALT,
    "damage_taken": TAKEN,
    "length": LENGTH,
    "own_death": DEATH,
    "foe_death": KILL,
}


@dataclass(frozen=True)
class Matchup:
    build: str
    foes: str
    baseline: Figure
    gain: Figure
    fired: Figure
    verdict: str
    hidden: bool  # by a baseline near 0% or 100%


@dataclass(frozen=True)
class Peer:
    name: str
    cost: dict[str, int]
    gain: Figure
    verdict: str


def headline(panel: Panel, whole: Effect) -> str:
    if whole.verdict == NEVER_FIRED:
        return f"{panel.name} never fired. See to its conditions, or try builds that meet them."
    if whole.verdict == IDLE:
        return f"{panel.name} is passive, and what it changes had no part in these fights."
    deed = {HELPS: "helps", HURTS: "hurts"}.get(whole.verdict, "is within noise")
    fired = whole.fired_in_words
    fired = f"in {fired} of fights" if fired.endswith("%") else fired
    return f"{panel.name} {deed}: {in_full(whole.gain)} to the win rate. It fired {fired}."


def beside(own: Peer, rivals: list[Peer]) -> list[str]:
    if not rivals:
        return ["There is no other feat to set beside it."]
    below = sum(each.gain.high < own.gain.low for each in rivals)
    above = sum(each.gain.low > own.gain.high for each in rivals)
    total = sum(rivals[0].cost.values())
    if total == sum(own.cost.values()):
        which = f"Of the {len(rivals)} others of its cost"
    else:
        lack = "Nothing else has its price" if own.cost else "It has no price"
        which = f"{lack}; of the {len(rivals)} that cost {total}"
    return [f"{which}, it is clearly stronger than {below} and clearly weaker than {above}."]


def paired(pairing: Pairing | None) -> list[str]:
    if pairing is None:
        return []
    if not pairing.is_confirmed:
        return ["No pairing was confirmed to give more than its two parts do."]
    return [f"It pairs best with {pairing.partner}: {in_full(pairing.synergy)} beyond their sum."]


def shift_in(measure: Measure, whole: Effect) -> Figure:
    """Wins have the interval that they have beside the feat's peers."""
    return whole.gain if measure == WIN else whole.on(measure, len(MEASURES))


def effects_table(whole: Effect, time_unit: str) -> Table:
    rows: list[list[Cell]] = []
    for each in MEASURES.values():
        label = f"Length in {time_unit}s" if each == LENGTH else each.label
        shift = shift_in(each, whole)
        verdict = "within noise" if shift.is_noise else "higher" if shift.value > 0 else "lower"
        rows.append([label, whole.before(each), whole.after(each), shift, verdict])
    return Table(
        "Over all builds and foes", ["Measure", "Without", "With", "Difference", "Verdict"], rows
    )


def matchups_table(cells: list[tuple[Bench, Contrast]], apart: list[Effect]) -> Table:
    rows: list[list[Cell]] = [
        [
            *(bench.name, bench.foes, effect.before(), effect.gain, effect.fired_in_words),
            effect.verdict + ", in a lopsided fight" * is_lopsided(effect.before()),
            "; ".join([*(f"added {each}" for each in one.added), *["has it"] * one.is_held]),
        ]
        for (bench, one), effect in zip(cells, apart, strict=True)
    ]
    headings = ["Build", "Against", "Wins without", "It adds", "Fired in", "Verdict", "Note"]
    note = "No rule of creation is held against it. " + effects.on_many_comparisons(len(rows))
    return Table("By build and foe", headings, rows, note)


def peers_table(ladder: list[Peer], own: Peer) -> Table:
    rows: list[list[Cell]] = [
        [e.name + " (this one)" * (e is own), cost_in_words(e.cost), e.gain, e.verdict]
        for e in ladder
    ]
    note = effects.on_many_comparisons(len(rows))
    return Table("Beside others of its cost", ["Feat", "Cost", "It adds", "Verdict"], rows, note)


def pairing_table(name: str, pairing: Pairing) -> Table:
    rows: list[list[Cell]] = [
        [name, pairing.alone],
        [pairing.partner, pairing.partner_alone],
        ["Both", pairing.together],
        ["Beyond their sum", pairing.synergy],
    ]
    note = f"The best of {pairing.tried} partners, played again on fresh dice."
    return Table(f"Its strongest pairing, for {pairing.build}", ["With", "It adds"], rows, note)


def charts(matchups: list[Matchup], ladder: list[Peer]) -> list[Chart]:
    bars = {
        "What it adds to the win rate": [(f"{e.build} v {e.foes}", e.gain) for e in matchups],
        "Beside others of its cost": [(each.name, each.gain) for each in ladder],
    }
    return [
        effects.bars(title, rows) for title, rows in list(bars.items())[: 1 + (len(ladder) > 1)]
    ]
