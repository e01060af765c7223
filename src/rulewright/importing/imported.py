"""What an import made, and writing it."""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from rulewright.errors import InputError
from rulewright.files.confinement import within_reach
from rulewright.files.documents import Document, name_from, stem_for
from rulewright.files.kinds import as_named_from
from rulewright.files.rewriting import replace_file
from rulewright.importing.forms import CREATURES
from rulewright.importing.journal import Remark, in_brief
from rulewright.importing.toml_text import as_toml

_MOST_FAULTS_SHOWN = 30
_SHARED = "house_rules.toml"  # no character's file has an underscore in its name


@dataclass(frozen=True)
class TableRead:
    sheet: str
    headings: str  # where they are, as "row 3"
    section: str  # of house rules, as "creatures" or "weapons"
    names: list[str]  # of those that were imported
    carried: dict[str, str]  # the key that each column went to
    left_out: list[str]  # the other columns that have anything in them


@dataclass(frozen=True)
class Imported:
    source: str
    system: str  # its name, or the file of a game
    tables: list[TableRead]
    notes: list[Remark]
    faults: list[Remark]
    sections: dict[str, dict[str, Document]]  # shaped like house rules, without the faulty rows
    are_characters: bool = False
    rules: list[Path] = field(default_factory=list)

    def files(self, out: str | PathLike[str]) -> dict[Path, str]:
        """The text of each. `out` is a house-rules file, or for characters a folder."""
        out = Path(out)
        if not self.are_characters:
            path = out if out.suffix.lower() == ".toml" else Path(f"{out}.toml")
            return {path: as_toml(self._top(path.parent, "include", []), self.sections)}
        shared = {key: rows for key, rows in self.sections.items() if key != CREATURES}
        texts = {out / _SHARED: as_toml(self._top(out, "include", []), shared)} if shared else {}
        top = self._top(out, "rules", [_SHARED] * bool(shared))
        for name, keys in self.sections.get(CREATURES, {}).items():
            texts[out / f"{stem_for(name)}.toml"] = as_toml(top | {"name": name} | keys, {})
        return texts

    def write(
        self, out: str | PathLike[str], replace: bool = False, skip_faulty: bool = False
    ) -> list[Path]:
        """Nothing is written if a row has a fault or a file exists, unless that is allowed."""
        if self.faults and not (skip_faulty and self.sections):
            raise InputError(self._refusal())
        texts = self.files(out)
        needed = {each.resolve() for each in [*self.rules, Path(self.system)] if each.is_file()}
        for path in texts:
            if path.resolve() in needed:
                raise InputError(f"{path} has rules that this import needs; give another --out")
            if within_reach(path).exists() and not replace:
                cure = "give another --out, or --force to replace it"
                raise InputError(f"{path} exists already, and nothing was written; {cure}")
        for path, text in texts.items():
            _write(path, text)
        return list(texts)

    def _top(self, folder: Path, key: str, more: list[str]) -> Document:
        rules = [name_from(folder, each) for each in self.rules] + more
        return {"system": as_named_from(folder, self.system)} | ({key: rules} if rules else {})

    def _refusal(self) -> str:
        lines = [f"{self.source}: {line}" for line in in_brief(self.faults)]
        if (more := len(lines) - _MOST_FAULTS_SHOWN) > 0:
            lines[_MOST_FAULTS_SHOWN:] = [f"and {more:,} more"]
        if left_out := [column for table in self.tables for column in table.left_out]:
            lines.append(f"Not carried over: {', '.join(left_out)}")
        cure = 'Mend these, or leave a column out with --column "HEADING="'
        cure += ", or import the other rows with --skip-faulty" if self.sections else ""
        return "\n".join([*lines, f"Nothing was written. {cure}."])


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    replace_file(path, text, load=lambda _: None)  # it has been loaded already
