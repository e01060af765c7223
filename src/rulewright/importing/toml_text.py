"""Plain data as TOML, with a line to each key. tomlkit takes seconds over a thousand tables."""

import json
import re
from collections.abc import Mapping
from typing import Any

from rulewright.files.documents import Document

_WIDTH = 100
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def as_toml(top: Document, sections: Mapping[str, Mapping[str, Document]]) -> str:
    tables = [
        f"\n[{'.'.join(map(_key, [*section.split('.'), name]))}]\n{_lines(keys)}"
        for section, rows in sections.items()
        for name, keys in rows.items()
    ]
    return _lines(top) + "".join(tables)


def _lines(keys: Document) -> str:
    lines = []
    for key, value in keys.items():
        line = f"{_key(key)} = {_value(value)}\n"
        if len(line) > _WIDTH and isinstance(value, list):
            line = f"{_key(key)} = [\n" + "".join(f"  {_value(x)},\n" for x in value) + "]\n"
        lines.append(line)
    return "".join(lines)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else _value(key)


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_key(key)} = {_value(x)}" for key, x in value.items()) + " }"
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    return _as_json(value).replace("\x7f", r"\u007f")
