"""A position in the text of an expression, and the small things that can be read from there."""

from string import ascii_lowercase, ascii_uppercase
from typing import Final, final

from rulewright.dice.arithmetic import TOO_LARGE
from rulewright.dice.limits import MAX_LENGTH, MAX_NUMBER
from rulewright.dice.place import Place
from rulewright.errors import InputError

# Unlike `str.lower`, this never changes the length of the text.
_LOWER_CASE: Final = str.maketrans(ascii_uppercase, ascii_lowercase)


@final
class Scanner:
    """It reads in lower case. `text` is as it was typed."""

    def __init__(self, text: str) -> None:
        if len(text) > MAX_LENGTH:
            cause = f"an expression may be at most {MAX_LENGTH:,} characters long"
            raise Place(text, MAX_LENGTH).refusal(cause)
        if not text.isprintable():
            index = [letter.isprintable() for letter in text].index(False)
            raise Place(text, index).refusal(f"{text[index]!r} is a control or invisible character")
        self.text: Final = text
        self._lowered: Final = text.lower() if text.isascii() else text.translate(_LOWER_CASE)
        self.index = 0

    def place(self) -> Place:
        return Place(self.text, self.index)

    def refusal(self, cause: str) -> InputError:
        return self.place().refusal(cause)

    def expected(self, what: str) -> InputError:
        found = "" if self.at_end() else f", not {self.text[self.index]!r}"
        return self.refusal(f"expected {what}{found}")

    def at_end(self) -> bool:
        return self.index == len(self.text)

    def peek(self, ahead: int = 0) -> str:
        """One character, or "" past the end."""
        index = self.index + ahead
        return self._lowered[index] if index < len(self._lowered) else ""

    def upcoming(self, length: int) -> str:
        return self._lowered[self.index : self.index + length]

    def at_digit(self, ahead: int = 0) -> bool:
        index = self.index + ahead
        return index < len(self.text) and ord("0") <= ord(self.text[index]) <= ord("9")

    def take(self, character: str) -> bool:
        found = self.peek() == character
        if found:
            self.index += 1
        return found

    def skip_spaces(self) -> None:
        while self.take(" "):
            pass

    def digits(self) -> str:
        start = self.index
        while self.at_digit():
            self.index += 1
        return self.text[start : self.index]

    def whole_number(self) -> int:
        start = self.index
        if not self.at_digit():
            raise self.expected("a number")
        number = int(self.digits())
        if number > MAX_NUMBER:
            raise Place(self.text, start).refusal(TOO_LARGE)
        return number

    def upcoming_word(self) -> str:
        length = 0
        while self.peek(length).isalnum() or self.peek(length) in ("_", "."):
            length += 1
        return self.upcoming(length)

    def word(self) -> str:
        word = self.upcoming_word()
        self.index += len(word)
        return word
