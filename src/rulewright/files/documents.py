"""Reading a TOML file, and saying where in it something is wrong."""

import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from rulewright.errors import InputError, about
from rulewright.names import fold

if TYPE_CHECKING:
    from pydantic_core import ErrorDetails

MAX_BYTES = 1_000_000

Document = dict[str, Any]

_EXPECTED = {
    "dict_type": "a table",
    "model_type": "a table",
    "list_type": "a list",
    "tuple_type": "a list",
    "string_type": "text in quotes",
}


def read(path: Path) -> Document:
    try:
        if not path.is_file():
            raise InputError("no such file")
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"larger than the limit of {MAX_BYTES:,} bytes")
        return tomllib.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        cause = error.strerror or "cannot be read"
    except UnicodeDecodeError:
        cause = "not UTF-8 text; save it with the encoding UTF-8"
    except RecursionError:
        cause = "nested too deeply"
    except tomllib.TOMLDecodeError as error:
        cause = f"not valid TOML: {error}"
    except ValueError as error:
        cause = str(error)
    raise InputError(f"{path}: {cause}")


def find(table: Mapping[str, Any], key: str) -> Any:
    """The value under any spelling of a key, before the table has been checked."""
    return next((value for typed, value in table.items() if fold(typed) == fold(key)), None)


@contextmanager
def blame(place: str) -> Iterator[None]:
    """Like `about`, for a block that also checks a table against its schema."""
    with about(place):
        try:
            yield
        except ValidationError as error:
            raise InputError("\n".join(_explain(each) for each in error.errors())) from None


def _explain(problem: "ErrorDetails") -> str:
    if problem["type"] == "missing":
        cause = "must be given"
    elif problem["type"] == "value_error":
        cause = str(problem["ctx"]["error"])
    else:
        wanted = _EXPECTED.get(problem["type"])
        cause = f"should be {wanted}" if wanted else problem["msg"].removeprefix("Input ")
        cause += f" (found {problem['input']!r:.60})"
    steps = [
        f" {step + 1}" if isinstance(step, int) else f" > {step}"
        for step in problem["loc"]
        if step != "[key]"
    ]
    field = "".join(steps).removeprefix(" > ")
    return f"{field}: {cause}" if field else cause
