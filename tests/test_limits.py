"""docs/limits.md against the code. Each limit's refusal is tested with its feature."""

import re
from importlib import import_module
from pathlib import Path

import pytest

PAGE = (Path(__file__).parent.parent / "docs" / "limits.md").read_text("utf-8")
ROWS = re.findall(r"^\|.*\| (.+) \| `(.+)\.(\w+)` \|$", PAGE, re.MULTILINE)


def test_every_row_names_its_constant():
    assert len(ROWS) == PAGE.count("\n|") - 2 * PAGE.count("\n| What ") > 0


@pytest.mark.parametrize(("stated", "module", "name"), ROWS)
def test_a_stated_limit_is_the_real_one(stated, module, name):
    base, _, power = stated.replace(",", "").partition("^")
    assert getattr(import_module(f"rulewright.{module}"), name) == int(base) ** int(power or 1)
