"""Each tutorial, followed from top to bottom in an empty folder."""

import doctest
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

DOCS = Path(__file__).parent.parent / "docs"
STEP = re.compile(r"(?s)Save this as\s`(.+?)`:\s+```toml\n(.*?)```|```console\n(.*?)```")
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


@pytest.mark.parametrize("page", ["tutorial.md", "own-game-tutorial.md"])
def test_each_command_prints_what_the_page_shows(page, tmp_path):
    tutorial, commands = (DOCS / page).read_text("utf-8"), 0
    for name, content, session in STEP.findall(tutorial):
        if name:
            (tmp_path / name).write_text(content, "utf-8")
        for exchange in session.split("$ ")[1:]:
            command, _, shown = exchange.partition("\n")
            result = subprocess.run(
                [sys.executable, "-m", *shlex.split(command)],
                cwd=tmp_path,
                capture_output=True,
                text=True,
                check=False,
            )
            printed = result.stdout + result.stderr
            assert doctest.OutputChecker().check_output(shown, printed, LOOSELY), printed
            assert result.returncode == (2 if shown.startswith("Error") else 0)
            commands += 1
    assert commands == tutorial.count("\n$ ")
