"""Covered, unaware, unseen and helpless targets."""

import pytest

from tests.support.gods_and_monsters import (
    ann,
    begin,
    call,
    gather,
    harm,
    needs,
    orc,
    swing,
    warrior,
)


def covering():
    return gather(ann(), orc(), orc("Imp")).do("take-aim", "Ann", target=["Orc", "Imp"]).do("start")


def covering_warrior():
    return gather(warrior(), orc(), orc("Imp")).do("take-aim", "Ann", target=["Orc"]).do("start")


def test_unseen_targets():
    assert needs(begin(ann(), orc()), unseen=True) == 8
    assert needs(begin(ann(weapons="Bow"), orc()).do("adjust", target="Orc", unseen=True)) == 5


def test_covering_gives_one_free_attack_at_four_and_one_more_damage():
    fight = swing(covering(), "Ann", "Orc", 15, 3)
    assert (harm(fight), needs(fight, target="Imp"), fight["Ann"]["acted"]) == ((16, 0), 11, False)


@pytest.mark.parametrize(("target", "coverer", "free"), [(4, 5, False), (4, 4, True), (5, 5, True), (5, 4, True)])
def test_a_covered_target_who_attacks_first_can_only_take_away_the_freeness(target, coverer, free):
    fight = swing(covering(), "Orc", "Ann", 20, others={"Orc": {"contest": target}, "Ann": {"contest": coverer}})
    assert (harm(swing(fight, "Ann", "Orc", 15, 3)), fight["Ann"]["acted"]) == ((16, 0), not free)


def test_someone_already_fighting_cannot_be_covered():
    swing(begin(ann(), orc()), "Orc", "Ann", 20).refuses("already fighting", "take-aim", "Ann", target="Orc")


def test_a_hand_weapon_covers_nobody_beyond_its_reach():
    fight = gather(ann(weapons="Long sword"), orc()).do("start", distance=90)
    fight.refuses("Orc is 90 yards away", "take-aim", "Ann", target="Orc")


@pytest.mark.parametrize(("weapon", "distance"), [("Long sword", 4), ("Spear", 6), ("Bow", 90)])
def test_a_weapon_covers_whoever_it_can_get_at(weapon, distance):
    fight = gather(ann(weapons=weapon), orc()).do("start", distance=distance)
    assert "Ann has Orc covered" in fight.do("take-aim", "Ann", target="Orc").log()


def test_only_the_largest_of_covered_unaware_and_immobile_counts():
    fight = covering().do("adjust", target="Orc", unaware=True, defense=5)
    assert (needs(fight), needs(fight.do("adjust", target="Orc", asleep=True))) == (10, 16)


def test_the_unaware_stay_so_for_the_round_in_which_they_are_attacked():
    fight = swing(begin(ann(), orc()).do("adjust", target="Orc", unaware=True), "Ann", "Orc", 20)
    assert (needs(fight), needs(fight.do("end-round"))) == (15, 11)


def test_the_unconscious_are_immobile_and_lose_their_agility():
    fight = begin(ann(), orc(agility=18, armor="Plate")).do("adjust", target="Orc", out=True)
    assert needs(fight, action="called-shot") == 11 + 10 - 3 - 7


def test_a_player_covers_only_those_known_to_be_unprepared():
    fight = begin(ann(), orc())
    fight.refuses("Only the Guide can rule", "take-aim", "Ann", by=fight.seat("Ann"), target="Orc")
    fight.do("adjust", target="Orc", surprised=True).do("take-aim", "Ann", by=fight.seat("Ann"), target="Orc")
    assert needs(fight) == 11 + 4 + 2


def test_a_hidden_coverer_or_attacker_gives_nothing_away():
    fight = begin(ann(weapons="Crossbow"), orc(), orc("Spy", hidden=True)).do("take-aim", "Spy", target="Ann")
    swing(fight.do("end-round"), "Spy", "Ann", 20, stay_hidden=True)
    assert harm(call(fight, "Ann", "Orc", 8, 2, by=fight.seat("Ann"))) == (18, 0)


def test_the_unconscious_can_be_attacked_plainly():
    assert needs(begin(ann(), orc()).do("adjust", target="Orc", out=True)) == 20


def test_attacking_someone_else_ends_the_covering():
    assert needs(swing(covering_warrior(), "Ann", "Imp", 20).do("end-round")) == 11 + 2


@pytest.mark.parametrize("alert", [lambda it: call(it, "Ann", "Orc", 20), lambda it: swing(it, "Orc", "Ann", 20)])
def test_the_unaware_notice_a_called_shot_or_their_own_attack(alert):
    fight = begin(ann(), orc()).do("adjust", target="Orc", unaware=True)
    assert needs(alert(fight).do("end-round")) == 11
