"""The options that rank, review and optimise share."""

import click

character = click.argument("character")
name = click.option(
    "--name", help="Which member of an encounter, or which of a system's ready characters."
)
against = click.option(
    "--against",
    multiple=True,
    metavar="FOE",
    help='An encounter, a character\'s file, or ready creatures, such as Ogre or "3 Goblin".',
)
