"""`rulewright odds ENCOUNTER`, as a table, JSON or CSV."""

from fractions import Fraction

import click

from rulewright.analysis.action import ActionOdds, action_odds
from rulewright.analysis.documents import odds_as_document
from rulewright.analysis.rows import result_as_csv
from rulewright.cli.outlet import Outlet
from rulewright.cli.output import print_columns
from rulewright.errors import InputError
from rulewright.files.encounters import Encounter


def show_action_odds(
    encounter: Encounter, actor: str | None, target: str | None, outlet: Outlet
) -> None:
    if actor is None:
        example = encounter.lineup.entrants[0].name
        raise InputError(f'say who attacks, as in --actor "{example}"')
    odds = action_odds(encounter, actor, target)
    outlet.send(
        lambda: _print(odds),
        lambda: odds_as_document(odds),
        csv=lambda: result_as_csv(odds),
    )


def _print(odds: ActionOdds) -> None:
    options = odds.options
    click.echo(f"{odds.actor} attacks {odds.target}\n")
    print_columns(
        [
            ("Option", [each.name for each in options]),
            (">Hit", [_chance(each.hit) for each in options]),
            (">Critical", [_chance(each.critical) for each in options]),
            (">Damage", [_mean(each.damage) for each in options]),
            *[
                (f">{pool} lost", [_mean(each.losses[pool].mean) for each in options])
                for pool in options[0].losses
            ],
            (">Drop", [_chance(each.drop) for each in options]),
            (">Kill", [_chance(each.kill) for each in options]),
            ("", [each.note for each in options]),
        ]
    )
    click.echo("\nDamage, before the target's defenses, and losses are means for each attempt.")
    if cut_off := max(each.cut_off for each in options):
        click.echo(f"Open-ended dice leave out a chance of at most {float(cut_off):.2g}.")


def _chance(chance: Fraction) -> str:
    return f"{float(chance):.2%}"


def _mean(mean: Fraction) -> str:
    return f"{float(mean):.2f}"
