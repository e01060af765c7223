"""Keeping a process's files within one folder, as a server must."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from rulewright.errors import InputError

_folders: list[Path] = []


@contextmanager
def confined_to(folder: Path) -> Iterator[None]:
    """Holds for every thread, until the block ends."""
    _folders.append(folder.resolve())
    try:
        yield
    finally:
        _folders.pop()


def is_within_reach(path: Path) -> bool:
    """Links are followed, whether or not anything is at their end."""
    return all(Path(os.path.realpath(path)).is_relative_to(folder) for folder in _folders)


def within_reach(path: Path) -> Path:
    """Whatever reads, writes or looks for a user's file asks this first."""
    if not is_within_reach(path):
        raise InputError(f"{path}: this is outside the folder that is being served")
    return path
