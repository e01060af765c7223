"""Odds and forecasts for a screen, from a copy of the position that another process can take."""

from contextlib import suppress
from dataclasses import dataclass, field

from rulewright.analysis.report import Report
from rulewright.engine.combatant import Combatant
from rulewright.engine.turns import Wish
from rulewright.errors import IllegalAction, InputError, TooLarge
from rulewright.table import outlook
from rulewright.table.offers import menu_of
from rulewright.table.outlook import AttackOdds, Prospect
from rulewright.table.play import Play
from rulewright.table.position import Answer
from rulewright.table.saves import Entry
from rulewright.table.sitting import QuestionRequest, RollRequest
from rulewright.table.table import Table


@dataclass(frozen=True)
class Odds:
    """All but `attacks` go by the `meaning` of an offer."""

    attacks: list[AttackOdds] = field(default_factory=list)
    of_attacks: dict[str, AttackOdds] = field(default_factory=dict)
    of_outcomes: dict[str, float] = field(default_factory=dict)
    of_answers: dict[str, tuple[list[Prospect], bool]] = field(default_factory=dict)


_STAND_IN = Table()  # kept, because it builds a setup only when that changes


def odds_at(entry: Entry, seed: int, target: int | None) -> Odds:
    """For whoever is being asked. It is empty where there are none to give."""
    play = _STAND_IN.take_up(entry, seed)
    request = play.request
    if isinstance(request, RollRequest):
        chances = outlook.chances_of_outcomes(request)
        return Odds(of_outcomes={name: float(each) for name, each in chances.items()})
    with suppress(IllegalAction, InputError, TooLarge):
        if play.whose_turn is not None and target is not None:
            return _of_a_turn(play, play.whose_turn, target)
        if isinstance(request, QuestionRequest) and not play.whose_turn and not play.errand:
            few = request.options if len(request.options) <= outlook.MOST_ANSWERS_WEIGHED else []
            return Odds(of_answers={each: _prospects(play, each) for each in few})
    return Odds()


def _of_a_turn(play: Play, who: Combatant, target: int) -> Odds:
    """An attack that the system has no odds for is weighed as an answer, if it lands at once."""
    victim = play.fight.combatants[target]
    attacks = outlook.odds_of_attacks(play, who, victim, combined=False, unlisted=True)
    meanings: dict[str, AttackOdds] = {}
    for each in attacks:
        for wish in each.wishes:
            with suppress(InputError):
                meanings.setdefault(play.steward.propose(who, wish).label, each)
    menu = menu_of(play, target) if play.steward.has_rounds else None
    offers = [each for each in menu.offers if each.kind == "attack"] if menu else []
    others = [each for each in offers if each.meaning not in meanings]
    weighed = {e.meaning: _prospects(play, e.wish) for e in others[: outlook.MOST_ANSWERS_WEIGHED]}
    return Odds(attacks, meanings, of_answers=weighed)


def _prospects(play: Play, choice: str | Wish | None) -> tuple[list[Prospect], bool]:
    request = play.request
    assert isinstance(request, QuestionRequest)
    return outlook.prospects(play, Answer(request.who.id, request.question.name, choice, "person"))


def forecast_at(entry: Entry, seed: int) -> Report | None:
    """None once the fight is over."""
    play = _STAND_IN.take_up(entry, seed)
    return None if play.fight.is_over else outlook.forecast(play, None)
