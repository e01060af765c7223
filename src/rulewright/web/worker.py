"""A process that does the server's heavy work, one call at a time, at a lower priority.

Compiled code holds the GIL, so in a thread of the server that work would stall the table.
"""

import os
import traceback
from collections.abc import Callable
from multiprocessing.connection import Connection
from pathlib import Path
from time import monotonic
from typing import Any, Literal

from rulewright.analysis.pools import leave_with_parent
from rulewright.errors import RulewrightError
from rulewright.files.confinement import confined_to
from rulewright.systems import load_plugin

Message = tuple[Literal["progress", "result", "refusal", "bug"], Any]

_NICENESS = 5  # any nicer, and on a busy machine a keystroke would wait many seconds for its check
_SECONDS_BETWEEN_REPORTS = 0.2


def work(server: Connection, folder: Path, plugins: list[Path]) -> None:
    leave_with_parent()
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    for plugin in plugins:
        load_plugin(plugin)
    with confined_to(folder):
        while True:
            try:
                function, arguments, reports = server.recv()
            except EOFError:
                return
            named = {"progress": _reporter(server)} if reports else {}
            server.send(_outcome(function, arguments, named))


def _outcome(function: Callable[..., object], arguments: Any, named: Any) -> Message:
    try:
        return "result", function(*arguments, **named)
    except RulewrightError as error:
        return "refusal", str(error)
    except Exception:
        return "bug", traceback.format_exc()


def _reporter(server: Connection) -> Callable[..., None]:
    last = 0.0

    def report(*progress: object) -> None:
        nonlocal last
        if monotonic() - last >= _SECONDS_BETWEEN_REPORTS:
            last = monotonic()
            server.send(("progress", progress))

    return report
