"""Taking commands from a person at a terminal."""

from collections.abc import Iterator

import click
from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.shortcuts import CompleteStyle

from rulewright.cli.live.screen import greeting, question, reply_text, screen
from rulewright.cli.live.script import LEAVING
from rulewright.cli.output import print_lines
from rulewright.errors import RulewrightError
from rulewright.table.replies import Screen
from rulewright.table.sitting import QuestionRequest
from rulewright.table.table import Table


class _Completer(Completer):
    def __init__(self, table: Table) -> None:
        self._table = table

    def get_completions(self, document: Document, _event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        for start, name in self._table.complete(typed):
            yield Completion(f"{name} ", start - len(typed), display=name)


def converse(table: Table) -> None:
    session: PromptSession[str] = PromptSession(
        completer=_Completer(table),
        complete_while_typing=False,
        complete_style=CompleteStyle.READLINE_LIKE,
    )
    hint = "`help` lists the commands, Tab completes them, and Ctrl-D leaves."
    print_lines([*greeting(table), hint, *screen(table), question(table)])
    while True:
        try:
            command = session.prompt("> ")
            if command.strip().casefold() in LEAVING:
                break
            print_lines(_answer(table, command))
        except RulewrightError as error:
            print_lines([click.style(str(error), fg="red")])
        except KeyboardInterrupt:
            click.echo("Stopped. To leave, type quit.")
        except EOFError:
            break
    click.echo(f"All is saved. Resume with: rulewright table {table.save.path}")


def _answer(table: Table, command: str) -> list[str]:
    """The screen comes after each change, but not in the middle of an action."""
    reply = table.do(command)
    lines, request = reply_text(table, reply), table.play.request
    is_a_turn = isinstance(request, QuestionRequest) and request.question is table.play.steward.turn
    if reply.is_a_change and (request is None or is_a_turn):
        lines += screen(table)
    is_asked_again = reply.is_a_change or any(isinstance(part, Screen) for part in reply.parts)
    return [*lines, question(table)] if is_asked_again else lines
