"""`rulewright review`"""

import click

import rulewright
from rulewright.cli import builds, lab


@lab.question
@click.argument("source")
@click.option("--feat", metavar="NAME", help="Which one. [default: the only one in SOURCE]")
@click.option(
    "--build",
    "characters",
    multiple=True,
    metavar="CHARACTER",
    help="Who tries it: a file, or a ready character. [default: the ready party]",
)
@builds.against
def review(
    shared: lab.Shared,
    source: str,
    feat: str | None,
    characters: tuple[str, ...],
    against: tuple[str, ...],
) -> "rulewright.Finding":
    """Review a feat: across builds and foes, beside others of its cost, and in pairs.

    SOURCE is a house-rules file, or the name of a system. With no --against, each build meets the
    two ready foes that are its closest match. Chances are to within 2 points.

    \b
      rulewright review power-attack.toml
      rulewright review house.toml --feat Riposte --build hero.toml --against Ogre
    """
    return rulewright.review(
        source,
        feat,
        builds=characters,
        against=against,
        rules=shared.rules,
        changes=shared.changes,
        **shared.options,
    )
