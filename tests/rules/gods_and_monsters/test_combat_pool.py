"""A warrior's combat pool."""

import pytest

from tests.support.gods_and_monsters import (
    ann,
    begin,
    dice,
    gather,
    harm,
    needs,
    orc,
    swing,
    warrior,
)


def covering_warrior():
    return gather(warrior(), orc(), orc("Imp")).do("take-aim", "Ann", target=["Orc"]).do("start")


def test_the_pool_trades_attack_for_one_round():
    fight = begin(warrior(level=4), orc()).do("pool", "Ann", damage=2, defense=1, movement=1)
    assert (needs(fight), needs(fight, "Orc", "Ann"), fight["Ann"]["movement"]) == (11, 10, 11)
    swing(fight, "Ann", "Orc", 11, 3).refuses("set before acting", "pool", "Ann")
    assert (harm(fight), needs(fight.do("end-round"))) == ((15, 0), 15)


def test_the_pool_holds_twice_the_level_and_no_more_than_the_attack_bonus():
    begin(warrior(attack=9), orc()).refuses("pool holds 4", "pool", "Ann", damage=5)
    begin(warrior(), orc()).refuses("takes 3 of attack bonus, and Ann has 2", "pool", "Ann", damage=3)
    begin(ann(), orc()).refuses("Only a warrior", "pool", "Ann")


def test_an_unaware_foe_pays_for_an_extra_attack_on_them_alone():
    fight = begin(warrior(), orc(), orc("Imp")).do("adjust", target="Orc", unaware=True).do("pool", "Ann", attacks=1)
    fight.refuses("a bonus that this attack does not have", "attack", "Ann", target="Imp")
    assert harm(swing(swing(fight, "Ann", "Orc", 13, 2), "Ann", "Orc", 13, 2)) == (16, 0)


def test_points_carry_between_rounds_and_lapse_with_the_fight():
    fight = begin(warrior(), orc()).do("pool", "Ann", save=2).do("end-round").do("end-round")
    assert needs(fight.do("pool", "Ann", damage=3)) == 12
    fight.do("end-round").do("pool", "Ann", save=2).do("end-round").do("end-fight").do("start")
    assert needs(fight.do("pool", "Ann", damage=2)) == 11


@pytest.mark.parametrize(("points", "die"), [(1, "d4"), (3, "d8"), (6, "d12")])
def test_unarmed_damage_points_raise_the_die(points, die):
    fight = begin(warrior(level=6, weapons="Fist"), orc()).do("pool", "Ann", damage=points)
    assert fight.preview("attack", "Ann").note.items[0].values["dice"] == die


def test_pool_points_help_a_quickdraw_and_shaking_off_surprise():
    fight = begin(warrior(weapons="Club, Mace", evasion=4, fortitude=4, willpower=4), orc())
    fight.do("pool", "Ann", quickdraw=1, shake_off=1)
    assert harm(swing(fight, "Ann", "Orc", 1, 2, weapon="Mace", others={"Ann": {"quickdraw": 5}})) == (18, 0)
    fight.do("adjust", target="Ann", surprised=True).do("end-round", rolls=dice(Ann={"shake_off": 5}))
    assert not fight["Ann"]["surprised"]


def test_a_bonus_against_one_foe_buys_no_defense_and_spent_movement_is_not_refunded():
    fight = begin(warrior(level=4), orc()).do("adjust", target="Orc", asleep=True)
    fight.refuses("takes 8 of attack bonus, and Ann has 4", "pool", "Ann", defense=8)
    fight.do("pool", "Ann", movement=4).do("move", "Ann", distance=14).refuses("set before acting", "pool", "Ann")


def test_the_pool_is_fixed_by_a_free_attack_and_covering_buys_no_other():
    covering_warrior().refuses("takes 4 of attack bonus", "pool", "Ann", attacks=1)
    swing(covering_warrior().do("pool", "Ann", damage=4), "Ann", "Orc", 20).refuses(
        "before acting", "pool", "Ann", defense=2
    )


def test_the_extra_attack_on_the_unaware_needs_reach():
    fight = begin(warrior(weapons="Bow"), orc()).do("adjust", target="Orc", unaware=True).do("pool", "Ann", attacks=1)
    swing(fight, "Ann", "Orc", 20, distance=20).refuses("combat reach", "attack", "Ann", target="Orc", distance=20)
    assert swing(fight, "Ann", "Orc", 1, 2, distance=3)["Orc"]["survival"] == 18
