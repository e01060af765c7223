"""`rulewright serve`"""

from contextlib import suppress
from pathlib import Path

import click

from rulewright.cli import options


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8420,
    show_default=True,
    metavar="PORT",
    help="0 takes any that is free.",
)
@click.option(
    "--dir",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=".",
    help="The folder of characters, encounters and fights. [default: this one]",
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="0.0.0.0 lets in phones on the same network.",
)
@click.option("--open", "opens", is_flag=True, help="Open the page in a browser.")
@click.option("--new-link", is_flag=True, help="Revoke the game master's link, and make another.")
@options.plugin
def serve(port: int, folder: Path, host: str, opens: bool, new_link: bool) -> None:
    """Run the web app: builder, live table, players' screens and lab."""
    from rulewright.web.listening import Listener
    from rulewright.web.server import run

    listener = Listener(host, port)

    def announce(address: str) -> None:
        click.echo(f"Open {address}")
        click.echo(f"That link is the game master's: it opens everything in {Path.cwd()}.")
        if listener.is_private:
            click.echo("Only this computer can connect. For phones, add --host 0.0.0.0.")
        else:
            click.echo("Other devices can connect, with the links that a fight's page gives out.")
        click.echo("Ctrl-C stops the server.")
        if opens:
            click.launch(address)

    with suppress(KeyboardInterrupt):
        run(folder, listener, new_link, announce)
