import csv
from io import StringIO
from pathlib import Path

from click.testing import CliRunner

from rulewright.cli.main import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def run(*arguments, status=0, typed=None):
    """What the command prints; or, if it is to fail, its complaint."""
    result = CliRunner().invoke(main, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.stderr if status else result.stdout


def records(text):
    return list(csv.DictReader(StringIO(text)))
