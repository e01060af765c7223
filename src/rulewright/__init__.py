"""Play, simulate and get exact odds for homebrew tabletop rules from one definition."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulewright.analysis.action import ActionOdds as ActionOdds
    from rulewright.analysis.action import action_odds as action_odds
    from rulewright.analysis.checking import check as check
    from rulewright.analysis.estimates import Estimate as Estimate
    from rulewright.analysis.ranking import Ranking as Ranking
    from rulewright.analysis.ranking import rank_combos as rank_combos
    from rulewright.analysis.report import Report as Report
    from rulewright.analysis.rows import result_as_csv as result_as_csv
    from rulewright.analysis.simulation import simulate as simulate
    from rulewright.analysis.solving import Solution as Solution
    from rulewright.analysis.solving import solve as solve
    from rulewright.analysis.story import Story as Story
    from rulewright.analysis.story import narrate as narrate
    from rulewright.dice.exact.odds import Odds as Odds
    from rulewright.dice.exact.odds import odds as odds
    from rulewright.dice.rolling import Rolled as Rolled
    from rulewright.dice.rolling import roll as roll
    from rulewright.dice.rolling import rolls as rolls
    from rulewright.errors import Cancelled as Cancelled
    from rulewright.errors import RulewrightError as RulewrightError
    from rulewright.errors import TooLarge as TooLarge
    from rulewright.exports.sheets import sheets_as_csv as sheets_as_csv
    from rulewright.exports.sheets import sheets_as_html as sheets_as_html
    from rulewright.exports.sheets import sheets_as_markdown as sheets_as_markdown
    from rulewright.files.advancing import advance as advance
    from rulewright.files.characters import Sheet as Sheet
    from rulewright.files.characters import load_creatures as load_creatures
    from rulewright.files.characters import load_sheet as load_sheet
    from rulewright.files.characters import ready_creatures as ready_creatures
    from rulewright.files.choices import Choices as Choices
    from rulewright.files.choices import choices as choices
    from rulewright.files.combos import Workbench as Workbench
    from rulewright.files.combos import keep_combo as keep_combo
    from rulewright.files.combos import load_workbench as load_workbench
    from rulewright.files.encounters import Encounter as Encounter
    from rulewright.files.encounters import load_encounter as load_encounter
    from rulewright.files.encounters import parse_encounter as parse_encounter
    from rulewright.files.listing import list_rules as list_rules
    from rulewright.importing.imported import Imported as Imported
    from rulewright.importing.importer import import_spreadsheet as import_spreadsheet
    from rulewright.lab.attrition.day import day as day
    from rulewright.lab.builds.optimise import optimise as optimise
    from rulewright.lab.builds.rank import rank as rank
    from rulewright.lab.builds.review import review as review
    from rulewright.lab.changes.applying import change as change
    from rulewright.lab.changes.syntax import Change as Change
    from rulewright.lab.compare import compare as compare
    from rulewright.lab.findings import Finding as Finding
    from rulewright.lab.formats.data import finding_as_csv as finding_as_csv
    from rulewright.lab.formats.data import finding_as_document as finding_as_document
    from rulewright.lab.formats.picture import finding_as_picture as finding_as_picture
    from rulewright.lab.formats.report import finding_as_html as finding_as_html
    from rulewright.lab.sensitivity import sensitivity as sensitivity
    from rulewright.lab.sweep import sweep as sweep
    from rulewright.lab.tune import tune as tune
    from rulewright.systems import load_plugin as load_plugin
    from rulewright.table.table import Table as Table

# Each name is imported when it is first used, so that a command loads only what it needs.
_MODULES = {
    "ActionOdds": "analysis.action",
    "Cancelled": "errors",
    "Change": "lab.changes.syntax",
    "Choices": "files.choices",
    "Encounter": "files.encounters",
    "Estimate": "analysis.estimates",
    "Finding": "lab.findings",
    "Imported": "importing.imported",
    "Odds": "dice.exact.odds",
    "Ranking": "analysis.ranking",
    "Report": "analysis.report",
    "Rolled": "dice.rolling",
    "RulewrightError": "errors",
    "Sheet": "files.characters",
    "Solution": "analysis.solving",
    "Story": "analysis.story",
    "Table": "table.table",
    "TooLarge": "errors",
    "Workbench": "files.combos",
    "action_odds": "analysis.action",
    "advance": "files.advancing",
    "change": "lab.changes.applying",
    "check": "analysis.checking",
    "choices": "files.choices",
    "compare": "lab.compare",
    "day": "lab.attrition.day",
    "finding_as_csv": "lab.formats.data",
    "finding_as_document": "lab.formats.data",
    "finding_as_html": "lab.formats.report",
    "finding_as_picture": "lab.formats.picture",
    "import_spreadsheet": "importing.importer",
    "keep_combo": "files.combos",
    "list_rules": "files.listing",
    "load_creatures": "files.characters",
    "load_encounter": "files.encounters",
    "load_plugin": "systems",
    "load_sheet": "files.characters",
    "load_workbench": "files.combos",
    "narrate": "analysis.story",
    "odds": "dice.exact.odds",
    "optimise": "lab.builds.optimise",
    "parse_encounter": "files.encounters",
    "rank": "lab.builds.rank",
    "rank_combos": "analysis.ranking",
    "ready_creatures": "files.characters",
    "result_as_csv": "analysis.rows",
    "review": "lab.builds.review",
    "roll": "dice.rolling",
    "rolls": "dice.rolling",
    "sensitivity": "lab.sensitivity",
    "sheets_as_csv": "exports.sheets",
    "sheets_as_html": "exports.sheets",
    "sheets_as_markdown": "exports.sheets",
    "simulate": "analysis.simulation",
    "solve": "analysis.solving",
    "sweep": "lab.sweep",
    "tune": "lab.tune",
}

if not TYPE_CHECKING:  # so that a type checker still catches a misspelt name

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        found = getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
        globals()[name] = found  # this look-up takes longer than a roll
        return found
