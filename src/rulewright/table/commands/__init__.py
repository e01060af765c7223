"""The table's commands, by family. Importing a module enters its commands in the registry."""

from rulewright.table.commands import (  # noqa: F401
    conditions,
    downtime,
    explaining,
    history,
    outlook,
    overrides,
    records,
    roster,
    seats,
    secrecy,
    showing,
    turns,
)
from rulewright.table.commands.dispatching import dispatch, run_named

__all__ = ["dispatch", "run_named"]
