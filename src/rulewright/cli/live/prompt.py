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
from rulewright.table.table import Table
from rulewright.table.view import View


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
    click.echo(f'All is saved. Resume with: rulewright table "{table.save.path}"')


def _answer(table: Table, command: str) -> list[str]:
    """The screen comes between actions, unless only a declaration has been added to it."""
    before = _gist(table.view())
    reply = table.do(command)
    lines, view = reply_text(table, reply), table.view()
    is_between_actions = view.waiting_for is None or view.waiting_for.kind == "turn"
    if reply.is_a_change and is_between_actions and _gist(view) != before:
        lines += screen(table)
    is_asked_again = reply.is_a_change or any(isinstance(part, Screen) for part in reply.parts)
    return [*lines, question(table)] if is_asked_again else lines


def _gist(view: View) -> object:
    is_in_an_action = view.waiting_for is not None and view.waiting_for.kind != "turn"
    figures = [(x.name, x.fate, x.at, x.pools, x.conditions) for x in view.combatants]
    return is_in_an_action, view.time, view.is_over, figures
