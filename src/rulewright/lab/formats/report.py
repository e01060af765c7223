"""A finding as one HTML page that needs no other file."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from html import escape

import tomlkit

from rulewright.exports.page import page
from rulewright.lab.findings import Cell, Chart, Figure, Finding, Table
from rulewright.lab.formats import wording
from rulewright.lab.formats.picture import charts_as_picture
from rulewright.lab.record import Input, Record

_STYLE = """\
body { margin: 0; background: #f4f2ed; color: #22262b; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 56rem; margin: 2rem auto; padding: 2rem 2.5rem; background: #fff;
  box-shadow: 0 1px 6px #0002; overflow-wrap: break-word; }
.question { margin: 0; color: #7a2618; font-size: .8rem; letter-spacing: .12em;
  text-transform: uppercase; }
h1 { margin: 0 0 1rem; font: bold 1.8rem/1.2 Georgia, serif; }
h2 { margin: 2rem 0 .5rem; font: bold 1.2rem Georgia, serif; }
h3 { margin: 1.5rem 0 .3rem; font-size: 1rem; }
.headline, .warning { margin: .6rem 0; padding: .7rem 1rem; border-left: 4px solid; }
.headline { border-color: #0072b2; background: #eef6fb; font-size: 1.15rem; }
.warning { border-color: #e69f00; background: #fdf6e6; }
img { display: block; width: 100%; max-width: 48rem; margin: 1.5rem auto; }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .92rem; }
th, td { padding: .35rem .6rem; border-bottom: 1px solid #e2ded5; text-align: left;
  vertical-align: top; }
th { border-bottom: 2px solid #22262b; vertical-align: bottom; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
td.number { white-space: nowrap; }
small, .note, dt { color: #5c6168; }
small { display: block; font-size: .75rem; }
.note { font-size: .85rem; }
dl { display: grid; grid-template-columns: 9rem minmax(0, 1fr); gap: .2rem 1rem; margin: .3rem 0;
  font-size: .92rem; }
dd { margin: 0; }
summary { margin: .3rem 0; color: #0a5f91; cursor: pointer; }
pre { padding: .8rem; background: #f4f2ed; font-size: .82rem; white-space: pre-wrap; }
@media (max-width: 40rem) { main { margin: 0; padding: 1rem; } }
@media print { body { background: none; } main { margin: 0; padding: 0; box-shadow: none; } }
"""


def finding_as_html(finding: Finding) -> str:
    parts = [
        f'<p class="question">rulewright {escape(finding.question)}</p>',
        f"<h1>{escape(finding.title)}</h1>",
        f'<p class="headline">{escape(finding.headline)}</p>',
        *(f'<p class="warning">{escape(warning)}</p>' for warning in finding.warnings),
        *map(_picture, finding.charts),
        *map(_table, finding.tables),
        '<p class="note">Under each figure is its 95% interval.</p>',
        *_record(finding.record),
    ]
    return page(finding.title, _STYLE, "\n".join(parts))


def _picture(chart: Chart) -> str:
    drawing = b64encode(charts_as_picture([chart], ".svg")).decode()
    return f'<img alt="{escape(chart.title)}" src="data:image/svg+xml;base64,{drawing}">'


def _table(table: Table) -> str:
    classes = [' class="number"' * each for each in wording.numeric_columns(table)]

    def row(tag: str, cells: Iterable[str]) -> str:
        each = (f"<{tag}{kind}>{cell}</{tag}>" for kind, cell in zip(classes, cells, strict=True))
        return f"<tr>{''.join(each)}</tr>"

    rows = [row("th", map(escape, table.headings)), *(row("td", map(_cell, x)) for x in table.rows)]
    body = '<div class="scroll" tabindex="0"><table>\n{}\n</table></div>'.format("\n".join(rows))
    if table.note:
        body += f'<p class="note">{escape(table.note)}</p>'
    if table.is_detail:
        body = _folded(f"Show all {len(table.rows):,} rows", body)
    return f"<h2>{escape(table.title)}</h2>{body}"


def _cell(cell: Cell) -> str:
    if isinstance(cell, Figure):
        return f"{wording.amount(cell)}<small>{wording.interval(cell)}</small>"
    return escape(wording.cell_text(cell))


def _record(record: Record) -> Iterator[str]:
    yield "<h2>How this was found</h2>"
    if record.command:
        yield f"<pre>{escape(record.command)}</pre>"
    settings = {name.capitalize(): _text(value) for name, value in record.settings.items()}
    run = {
        "Seed": str(record.seed),
        f"{record.unit.capitalize()} in all": f"{record.fights:,}",
        "Precision": f"{record.precision * 100:g} points" if record.precision else "",
        "Plug-ins": ", ".join(record.plugins),
        "Version": f"rulewright {record.version}",
    }
    yield _terms((settings | run).items())
    for given in record.inputs:
        yield from _input(given)


def _input(given: Input) -> Iterator[str]:
    yield f"<h3>{escape(wording.title_of(given))}</h3>"
    yield _terms([("System", given.system), *wording.conditions(given)])
    rulings = dict(sorted((given.usual_rulings | given.rulings).items()))
    yield _folded("All rulings in force", f"<pre>{escape(tomlkit.dumps(rulings))}</pre>")
    yield _folded("The encounter in full", f"<pre>{escape(tomlkit.dumps(given.document))}</pre>")


def _terms(terms: Iterable[tuple[str, str]]) -> str:
    each = (f"<dt>{escape(term)}</dt><dd>{escape(text)}</dd>" for term, text in terms if text)
    return f"<dl>{''.join(each)}</dl>"


def _text(setting: object) -> str:
    if isinstance(setting, list | tuple):
        return ", ".join(map(_text, setting))
    return "" if setting is None else str(setting)


def _folded(summary: str, body: str) -> str:
    return f"<details><summary>{summary}</summary>{body}</details>"
