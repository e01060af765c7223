from tests.fidelity import Fidelity

CLAUSES = (
    *("technique.double-throw-", "technique.dual-wield-", "technique.multi-wield-"),
    *("technique.blunt-rush-", "technique.scrawny-"),
)


class TestFidelity(Fidelity):
    system = "combo"
    rows = 167
    left_to_the_game_master = frozenset(
        {
            "skill.climb",
            "technique.multi-wield",
            "component.impale",
            "component.throw-impact",
            "technique.scrawny-witness",
        }
    )

    def must_switch_off(self, rule):
        """Components can be too. A further clause of a technique goes with that technique."""
        return (
            rule.optional and rule.id.startswith("component.") and rule.id != "component.attack"
        ) or (super().must_switch_off(rule) and not rule.id.startswith(CLAUSES))
