"""A system as one table plays it."""

from typing import Any, Final, final

from rulewright.engine.rulebook import Rulebook
from rulewright.engine.rulings import Rulings
from rulewright.engine.state import Layout


@final
class Game:
    """A rulebook with its rulings and house rules. Many games can share a book."""

    def __init__(self, book: Rulebook, rulings: dict[str, Any]) -> None:
        self.book: Final = book
        self.rulings: Final = Rulings(book.rulings, rulings)
        self.state: Final = Layout(book.state)
