"""`rulewright rank`"""

import click

import rulewright
from rulewright.cli import builds, lab


@lab.question
@builds.character
@builds.name
@builds.against
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    help="What to rank, such as weapon or armor. [default: feats, techniques and the like]",
)
def rank(
    shared: lab.Shared,
    character: str,
    name: str | None,
    against: tuple[str, ...],
    kinds: tuple[str, ...],
) -> "rulewright.Finding":
    """Rank feats, techniques or weapons by what they add to the win rate.

    CHARACTER is a character's file, an encounter, or the name of a system. With no --against, it
    fights in its own encounter, or else the three ready foes that are its closest match.

    \b
      rulewright rank hero.toml --against Ogre --against "3 Goblin"
      rulewright rank skirmish.toml --name Ilse --kind weapon
    """
    return rulewright.rank(
        character,
        against,
        name=name,
        kinds=kinds,
        rules=shared.rules,
        changes=shared.changes,
        **shared.options,
    )
