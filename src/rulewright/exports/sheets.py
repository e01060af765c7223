"""Characters' sheets as a page to print, as Markdown and as CSV."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from html import escape
from pathlib import Path

from rulewright.engine.sheet_lines import SheetLine
from rulewright.exports import markdown
from rulewright.exports.csv_text import as_csv
from rulewright.exports.layout import laid_out, title_of
from rulewright.exports.page import page
from rulewright.files.characters import Sheet

Sheets = Sheet | Iterable[Sheet]

_FIRST_HEADINGS = ("name", "system")
_STYLE = """\
@page { margin: 12mm; }
* { box-sizing: border-box; }
body { margin: 0; background: #e9e5dc; color: #1f1b16; font: 9.5pt/1.3 system-ui, sans-serif; }
article { max-width: 210mm; margin: 8mm auto; padding: 10mm 12mm; background: #fff;
  box-shadow: 0 1px 6px #0003; overflow-wrap: anywhere; }
header { display: flex; gap: 1em; align-items: baseline; justify-content: space-between;
  border-bottom: 3px double #7a2618; }
h1 { margin: 0; color: #7a2618; font: bold 22pt/1.2 Georgia, serif; }
header p, h2 { color: #7a2618; font-size: 9pt; letter-spacing: .12em; text-transform: uppercase; }
header p { flex: none; margin: 0; }
h2 { margin: 4mm 0 1.5mm; break-after: avoid; }
h3 { margin: 0 0 .5mm; font: bold 11pt Georgia, serif; }
h3::first-letter, dt::first-letter { text-transform: uppercase; }
dl, dd { margin: 0; }
dl > div { display: flex; flex-wrap: wrap; column-gap: 2mm; padding: .5mm 0;
  border-bottom: 1px solid #ddd6c8; break-inside: avoid; }
dd { flex: auto; font-weight: bold; text-align: right; font-variant-numeric: tabular-nums; }
dd.why { flex-basis: 100%; color: #5f574b; font-size: 7.5pt; font-weight: normal;
  text-align: left; }
.numbers { columns: 40mm 4; column-gap: 6mm; }
.attacks { display: grid; grid-template-columns: repeat(auto-fill, minmax(50mm, 1fr)); gap: 3mm; }
.attacks section { padding: 2mm 3mm; border: 1px solid #b9ad97; border-radius: 2mm;
  break-inside: avoid; }
.attacks dl > div:last-child { border: 0; }
.abilities { columns: 70mm 2; column-gap: 6mm; }
.abilities p { margin: 0 0 1.5mm; font-size: 9pt; break-inside: avoid; }
@media print {
  body { background: none; font-size: 8.5pt; line-height: 1.2; }
  article { max-width: none; margin: 0 0 10mm; padding: 0; box-shadow: none; break-inside: avoid; }
}
"""


def sheets_as_html(sheets: Sheets) -> str:
    """One page that needs no other file. In print, short sheets share a leaf."""
    listed = _listed(sheets)
    title = listed[0].name if len(listed) == 1 else "Character sheets"
    return page(title, _STYLE, "\n".join(part for each in listed for part in _article(each)))


def sheets_as_markdown(sheets: Sheets) -> str:
    return "\n".join(markdown.document(_chapter(each)) for each in _listed(sheets))


def sheets_as_csv(sheets: Sheets) -> str:
    """A row for each character, and a column for each line that any of them has."""
    listed = [(each, each.values) for each in _listed(sheets)]
    lines = dict.fromkeys(line for _, values in listed for line in values)
    rows = [[each.name, each.system, *map(values.get, lines)] for each, values in listed]
    return as_csv([[*_FIRST_HEADINGS, *lines], *rows])


def is_csv_of_sheets(path: Path) -> bool:
    with suppress(OSError), path.open(encoding="utf-8-sig", errors="replace") as file:
        return file.readline().startswith(",".join(_FIRST_HEADINGS))
    return False


def _listed(sheets: Sheets) -> list[Sheet]:
    return [sheets] if isinstance(sheets, Sheet) else list(sheets)


def _article(sheet: Sheet) -> Iterator[str]:
    layout = laid_out(sheet.lines)
    yield f"<article><header><h1>{escape(sheet.name)}</h1><p>{escape(sheet.system)}</p></header>"
    if layout.numbers:
        yield f'<h2>Numbers</h2><div class="numbers">{_definitions(layout.numbers)}</div>'
    if layout.attacks:
        yield '<h2>Attacks</h2><div class="attacks">'
        for weapon, lines in layout.attacks.items():
            yield f"<section><h3>{escape(weapon)}</h3>{_definitions(lines)}</section>"
        yield "</div>"
    if layout.abilities:
        yield '<h2>Abilities</h2><div class="abilities">'
        for line in layout.abilities:
            yield f"<p><b>{escape(title_of(line))}.</b> {escape(line.note)}</p>"
        yield "</div>"
    yield "</article>"


def _definitions(lines: list[SheetLine]) -> str:
    def entry(line: SheetLine) -> str:
        why = f'<dd class="why">{escape(line.in_brief())}</dd>' if line.in_brief() else ""
        return f"<div><dt>{escape(line.name)}</dt><dd>{escape(str(line.value))}</dd>{why}</div>"

    return "\n".join(["<dl>", *map(entry, lines), "</dl>"])


def _chapter(sheet: Sheet) -> Iterator[str]:
    def table(heading: str, lines: list[SheetLine]) -> list[str]:
        rows = [(line.name, line.value, line.in_brief()) for line in lines]
        return ["", *markdown.table([heading, ">Value", "From"], rows)]

    layout, text = laid_out(sheet.lines), markdown.escaped
    yield from [f"# {text(sheet.name)}", "", f"System: {text(sheet.system)}"]
    if layout.numbers:
        yield from table("Number", layout.numbers)
    for weapon, lines in layout.attacks.items():
        yield from ["", f"## Attack: {text(weapon)}", *table("Number", lines)]
    if layout.abilities:
        yield from ["", "## Abilities", ""]
        yield from (f"- **{text(title_of(each))}.** {text(each.note)}" for each in layout.abilities)
