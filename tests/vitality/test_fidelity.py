from tests.fidelity import Fidelity


class TestVitality(Fidelity):
    system = "vitality"
    rows = 75
    left_to_the_game_master = frozenset(
        {
            *("creation.race-taldori", "creation.custom-background", "move.interaction-cost"),
            *("xp.encounter-award", "xp.extreme", "xp.roleplay-bonus"),
            *("condition.advantage", "condition.track"),
        }
    )

    def must_switch_off(self, rule):
        """The text's own rows about talents and feats say how they are gained, and name none."""
        is_about_gaining = rule.text_line and rule.id.startswith(("talent.", "feat."))
        return super().must_switch_off(rule) and not is_about_gaining
