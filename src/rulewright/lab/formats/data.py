"""A finding for other programs to read. Chances run from 0 to 1."""

from dataclasses import asdict
from typing import Any

from rulewright.exports.csv_text import as_csv
from rulewright.lab.findings import Figure, Finding, Table


def finding_as_document(finding: Finding) -> dict[str, Any]:
    """Fit for JSON."""
    document = asdict(finding)
    answer: dict[str, Any] = document.pop("answer")
    return answer | {"seed": finding.record.seed} | document


def finding_as_csv(finding: Finding) -> str:
    """A figure takes three columns. If there are several tables, the first says which."""
    several = len(finding.tables) > 1
    rows = [
        ({"table": table.title} if several else {}) | row
        for table in finding.tables
        for row in _by_heading(table)
    ]
    headings = list(dict.fromkeys(heading for row in rows for heading in row))
    return as_csv([headings, *([row.get(each) for each in headings] for row in rows)])


def _by_heading(table: Table) -> list[dict[str, object]]:
    rows: list[dict[str, object]] = [{} for _ in table.rows]
    for index, heading in enumerate(table.headings):
        cells = [row[index] for row in table.rows]
        has_figures = any(isinstance(cell, Figure) for cell in cells)
        for row, cell in zip(rows, cells, strict=True):
            figure = cell if isinstance(cell, Figure) else None
            row[heading] = figure.value if figure else cell
            if has_figures:
                row[f"{heading} low"] = figure and figure.low
                row[f"{heading} high"] = figure and figure.high
    return rows
