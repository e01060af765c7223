"""What a worker does for the API's odds and sheets."""

from pathlib import Path
from typing import Any

from rulewright.analysis.action import action_odds
from rulewright.analysis.documents import odds_as_document
from rulewright.files.encounters import load_encounter
from rulewright.files.sheets import sheets_in


def odds_document(path: Path, actor: str, target: str | None) -> dict[str, Any]:
    return odds_as_document(action_odds(load_encounter(path), actor, target))


def sheet_documents(path: Path) -> list[dict[str, Any]]:
    return [each.as_document() for each in sheets_in(path)]
