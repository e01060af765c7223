"""A system's rules as they stand under some house rules."""

from pathlib import Path

from rulewright.engine.catalogue import Catalogue, catalogue
from rulewright.errors import Problems
from rulewright.files.house_rules import Named, Shelf
from rulewright.files.kinds import names_a_file, system_named
from rulewright.systems import PLUGIN_FILES, installed_plugins


def list_rules(system: str, rules: Named = ()) -> Catalogue:
    """Each rule of a system with its status, and each ruling with its alternatives."""
    chosen = system_named(system)
    with Problems() as problems:
        shelf = Shelf(chosen, problems)
        shelf.add(rules, Path(), label="")
        game = shelf.game()
    if names_a_file(system):  # which the game itself does not know
        own = [id for id, label in game.written_in.items() if label == chosen.name]
        game.written_in.update(dict.fromkeys(own, system))
    return catalogue(game, [*installed_plugins(), *PLUGIN_FILES])
