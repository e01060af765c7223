"""`rulewright simulate`"""

import sys
from functools import partial
from pathlib import Path

import click

import rulewright
from rulewright.analysis.workers import all_cores
from rulewright.cli import options
from rulewright.cli.outlet import Outlet
from rulewright.cli.progress import INTERRUPTED, progress_line
from rulewright.cli.report import print_report


@click.command()
@click.argument("encounter", type=Path)
@click.option("--fights", default=100_000, show_default=True, help="How many to play.")
@options.seed
@options.workers
@options.cluster
@options.changes
@options.rules
@options.plugin
@options.csv
@options.as_json
def simulate(
    encounter: Path,
    fights: int,
    seed: int | None,
    workers: int | None,
    cluster: str | None,
    changes: tuple[str, ...],
    rules: tuple[Path, ...],
    csv: Path | None,
    as_json: bool,
) -> None:
    """Play an encounter many times and report the odds.

    Ctrl-C stops early and prints the result so far.
    """
    outlet = Outlet(as_json, csv=csv)
    loaded = options.load(encounter, rules, changes)
    if workers is None:
        workers = all_cores()
    with progress_line(partial(_how_far, fights)) as progress:
        report = rulewright.simulate(
            loaded, fights, seed=seed, workers=workers, cluster=cluster, progress=progress
        )
    outlet.send(
        lambda: print_report(report), lambda: report, csv=lambda: rulewright.result_as_csv(report)
    )
    if report.interrupted:
        sys.exit(INTERRUPTED)


def _how_far(fights: int, done: float, seconds: float) -> str:
    left = seconds * (fights - done) / done
    return f"{done:,} of {fights:,} fights ({done / fights:.0%}), {left:,.0f} s left"
