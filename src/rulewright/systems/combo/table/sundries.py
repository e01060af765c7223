"""Posture, speech, sizing someone up, and pulling a weapon out of a wound."""

from rulewright.engine.combatant import Combatant
from rulewright.engine.rounds.orders import A_FOE, A_FRIEND, Action, Order
from rulewright.errors import IllegalAction
from rulewright.systems.combo import conditions as is_
from rulewright.systems.combo.book import BOOK
from rulewright.systems.combo.fighter import own
from rulewright.systems.combo.flurry import HELD_ACTIONS
from rulewright.systems.combo.holds import natural_reach
from rulewright.systems.combo.turn import SECONDS, Timed, in_words

PULLING = BOOK.rule(
    "component.impale-removal", "An impaled wound heals only once the weapon has been drawn out."
)
SIZING_UP = BOOK.rule("core.size-up", "A second's look tells a creature's CR: its level.")


class _GetDown(Timed):
    def objection(self, order: Order) -> IllegalAction | None:
        is_there = order.who.has(self.rule)
        return self.refuse(f"{order.who.name} is {self.rule.name}") if is_there else None

    def do(self, order: Order) -> None:
        order.who.shed(is_.PRONE if self.rule is is_.CROUCHING else is_.CROUCHING)
        order.who.suffer(self.rule)


class _Speak(Timed):
    """To call for help, or for a spell that is spoken."""

    def objection(self, order: Order) -> IllegalAction | None:
        for each in filter(order.who.has, (is_.SILENCED, is_.WINDED, is_.AIRLESS)):
            return IllegalAction(each.id, f"{order.who.name} is {each.name}")
        return None

    def do(self, order: Order) -> None:
        order.who.tell(self.rule, "speaks")


class _Gesture(Timed):
    """For a spell that takes a free hand."""

    def objection(self, order: Order) -> IllegalAction | None:
        who = own(order.who)
        if who.has(is_.HELD):
            return self.refuse(f"{who.name} is held")
        needed = 0 if not who.has(is_.CLIMBING) else 1 if who.character.climbs_with_one_hand else 2
        return None if who.free_hands() > needed else self.refuse(f"{who.name} has no hand free")

    def do(self, order: Order) -> None:
        order.who.tell(self.rule, "casts a spell, with a free hand")


class _SizeUp(Timed):
    def reach(self, order: Order) -> int:
        return order.who.distance_to(order.target)

    def do(self, order: Order) -> None:
        seeming = own(order.target).character.seeming_challenge
        order.who.tell(self.rule, "takes {other} to be of CR {amount}", order.target, seeming)


class _Pull(Timed):
    def seconds(self, order: Order) -> int:
        return own(order.who).character.draw_seconds

    def reach(self, order: Order) -> int:
        return natural_reach(own(order.who)) + 1

    def objection(self, order: Order) -> IllegalAction | None:
        is_impaled = order.target.has(is_.IMPALED)
        return None if is_impaled else self.refuse(f"{order.target.name} is not impaled")

    def do(self, order: Order) -> None:
        victim = own(order.target)
        order.who.tell(self.rule, "draws a weapon out of {other}", victim)
        if (left := victim.degree(is_.IMPALED) - 1) > 0:
            victim.gain(is_.IMPALED, left)
        else:
            victim.shed(is_.IMPALED)


class _SomethingElse(Timed):
    def details(self, who: Combatant) -> list[str]:
        return [in_words(seconds) for seconds in range(1, 7)]

    def has_a_usual_detail(self) -> bool:
        return False

    def seconds(self, order: Order) -> int:
        return order.detail + 1

    def do(self, order: Order) -> None:
        order.who.tell(self.rule, f"spends {self.cost(order)} on something else")


ACTIONS: list[Action] = [
    _GetDown("crouch", is_.CROUCHING, 1),
    _GetDown("lie down", is_.PRONE, 1),
    _Speak("speak", is_.SILENCED, 0),
    _Gesture("gesture", HELD_ACTIONS, 4),
    _SizeUp("size up", SIZING_UP, 1, A_FOE),
    _Pull("pull", PULLING, 1, A_FRIEND),
    _SomethingElse("something else", SECONDS, 1),
]
