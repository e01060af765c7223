"""`rulewright optimise`"""

from pathlib import Path

import click

import rulewright
from rulewright.cli import builds, lab
from rulewright.cli.output import write_file
from rulewright.errors import InputError


@lab.question
@builds.character
@builds.name
@builds.against
@click.option("--budget", type=int, help="The points to build on. [default: those that it has]")
@click.option("--keep", multiple=True, metavar="KIND", help="Leave its class, say, or its weapon.")
@click.option("--rounds", type=int, default=20, show_default=True, help="The most to search for.")
@click.option("--out", type=Path, metavar="FILE", help="Write the build as a new character file.")
def optimise(
    shared: lab.Shared,
    character: str,
    name: str | None,
    against: tuple[str, ...],
    budget: int | None,
    keep: tuple[str, ...],
    rounds: int,
    out: Path | None,
) -> "rulewright.Finding":
    """Search for the strongest legal build, and confirm it on fresh dice.

    CHARACTER is where it starts: a character's file, an encounter, or the name of a system. With
    no --against, it fights in its own encounter, or else three ready foes that outmatch it.

    \b
      rulewright optimise hero.toml --against Ogre --against "3 Goblin" --out best.toml
      rulewright optimise hero.toml --budget 150 --keep weapon
    """
    if out is not None and out.exists():
        raise InputError(f"--out: {out} exists already; give the name of a new file")
    if out is not None and not out.absolute().parent.is_dir():
        raise InputError(f"--out: there is no folder {out.parent}")
    finding = rulewright.optimise(
        character,
        against,
        name=name,
        budget=budget,
        keep=keep,
        rounds=rounds,
        folder=out.parent if out else Path(),
        rules=shared.rules,
        changes=shared.changes,
        **shared.options,
    )
    if out is not None:
        write_file(out, finding.answer["file"].encode())
    return finding
