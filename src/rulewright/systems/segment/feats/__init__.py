"""The feats, by family. Importing a module enters its feats in the rulebook."""

from rulewright.systems.segment.feats import blows, rage, swordplay, training

__all__ = ["blows", "rage", "swordplay", "training"]
