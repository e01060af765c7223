"""The counts on which someone acts in a melee, by its initiative and the weapon in its hand."""

from typing import Final

from mypy_extensions import i64

from rulewright.dice.pool import D20
from rulewright.engine.requests import Question, yes_or_no
from rulewright.engine.rounds.book import INITIATIVE_ROLL
from rulewright.engine.rounds.checks import total_of
from rulewright.engine.rule import Rule
from rulewright.systems.evasion.book import BOOK
from rulewright.systems.evasion.fighter import IS_DUE, MOST_TURNS, Fighter
from rulewright.systems.evasion.sheet import BOW, CROSSBOW, FAST, ONE_A_MELEE, SLOW, SPELL, Grip

INITIATIVE: Final = BOOK.rule(
    "initiative.roll", "Each melee, d20 + Dexterity's modifier gives a count. Counts run down to 1."
)
ATTACK_COUNT: Final = BOOK.rule(
    "initiative.attack-count", "An initiative of 11 or more gives a second attack, 10 counts later."
)
SLOW_ATTACK: Final = BOOK.rule(
    "initiative.slow-attack", "A slow weapon that is due two attacks makes one, on the later count."
)
FAST_ATTACK: Final = BOOK.rule(
    "initiative.fast-attack", "A fast weapon starts on count 15, less any penalty for Dexterity."
)
SPELL_COUNT: Final = BOOK.rule(
    "initiative.spell", "A spell acts once, on a count that the game master sets.", asked=True
)
FIRST_SHOT: Final = BOOK.rule(
    "weapon.bow-first-shot", "A bow starts on its initiative, or 15 at best."
)
LATER_SHOTS: Final = BOOK.rule("weapon.bow-later-shots", "It shoots again every 5 counts.")
BOOK.rule("weapon.bow-shot-cap", "That makes at most 3 shots in a melee.")
CROSSBOW_RATE: Final = BOOK.rule(
    "weapon.crossbow-strength-rate", "A crossbow shoots no more often than Strength allows."
)
TWO_SWORDS: Final = BOOK.rule(
    "weapon.two-sword-order", "Of two attacks with two swords, the off hand makes the first."
)
ONE_SWORD: Final = BOOK.rule("weapon.two-sword-single-attack", "A lone attack is the primary's.")

TWO_ATTACKS_FROM: Final = BOOK.number("attack-count")
ONLY_TWO_SWORDS_STRIKE_TWICE: Final = BOOK.choice("second-attack-scope", "two-sword")
SLOW_KEEPS_BOTH: Final = BOOK.choice("slow-attack", "both")
FAST_STILL_ROLLS: Final = BOOK.choice("fast-attack", "rolled")
PARRYING_IS_NO_CHOICE: Final = BOOK.choice("off-hand-defence", "one-attack-only")

TO_BE_ROLLED: Final[i64] = 0

_TO_THE_SECOND_ATTACK: Final[i64] = 10
_QUICKEST: Final[i64] = 15
_BETWEEN_SHOTS: Final[i64] = 5
_HIGHEST_OFFERED: Final = 25

# The first count, how many turns there are, and how many counts apart.
Counts = tuple[i64, i64, i64]


def _strikes(_who: Fighter) -> bool:
    return True


def _as_rolled(initiative: int) -> int:
    return initiative


def _any_count(initiative: int) -> dict[str, int]:
    others = {f"count {count}": count for count in range(_HIGHEST_OFFERED, 0, -1)}
    return {"as rolled": initiative} | others


OFF_HAND: Final = Question(
    "off hand", "Attack with the off hand, rather than parry with it?", _strikes, yes_or_no
)
CASTING: Final = Question(
    "spell count",
    "On which count does the spell act?",
    _as_rolled,
    _any_count,
    for_game_master=True,
)


def roll_counts(who: Fighter, given: i64) -> Counts:
    """An initiative that is `given` stands for the roll, or for a fast weapon's 15."""
    grip = who.grip
    timing = grip.main.timing
    if timing == BOW:
        first = min(_rolled(who, given), _QUICKEST)
        shots = min((first + _BETWEEN_SHOTS - 1) // _BETWEEN_SHOTS, MOST_TURNS)
        return _told(who, LATER_SHOTS if shots > 1 else FIRST_SHOT, (first, shots, _BETWEEN_SHOTS))
    if timing == SPELL:
        return _told(who, SPELL_COUNT, (i64(who.decide(CASTING, int(_rolled(who, given)))), 1, 0))
    if timing == CROSSBOW:
        first = _rolled(who, given)
        is_quick = grip.main.rate.value > ONE_A_MELEE
        has_two = is_quick and first >= who.fight.rulings[TWO_ATTACKS_FROM]
        return _told(who, CROSSBOW_RATE, (first, 1 + i64(has_two), _gap_after(first)))
    return _in_close_combat(who, grip, given)


def _in_close_combat(who: Fighter, grip: Grip, given: i64) -> Counts:
    rulings, timing = who.fight.rulings, grip.main.timing
    if timing == FAST and given == TO_BE_ROLLED:
        first = max(_QUICKEST + min(who.character.initiative.value, i64(0)), i64(1))
        initiative = _rolled(who, given) if FAST_STILL_ROLLS in rulings else first
    else:
        first = initiative = _rolled(who, given)
    rule, gap = FAST_ATTACK if timing == FAST else ATTACK_COUNT, _gap_after(first)
    may_have_two = grip.off is not None or ONLY_TWO_SWORDS_STRIKE_TWICE not in rulings
    if initiative < rulings[TWO_ATTACKS_FROM] or not may_have_two:
        return _told(who, rule if grip.off is None else ONE_SWORD, (first, 1, 0))
    if timing == SLOW and SLOW_KEEPS_BOTH not in rulings:
        return _told(who, SLOW_ATTACK, (first - gap, 1, 0))
    if grip.off is not None:
        if PARRYING_IS_NO_CHOICE not in rulings and not who.decide(OFF_HAND, who):
            return _told(who, ONE_SWORD, (first - gap, 1, 0))
        rule, who.off_hand = TWO_SWORDS, IS_DUE
    if timing == SLOW:
        return _told(who, SLOW_ATTACK, (first - gap, 2, 0))
    return _told(who, rule, (first, 2, gap))


def _rolled(who: Fighter, given: i64) -> i64:
    if given != TO_BE_ROLLED:
        return given
    return max(total_of(who, INITIATIVE, INITIATIVE_ROLL, D20, who.character.initiative), i64(1))


def _gap_after(first: i64) -> i64:
    """There is no count below 1."""
    return min(_TO_THE_SECOND_ATTACK, first - 1)


def _told(who: Fighter, rule: Rule, counts: Counts) -> Counts:
    if who.fight.listening:
        first, turns, gap = counts
        listed = ", ".join([str(first - gap * turn) for turn in range(turns)])
        deed = f"has {'counts' if turns > 1 else 'count'} {listed}"
        who.report(rule, f"{deed}, with {who.grip.name}", deed)
    return counts
