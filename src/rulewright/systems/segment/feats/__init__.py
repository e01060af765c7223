"""The feats, by family. Importing a module enters its feats in the rulebook."""

from rulewright.systems.segment.feats import (  # noqa: F401
    blows,
    charging,
    defences,
    fending,
    guarding,
    maneuvers,
    paired,
    rage,
    riding,
    schools,
    stances,
    standoff,
    stealth,
    sweeps,
    swordplay,
    throws,
    timing,
    training,
    unarmed,
    wounds,
)
