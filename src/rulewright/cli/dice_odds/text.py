"""Odds as tables with bars."""

from collections.abc import Sequence
from dataclasses import asdict
from fractions import Fraction
from itertools import chain
from math import ceil

import click

from rulewright.cli.output import print_columns
from rulewright.dice.arithmetic import Number, as_text
from rulewright.dice.exact.odds import Odds
from rulewright.dice.limits import MAX_TABLE_DIGITS

_MOST_ROWS = 100
_RARE = Fraction(1, 20_000)  # it would round to 0.00%
_BAR_WIDTH = 30

Span = tuple[Number, Number]  # the totals that a row covers


def print_odds(rolls: Sequence[Odds], opponent: Odds | None, every_total: bool) -> None:
    everything = [*rolls] if opponent is None else [*rolls, opponent]
    for odds in everything:
        _print_summary(odds)
    totals = sorted(set(chain.from_iterable(odds.totals for odds in everything)))
    spans = [(total, total) for total in totals] if every_total else _spans(everything, totals)
    click.echo()
    if len(everything) == 1:
        _print_one(everything[0], spans)
    else:
        _print_side_by_side(everything, spans)
    if len(spans) < len(totals):
        click.echo(f"\nSome rows join several totals; --all lists all {len(totals):,}.")
    if opponent is not None:
        for odds in rolls:
            _print_contest(odds, opponent)


def _print_summary(odds: Odds) -> None:
    fraction = _fraction(odds.mean) if odds.mean.denominator > 1 else ""
    mean = f"{as_text(round(odds.mean, 4))}{fraction and f' ({fraction})'}"
    reach = f"from {as_text(odds.totals[0])} to {as_text(odds.totals[-1])}"
    if odds.cut_off:
        reach += f", leaving out a chance of {float(odds.cut_off):.1e} that dice explode further"
    click.echo(f"{odds.expression}: {odds.reading}")
    click.echo(f"  mean {mean}, spread (standard deviation) {round(odds.spread, 4):g}, {reach}")


def _spans(rolls: Sequence[Odds], totals: list[Number]) -> list[Span]:
    """One row for each total, unless there are many: then rare ends and neighbours are joined."""
    if len(totals) <= _MOST_ROWS and not any(odds.cut_off for odds in rolls):
        return [(total, total) for total in totals]
    ends = [end for odds in rolls for end in odds.likely_range(_RARE)]
    first, stop = totals.index(min(ends)), totals.index(max(ends)) + 1
    width = ceil((stop - first) / _MOST_ROWS)
    middle = [totals[start : min(start + width, stop)] for start in range(first, stop, width)]
    return [(row[0], row[-1]) for row in [totals[:first], *middle, totals[stop:]] if row]


def _print_one(odds: Odds, spans: list[Span]) -> None:
    chances = [odds.between(low, high) for low, high in spans]
    fractions = [_fraction(chance) for chance in chances]
    columns = [
        (">Total", [_label(span) for span in spans]),
        (">Exactly", [_percent(chance) for chance in chances]),
        *([(">Fraction", fractions)] if any(fractions) else []),
        (">At least", [_percent(odds.at_least(low)) for low, _ in spans]),
        (">At most", [_percent(odds.at_most(high)) for _, high in spans]),
        ("", _bars(chances, max(chances), _BAR_WIDTH)),
    ]
    print_columns(columns)


def _print_side_by_side(rolls: Sequence[Odds], spans: list[Span]) -> None:
    chances = [[odds.between(low, high) for low, high in spans] for odds in rolls]
    longest = max(map(max, chances))
    columns = [(">Total", ["", *(_label(span) for span in spans)])]
    for odds, exactly in zip(rolls, chances, strict=True):
        columns += [
            (f">{odds.expression}", ["exactly", *map(_percent, exactly)]),
            (">", ["at least", *(_percent(odds.at_least(low)) for low, _ in spans)]),
            (">", ["at most", *(_percent(odds.at_most(high)) for _, high in spans)]),
            ("", ["", *_bars(exactly, longest, _BAR_WIDTH // (len(rolls) + 1))]),
        ]
    print_columns(columns)


def _print_contest(odds: Odds, opponent: Odds) -> None:
    contest = asdict(odds.versus(opponent))
    del contest["cut_off"]
    click.echo(f"\n{odds.expression} against {opponent.expression}:")
    for result, chance in contest.items():
        click.echo(f"  {result:<6}  {_percent(chance):>7}  {_fraction(chance)}".rstrip())


def _label(span: Span) -> str:
    low, high = span
    return as_text(low) if low == high else f"{as_text(low)} to {as_text(high)}"


def _percent(chance: Fraction) -> str:
    """Only what is impossible prints as 0%, and only what is certain as 100%."""
    if chance in (0, 1):
        return f"{100 * chance}%"
    return {"0.00%": "<0.01%", "100.00%": ">99.99%"}.get(text := f"{float(chance):.2%}", text)


def _fraction(number: Fraction) -> str:
    return str(number) if number.denominator < 10**MAX_TABLE_DIGITS else ""


def _bars(chances: list[Fraction], longest: Fraction, width: int) -> list[str]:
    return ["█" * round(width * float(chance) / float(longest)) for chance in chances]
