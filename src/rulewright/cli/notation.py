"""What the commands that take dice notation share."""

import re

import click

dialect = click.option(
    "--dialect",
    type=click.Choice(["roll20", "foundry", "avrae"], case_sensitive=False),
    help="Whose notation to read. [default: all three, saying in words how it was read]",
)


class TakesNotation(click.Command):
    """Reads `-1d4+5` as an expression, not as a bundle of short options."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Click takes no word that starts with a space for an option, and the parser strips it.
        spaced = [f" {arg}" if re.match(r"-(?!-|h$).|--[\d(]", arg) else arg for arg in args]
        return super().parse_args(ctx, spaced)
