"""What the latest review says of one place in the character that is being edited."""

from typing import Any

from rulewright.editing.reviews import Portrait
from rulewright.editing.values import Place, field_at
from rulewright.files.choices import Choice
from rulewright.names import fold
from rulewright.web.studio.editor import Editor


def inherited(editor: Editor, place: Place) -> Any:
    """What the character would have there if that were left blank."""
    portrait, within = _within(editor, place)
    return portrait and field_at(editor.field(editor.character or ()), portrait.base, within)[1]


def usual_ranks(editor: Editor, place: Place) -> dict[str, int]:
    """The names that a table of ranks can have, and what each starts at."""
    portrait, within = _within(editor, place)
    return portrait.usual.get(str(within[0]), {}) if portrait and len(within) == 1 else {}


def one_more(editor: Editor, place: Place) -> Choice | None:
    """The choice that would raise the number there."""
    portrait, within = _within(editor, place)
    raises = portrait.raises if portrait else []
    return next((e for e in raises if (e.key, fold(e.name)) == _key_and_name(within)), None)


def _key_and_name(within: Place) -> tuple[str | int, str]:
    return within[0], fold(str(within[-1]))


def _within(editor: Editor, place: Place) -> tuple[Portrait | None, Place]:
    character = editor.character
    if character is None or place[: len(character)] != character:
        return None, ()
    return editor.review.portrait, place[len(character) :]
