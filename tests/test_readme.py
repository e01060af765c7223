"""The README's table of commands, from top to bottom, beside a copy of the examples."""

import re
import shlex
import shutil
from pathlib import Path

from click.testing import CliRunner

from rulewright.cli.main import main

ROOT = Path(__file__).parent.parent
# Many fights would prove no more than a few.
BRIEFLY = {command: ["--fights", "200"] for command in ("simulate", "compare", "tune")}


def test_each_command_succeeds(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    section = (ROOT / "README.md").read_text("utf-8").split("## In a terminal")[1].split("\n## ")[0]
    commands = re.findall(r"`rulewright (.+?)`", section)
    assert len(commands) > 15
    for command in commands:
        words = shlex.split(command)
        result = CliRunner().invoke(main, [*words, *BRIEFLY.get(words[0], [])], input="auto\n")
        assert result.exit_code == 0, (command, result.output)
