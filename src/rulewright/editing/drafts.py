"""A file as it is being edited, and what to save once someone else has changed it too."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from rulewright.editing.transcribing import transcribed
from rulewright.errors import InputError
from rulewright.files.documents import Document, parse
from rulewright.files.ledgers import ChangedMeanwhile


@dataclass(frozen=True)
class Draft:
    """A form changes only its `document`, which is quick, and the text catches up when needed."""

    seen: str | None  # the file's text when it was opened or saved; None if it is new
    typed: str  # the last text that it had, which gives the layout
    document: Document | None  # None while that text is not TOML

    @classmethod
    def of(cls, seen: str | None, typed: str) -> Self:
        return cls(seen, typed, _parsed(typed))

    @property
    def is_saved(self) -> bool:
        return self.typed == self.seen and self.document == _parsed(self.typed)

    def since(self, seen: str | None) -> Self:
        return replace(self, seen=seen)

    def saying(self, document: Document) -> Self:
        return replace(self, document=document)

    def text(self) -> str:
        return self._text

    @cached_property
    def _text(self) -> str:
        if self.document is None or self.document == _parsed(self.typed):
            return self.typed
        return transcribed(self.typed, self.document)

    def text_over(self, on_disk: str | None) -> str:
        """With the changes that the file has had since it was seen, if they are to other keys."""
        if on_disk is None or on_disk == self.seen:
            return self.text()
        if self.seen is None:
            raise ChangedMeanwhile("another file has taken its name")
        base, theirs = _parsed(self.seen), _parsed(on_disk)
        if self.typed != self.seen or base is None or theirs is None or self.document is None:
            raise ChangedMeanwhile("it has been changed on disk since you opened it")
        return transcribed(on_disk, _merged(base, self.document, theirs, ()))


@lru_cache(maxsize=8)
def _parsed(text: str) -> Document | None:
    try:
        return parse(text)
    except InputError:
        return None


def _merged(base: Any, mine: Any, theirs: Any, keys: tuple[str, ...]) -> Any:
    if mine in (base, theirs):
        return theirs
    if theirs == base:
        return mine
    if not all(isinstance(each, dict) for each in (base or {}, mine, theirs)):
        raise ChangedMeanwhile(f"{' > '.join(keys)} has been changed on disk as well as here")
    merged = {
        key: _merged((base or {}).get(key), mine.get(key), theirs.get(key), (*keys, key))
        for key in theirs | mine
    }
    return {key: value for key, value in merged.items() if value is not None}
