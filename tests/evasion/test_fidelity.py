from tests.fidelity import Fidelity


class TestEvasion(Fidelity):
    system = "evasion"
    rows = 29
    left_to_the_game_master = frozenset({"initiative.spell"})
