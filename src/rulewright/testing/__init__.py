"""Helpers for testing a feat or a system of your own. See docs/plugins.md."""

from rulewright.engine.answerers.scripted import scripted
from rulewright.testing.staging import act, encounter, play, sheet_of, stage
from rulewright.testing.suite import SystemSuite

__all__ = ["SystemSuite", "act", "encounter", "play", "scripted", "sheet_of", "stage"]
