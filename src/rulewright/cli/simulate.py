"""`rulewright simulate`"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import monotonic

import click

import rulewright
from rulewright.cli import options
from rulewright.cli.output import print_json
from rulewright.cli.report import print_report

_INTERRUPTED = 130


@click.command()
@click.argument("encounter", type=Path)
@click.option("--fights", default=100_000, show_default=True, help="How many to play.")
@options.seed
@click.option("--workers", type=int, help="Processes to share the work. [default: all cores]")
@options.rules
@options.plugin
@options.as_json
def simulate(
    encounter: Path,
    fights: int,
    seed: int | None,
    workers: int | None,
    rules: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Play an encounter many times and report the odds.

    Ctrl-C stops early and prints the result so far.
    """
    loaded = rulewright.load_encounter(encounter, rules)
    if workers is None:
        workers = min(os.cpu_count() or 1, 61)  # the most that Windows allows
    with _progress(fights) as progress:
        report = rulewright.simulate(loaded, fights, seed=seed, workers=workers, progress=progress)
    if as_json:
        print_json(report)
    else:
        print_report(report)
    if report.interrupted:
        sys.exit(_INTERRUPTED)


@contextmanager
def _progress(fights: int) -> Iterator[Callable[[int], None]]:
    """One line on standard error, rewritten on a terminal and repeated now and then elsewhere."""
    on_terminal = sys.stderr.isatty()
    started = monotonic()
    pause = 0.25 if on_terminal else 5.0
    shown_at = started

    def show(done: int) -> None:
        nonlocal shown_at
        if monotonic() - shown_at >= pause:
            shown_at = monotonic()
            left = (shown_at - started) * (fights - done) / done
            line = f"{done:,} of {fights:,} fights ({done / fights:.0%}), {left:,.0f} s left"
            click.echo(f"\r{line:<70}" if on_terminal else line, nl=not on_terminal, err=True)

    try:
        yield show
    finally:
        if on_terminal and shown_at > started:
            click.echo(f"\r{'':<72}\r", nl=False, err=True)
