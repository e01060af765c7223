"""The shared suite, over every installed system and over segment under house rules."""

from pathlib import Path

from rulewright.systems import installed
from rulewright.testing import SystemSuite
from tests.conftest import FIGHTS_TO_SAMPLE, IS_COMPILED
from tools.random_house_rules import with_house_rules

for name in installed():
    settings = {"system": name, "fights_to_sample": FIGHTS_TO_SAMPLE}
    if name == "plain" or IS_COMPILED:  # the others take minutes to solve interpreted
        settings["duel"] = Path(__file__).parent.parent / "examples" / name / "duel.toml"
    globals()[f"Test{name.title()}"] = type(name, (SystemSuite,), settings)


class TestUnderHouseRules(SystemSuite):
    system = "segment"

    def document(self, random):
        return with_house_rules(super().document(random), random)
