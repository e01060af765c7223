"""Taking commands from a pipe or a file."""

import sys
from io import TextIOWrapper

import click

from rulewright.cli.live.screen import greeting, question, reply_text
from rulewright.cli.output import print_lines
from rulewright.errors import RulewrightError, SaveError
from rulewright.table.table import Table
from rulewright.table.words import MAX_LENGTH

LEAVING = ("quit", "exit", "q")


def obey(table: Table) -> None:
    """A bad command is reported and passed over, and the exit status is then 2.

    A failure to save ends the run, since the commands that follow count on that one.
    """
    print_lines([*greeting(table), question(table)])
    is_any_bad = False
    commands = TextIOWrapper(sys.stdin.buffer, "utf-8-sig", errors="surrogateescape")
    for line in commands:
        command = line.strip()[: MAX_LENGTH + 1]
        if command.casefold() in LEAVING:
            break
        if not command or command.startswith("#"):
            continue
        try:
            reply = table.do(command)
        except SaveError:
            raise
        except RulewrightError as error:
            is_any_bad = True
            click.echo(f"Error: {error}", err=True)
            continue
        asking = [question(table)] if reply.is_a_change else []
        print_lines([*reply_text(table, reply), *asking])
    if is_any_bad:
        sys.exit(2)
