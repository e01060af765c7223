"""A simulation's report as text."""

from typing import TYPE_CHECKING

import click

from rulewright.cli.output import print_table

if TYPE_CHECKING:
    from rulewright import Estimate, Report, Solution


def print_report(report: "Report") -> None:
    stopped = ", then interrupted" if report.interrupted else ""
    click.echo(
        f"{report.encounter}: {report.fights:,} fights in {report.seconds:.1f} s{stopped}"
        f" (seed {report.seed})"
    )
    print_changes(report)
    endings = [
        (f"Win for {side}", wins, report.win_rate[side], report.tactics[side])
        for side, wins in report.wins.items()
    ]
    endings.append(("Draw", report.draws, report.draw_rate, ""))
    limit = f"Unfinished at {report.time_unit} {report.time_limit:,}"
    endings.append((limit, report.unfinished, report.unfinished_rate, ""))
    print_table(
        ["Result", ">Fights", ">Chance", ">95% interval", "Tactic"],
        [
            (name, f"{count:,}", f"{rate.value:.2%}", f"{rate.low:.2%} to {rate.high:.2%}", tactic)
            for name, count, rate, tactic in endings
        ],
    )
    click.echo(f"\nMean length: {_mean(report.length)} {report.time_unit}s\n")
    print_table(
        ["Combatant", ">Drops", ">Dies", ">Damage dealt", ">Damage taken"],
        [
            (name, _chance(each.drop), _chance(each.death), _mean(each.dealt), _mean(each.taken))
            for name, each in report.combatants.items()
        ],
    )
    gave_up = [
        (name, _chance(each.flight), _chance(each.surrender))
        for name, each in report.combatants.items()
        if each.flight.value or each.surrender.value
    ]
    if gave_up:
        click.echo()
        print_table(["Combatant", ">Flees", ">Surrenders"], gave_up)
    click.echo("\nEach ± covers the 95% interval.")


def print_changes(result: "Report | Solution") -> None:
    if result.changes:
        click.echo(f"Changes: {', '.join(result.changes)}")
    if result.house_rules:
        click.echo(f"House rules: {', '.join(result.house_rules)}")
    if result.off:
        click.echo(f"Switched off: {', '.join(result.off)}")
    for ruling, setting in result.rulings.items():
        click.echo(f"Ruling changed: {ruling} = {setting}")
    click.echo()


def _chance(estimate: "Estimate") -> str:
    return f"{estimate.value:.2%} ± {100 * estimate.margin:.2f}"


def _mean(estimate: "Estimate | None") -> str:
    return f"{estimate.value:.2f} ± {estimate.margin:.2f}" if estimate else "unknown"
