"""The techniques that are not components. Importing this declares them all."""

from rulewright.systems.combo.techniques import (
    dueling,
    grips,
    pairs,
    schools,
    scrawny,
    training,
)

__all__ = ["dueling", "grips", "pairs", "schools", "scrawny", "training"]
