"""What combos are made of. Importing this declares them all."""

from rulewright.systems.combo.components import (
    approach,
    blows,
    cyclones,
    dirty,
    lingering,
    slamming,
    street,
    wrestling,
)

__all__ = ["approach", "blows", "cyclones", "dirty", "lingering", "slamming", "street", "wrestling"]
