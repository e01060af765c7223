"""How long `rulewright import` takes over 1,000 rows, in each system.

The rows are those of examples/spreadsheets, under new names. Each time is the best of three runs
of the whole command, start-up included.
"""

import csv
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from openpyxl import Workbook

ROWS = 1_000
EXAMPLES = Path(__file__).parent.parent / "examples" / "spreadsheets"
# Each file, and how many of its rows come before the first creature.
SAMPLES = {
    "plain-monsters": 4,
    "combo-foes": 1,
    "evasion-monsters": 1,
    "segment-party": 1,
    "statpoint-monsters": 1,
    "vitality-foes": 2,
}


def roster(name: str, top: int) -> list[list[str]]:
    rows = list(csv.reader((EXAMPLES / f"{name}.csv").read_text("utf-8").splitlines()))
    if name.endswith("party"):  # which has a column for each
        rows = [list(column) for column in zip(*rows, strict=True)]
    whole = [row for row in rows[top:] if row[0] and row[2]]
    return rows[:top] + [[f"{x[0]} {n}", *x[1:]] for n, x in zip(range(ROWS), cycle(whole))]


def seconds(file: Path) -> float:
    command = [sys.executable, "-m", "rulewright", "import", str(file), "--force"]
    start = time.perf_counter()
    subprocess.run([*command, "--system", file.stem.split("-")[0]], check=True, capture_output=True)
    return time.perf_counter() - start


def main() -> None:
    print("| Rows from | CSV | xlsx |\n|---|---:|---:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, top in SAMPLES.items():
            rows, book = roster(name, top), Workbook()
            files = [Path(folder, f"{name}.{kind}") for kind in ("csv", "xlsx")]
            with files[0].open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
            for row in rows:
                book.active.append(row)
            book.save(files[1])
            best = [f"{min(seconds(file) for _ in range(3)):.2f} s" for file in files]
            print(f"| {name} | {' | '.join(best)} |")


if __name__ == "__main__":
    main()
