"""A system's rules as they stand under some house rules."""

from pathlib import Path

from rulewright.engine.catalogue import Catalogue, catalogue
from rulewright.errors import Problems
from rulewright.files.house_rules import Named, Shelf
from rulewright.systems import PLUGIN_FILES, installed_plugins, load_system


def list_rules(system: str, rules: Named = ()) -> Catalogue:
    """Each rule of a system with its status, and each ruling with its alternatives."""
    with Problems() as problems:
        shelf = Shelf(load_system(system), problems)
        shelf.add(rules, Path(), label="")
        game = shelf.game()
    return catalogue(game, [*installed_plugins(), *PLUGIN_FILES])
