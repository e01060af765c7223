from tests.fidelity import Fidelity


class TestStatpoint(Fidelity):
    system = "statpoint"
    rows = 70
    left_to_the_game_master = frozenset({"charm.gm-veto", "charm.sorcerer"})

    def must_switch_off(self, rule):
        """Its talents are proficiencies. What a fighter uses are skills and spells."""
        return rule.id.startswith(("skill.", "spell.", "condition."))
