"""Turning a matplotlib figure into the bytes of a file."""

import warnings
from collections.abc import Callable
from io import BytesIO
from typing import TYPE_CHECKING

from rulewright.errors import InputError

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def check_suffix(suffix: str) -> None:
    if suffix.lower() not in (".png", ".svg"):
        raise InputError("a chart's file name must end in .png or .svg")


def drawn(draw: Callable[[], "Figure"], suffix: str) -> bytes:
    check_suffix(suffix)
    import matplotlib

    picture = BytesIO()
    # A label with `$` in it is text, not mathematics.
    with matplotlib.rc_context({"text.parse_math": False}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        draw().savefig(picture, format=suffix[1:].lower(), dpi=150)
    return picture.getvalue()
