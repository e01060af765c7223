"""The shared suite, over every system and example game, and over segment under house rules."""

from rulewright.testing import SystemSuite
from tests.conftest import EXAMPLES, FIGHTS_TO_SAMPLE, IS_COMPILED, OWN_GAMES, SYSTEMS
from tools.random_house_rules import with_house_rules

for name, system in SYSTEMS.items():
    settings = {"system": system, "fights_to_sample": FIGHTS_TO_SAMPLE}
    if name == "plain" or IS_COMPILED:  # the others take minutes to solve interpreted
        settings["duel"] = EXAMPLES / name / "duel.toml"
    if name in OWN_GAMES:  # which share one implementation
        settings |= {"one_fight_in": 7, "fights_to_sample": 200}
    globals()[f"Test{name.title()}"] = type(name, (SystemSuite,), settings)


class TestUnderHouseRules(SystemSuite):
    system = "segment"

    def document(self, random):
        return with_house_rules(super().document(random), random)
