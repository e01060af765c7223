"""`rulewright solve`"""

from pathlib import Path

import click

import rulewright
from rulewright.analysis.budget import DEFAULT_MEGABYTES
from rulewright.cli import options
from rulewright.cli.outlet import Outlet
from rulewright.cli.output import print_table
from rulewright.cli.progress import progress_line
from rulewright.cli.report import print_changes


@click.command()
@click.argument("encounter", type=Path)
@click.option(
    "--memory",
    default=DEFAULT_MEGABYTES,
    show_default=True,
    metavar="MB",
    help="Give up on a fight whose states take more.",
)
@options.changes
@options.rules
@options.plugin
@options.csv
@options.as_json
def solve(
    encounter: Path,
    memory: int,
    changes: tuple[str, ...],
    rules: tuple[Path, ...],
    csv: Path | None,
    as_json: bool,
) -> None:
    """Give the exact chance that each side wins a small fight.

    Tactics decide, and there is no time limit: a fight that never ends is a draw.
    """
    outlet = Outlet(as_json, csv=csv)
    loaded = options.load(encounter, rules, changes)
    with progress_line(lambda used, _: f"Solving; {used:.0%} of the work allowed is used") as show:
        solution = rulewright.solve(loaded, memory=memory, progress=show)
    outlet.send(
        lambda: _print(solution), lambda: solution, csv=lambda: rulewright.result_as_csv(solution)
    )


def _print(solution: "rulewright.Solution") -> None:
    click.echo(f"{solution.encounter}: {solution.states:,} states in {solution.seconds:.2f} s")
    print_changes(solution)
    endings = {f"Win for {side}": chance for side, chance in solution.wins.items()}
    endings["Draw"] = solution.draw
    print_table(["Result", ">Chance"], [(name, f"{each:.4%}") for name, each in endings.items()])
    if solution.cut_off:
        click.echo(f"\nLeft out as too rare to follow: a chance of {solution.cut_off:.2g} in all.")
