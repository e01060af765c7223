"""Blood loss, and what stops it."""

from fractions import Fraction

import pytest

from rulewright.engine.answerers.enumerated import outcomes
from rulewright.engine.turns import Wish
from rulewright.testing import act, play
from tests.evasion.staging import (
    DAY,
    STEWARD,
    ailments,
    counts,
    covers,
    dummy,
    fate,
    hero,
    hurt,
    open_melee,
    points,
    refusal,
    stage,
    wait,
)

MEDIC = hero(first_aid=10, suture_kit=True)


def bleeder(damage=9, location="left leg", healers=(MEDIC,), **keys):
    """The first healer, and a friend of 24 hit points who is wounded in melee 1."""
    *_, patient, _ = everyone = stage([*healers, dummy(resistance=14)], dummy(name="Foe"), **keys)
    hurt(patient, damage, location)
    return everyone[0], patient


def after_each(patient, melees):
    found = []
    for _ in range(melees):
        wait(patient, 1)
        found.append(points(patient))
    return found


def fail_first_aid(healer, patient):
    for _ in range(2):
        act(healer, "first aid", patient, first_aid=[11])


@covers("core.blood-loss")
@pytest.mark.parametrize(("damage", "expected"), [(8, []), (9, ["left leg bleeding"])])
def test_a_location_bleeds_below_0(damage, expected):
    assert ailments(bleeder(damage)[1]) == expected


@covers("core.blood-loss-rate")
def test_a_point_goes_at_the_end_of_every_third_melee_whatever_hits_it_meanwhile():
    who, foe = stage(dummy(name="Idle"), dummy())
    hurt(foe, 9, "left leg")
    found = []
    for melee in range(1, 8):
        play(who, melee, initiative=[1, 1])
        hurt(foe, int(melee == 2), "left leg")
        found.append(points(foe))
    assert found == [15, 14, 14, 13, 13, 13, 12]
    assert points(foe, "left leg") == -2


def test_by_a_ruling_the_first_point_comes_sooner():
    _, patient = bleeder(**{"bleed-timing": "counting-this-melee"})
    assert after_each(patient, 6) == [15, 15, 14, 14, 14, 13]


@pytest.mark.parametrize(
    ("rulings", "expected"),
    [({}, [8, 8, 7, 6, 6, 5]), ({"bleed-stacking": "one-clock"}, [8, 8, 7, 7, 7, 6])],
)
def test_each_location_has_its_own_clock(rulings, expected):
    _, patient = bleeder(**rulings)
    wait(patient, 1)
    hurt(patient, 7, "off arm")
    assert after_each(patient, 6) == expected


def test_by_a_ruling_blood_is_a_pool_of_its_own():
    _, patient = bleeder(**{"blood-point": "own-pool"})
    wait(patient, 1 + 3 * 25, resistance=[13])
    assert (points(patient), points(patient, "blood"), fate(patient)) == (15, -1, "down")


@covers("core.blood-loss-below-zero", "core.blood-loss-check")
@pytest.mark.parametrize(
    ("rulings", "roll", "expected"),
    [({}, 13, "down"), ({}, 14, "dead"), ({"check-comparison": "under"}, 13, "dead")],
)
def test_the_texts_example_of_resistance_14_at_minus_1(rulings, roll, expected):
    _, patient = bleeder(24, **rulings)
    wait(patient, 4, resistance=[roll])
    assert (points(patient), fate(patient)) == (-1, expected)


@pytest.mark.parametrize(
    ("rulings", "rolls"),
    [({}, [13, 12, 12]), ({"check-count": "all-again"}, [13, 12, 12, 11, 11, 12])],
)
def test_each_further_point_is_a_harder_check(rulings, rolls):
    _, patient = bleeder(24, **rulings)
    wait(patient, 100, resistance=rolls)
    assert (points(patient), fate(patient)) == (-3, "dead")


@covers("condition.coma")
def test_by_a_ruling_the_first_failure_is_a_coma():
    _, patient = bleeder(24, **{"check-failure": "coma"})
    wait(patient, 4, resistance=[18])
    assert (fate(patient), "coma" in ailments(patient)) == ("down", True)
    wait(patient, 6, resistance=[3, 18])
    assert fate(patient) == "dead"


@covers("core.death-by-damage")
def test_any_damage_kills_one_who_has_bled_below_0_even_after_some_healing():
    _, patient = bleeder(24)
    wait(patient, 7, resistance=[3, 3])
    STEWARD.heal(patient, "hit points", -1)
    STEWARD.settle(patient)
    assert fate(patient) == "down"
    hurt(patient, 1)
    assert fate(patient) == "dead"


@covers("action.first-aid")
@pytest.mark.parametrize(("roll", "left"), [(10, 15), (11, 12)])
def test_first_aid_stops_the_bleeding(roll, left):
    healer, patient = bleeder()
    act(healer, "first aid", patient, first_aid=[roll])
    wait(patient, 10)
    assert points(patient) == left


def test_first_aid_takes_the_place_of_a_melees_attacks():
    healer, patient = bleeder()
    open_melee(healer, 13, 1, 1)
    play(healer, 1, turn=["first aid Dummy left leg"], first_aid=[18])
    assert counts(healer) == []
    act(healer, "attack", healer.fight.combatants[-1], to_hit=[1])
    assert refusal(healer, "first aid", patient, "left leg") == "action.first-aid"


@covers("action.first-aid-limit")
def test_first_aid_is_tried_twice_on_a_location_until_that_heals():
    healer, patient = bleeder(healers=[MEDIC, MEDIC | {"name": "Other"}])
    fail_first_aid(healer, patient)
    other = healer.fight.combatants[1]
    assert refusal(other, "first aid", patient, "left leg") == "action.first-aid-limit"
    STEWARD.heal(patient, "left leg", 0)
    STEWARD.settle(patient)
    hurt(patient, 1, "left leg")
    fail_first_aid(healer, patient)


def test_by_a_ruling_each_healer_has_two_tries():
    healers = [MEDIC, MEDIC | {"name": "Other"}]
    healer, patient = bleeder(healers=healers, **{"first-aid-limit": "per-healer"})
    fail_first_aid(healer, patient)
    assert refusal(healer, "first aid", patient, "left leg") == "action.first-aid-limit"
    fail_first_aid(healer.fight.combatants[1], patient)


@covers("action.first-aid-sutures")
def test_without_sutures_only_a_tourniquet_is_left():
    healer, patient = bleeder(healers=[hero()])
    assert refusal(healer, "first aid", patient, "left leg") == "action.first-aid-sutures"
    act(healer, "tourniquet", patient, tourniquet=[32])
    assert ailments(patient) == ["left leg tied"]
    healer, patient = bleeder(healers=[hero()], **{"sutures-always": "slows"})
    act(healer, "first aid", patient, first_aid=[8])
    assert ailments(patient) == ["left leg tied"]


@pytest.mark.parametrize(
    ("rulings", "state"), [({}, "bleeding"), ({"wounds-reopen": "never"}, "sutured")]
)
def test_a_hit_reopens_sutures(rulings, state):
    healer, patient = bleeder(**rulings)
    act(healer, "first aid", patient, first_aid=[3])
    hurt(patient, 1, "left leg")
    assert ailments(patient) == [f"left leg {state}"]


@covers("action.tourniquet", "action.tourniquet-chance")
@pytest.mark.parametrize(("roll", "state"), [(40, "tied"), (41, "bleeding")])
def test_a_tourniquet_has_one_try_after_first_aid_has_failed(roll, state):
    healer, patient = bleeder()
    assert refusal(healer, "tourniquet", patient, "left leg") == "action.tourniquet"
    fail_first_aid(healer, patient)
    act(healer, "tourniquet", patient, tourniquet=[roll])
    assert ailments(patient) == [f"left leg {state}"]
    assert refusal(healer, "tourniquet", patient, "left leg") == "action.tourniquet"


def test_only_by_a_ruling_does_a_tourniquet_go_on_a_torso_or_get_another_try():
    healer, patient = bleeder(13, "torso", [hero()])
    assert refusal(healer, "tourniquet", patient, "torso") == "action.tourniquet"
    healer, patient = bleeder(13, "torso", [hero()], **{"tourniquet-limits": "anywhere"})
    for roll in (100, 1):
        act(healer, "tourniquet", patient, tourniquet=[roll])
    assert ailments(patient) == ["torso tied"]


def test_by_a_ruling_first_aid_is_a_percentage():
    medic = MEDIC | {"first_aid": 30}
    healer, patient = bleeder(healers=[medic], **{"tourniquet-chance": "percentage"})
    for _ in range(2):
        act(healer, "first aid", patient, first_aid=[31])
    act(healer, "tourniquet", patient, tourniquet=[100])
    assert ailments(patient) == ["left leg tied"]


@covers("action.tourniquet-effect")
@pytest.mark.parametrize(
    ("rulings", "melees", "lost"),
    [({}, 180, 1), ({"melees-a-minute": 10}, 300, 1), ({"tourniquet-effect": "stops"}, 180, 0)],
)
def test_a_tourniquet_slows_the_loss_to_a_point_in_30_minutes(rulings, melees, lost):
    healer, patient = bleeder(healers=[hero()], **rulings)
    wait(patient, 2)
    act(healer, "tourniquet", patient, tourniquet=[1])
    wait(patient, melees)
    assert points(patient) == 15
    wait(patient, 1 + 2 * melees)
    assert points(patient) == 15 - 3 * lost


@covers("condition.reattached-limb")
@pytest.mark.parametrize(("rulings", "days"), [({}, 20), ({"limb-recovery": "flat"}, 30)])
def test_a_reattached_limb_is_useless_for_30_days_less_health(rulings, days):
    healer, patient = bleeder(16, **rulings)
    assert refusal(healer, "reattach", patient, "left leg") == "condition.reattached-limb"
    healer.fight.winner = healer.side
    act(healer, "reattach", patient)
    STEWARD.heal(patient, "hit points", 24)
    STEWARD.settle(patient)
    wait(patient, days * DAY - 1)
    assert (ailments(patient), bool(patient.unable_to_move)) == (["left leg reattached"], True)
    wait(patient, 1)
    assert (ailments(patient), patient.unable_to_move) == ([], None)


def test_a_tactic_tends_a_friend_only_with_no_foe_next_to_it():
    wounded = dummy(at=[0, 1], lost={"hit points": 9, "left leg": 9})
    healer, patient, _ = stage([MEDIC | {"at": [0, 0]}, wounded], dummy(name="Foe", at=[20, 0]))
    play(healer, 3, initiative=[13, 1, 1] * 3, first_aid=[18, 18], tourniquet=[1])
    assert ailments(patient) == ["left leg tied"]
    healer, _ = bleeder()
    play(healer, 1, initiative=[5, 1, 1], to_hit=[1])


# The check figures


@pytest.mark.parametrize(
    ("melees", "chance"), [(4, Fraction(181, 216)), (10, Fraction(4525, 11664))]
)
def test_the_chance_to_live_through_one_check_and_through_three(melees, chance):
    _, patient = bleeder(24)

    def lives():
        STEWARD.pass_time(patient.fight, melees)
        return fate(patient) != "dead"

    assert outcomes(patient.fight, lives).chance(bool) == chance


def test_the_chances_of_two_tries_at_first_aid_and_a_tourniquet():
    healer, patient = bleeder()

    def treated():
        for verb in ("first aid", "first aid", "tourniquet"):
            proposal = STEWARD.propose(healer, Wish(verb, patient.id))
            if proposal.refusal is None:
                STEWARD.perform(healer, proposal.answer)
        return ailments(patient)[0].split()[-1]

    expected = {"sutured": Fraction(3, 4), "tied": Fraction(1, 10), "bleeding": Fraction(3, 20)}
    assert outcomes(healer.fight, treated).chances == expected
