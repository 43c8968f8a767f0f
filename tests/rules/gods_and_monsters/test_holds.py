"""Grabs, holds and tying up."""

import pytest

from tests.support.fights import hero
from tests.support.gods_and_monsters import (
    ann,
    begin,
    bob,
    call,
    dice,
    harm,
    needs,
    orc,
    reaction,
    swing,
    warrior,
)


def grabbed(evasion=20, attacker=None, **lines):
    fight = begin(attacker or ann(), hero("Bo"), orc(**lines))
    return call(fight, "Ann", "Orc", 8, aim="immobilize", others={"Orc": {"evasion": evasion}})


def struggle(fight, holder, victim, **more):
    return fight.do("end-round", rolls=dice(Ann={"hold": holder}, Orc={"hold": victim} | more.pop("orc", {})), **more)


def contested(fight, ann, orc, **more):
    return fight.do("end-round", rolls=dice(Ann={"hold": ann}, Orc={"hold": orc}), **more)


def grab(fight, actor="Ann"):
    return call(fight, actor, "Orc", 1, aim="immobilize", others={"Orc": {"evasion": 20}})


@pytest.mark.parametrize(("size", "face", "held"), [("large", 8, False), ("large", 9, True), ("fine", 4, False)])
def test_a_larger_target_evades_a_grab_at_two_for_each_size(size, face, held):
    fight = grabbed(face, ann(size="small"), size=size)
    assert (fight["Orc"]["held"], harm(fight), fight["Ann"]["defense"]) == (held, (20, 0), -2)


@pytest.mark.parametrize("faces", [(4, 4), (5, 5)])
def test_a_drawn_hold_lets_neither_do_anything_though_the_victim_had_that_round(faces):
    fight = struggle(swing(grabbed(), "Orc", "Bo", 20), *faces)
    for name, target in (("Ann", "Orc"), ("Orc", "Ann")):
        fight.refuses("locked in a hold", "attack", name, target=target)
    fight.refuses("rolls 1d20 for “hold”", "end-round")


def test_the_larger_gets_four_for_each_size_in_the_hold():
    assert struggle(grabbed(size="tiny"), 12, 5)["Orc"]["pinned"]
    assert not struggle(grabbed(size="tiny"), 13, 5)["Orc"]["pinned"]


def test_whoever_breaks_the_hold_may_attack_at_once_at_six():
    fight = struggle(grabbed(), 5, 4, orc={"attack": 19, "damage": 3}, choices={"Orc": {"counter": True}})
    assert (fight["Orc"]["held"], harm(fight, "Ann")) == (False, (17, 0))  # 11 + 6, and her called shot's 2


def test_the_immobilized_are_at_six_worse_and_roll_no_more():
    fight = struggle(grabbed(evasion=20, reason=9, fortitude=9), 4, 10).do("end-round")
    assert (reaction(fight, "Orc", "fortitude"), reaction(fight, "Orc", "reason"), needs(fight, "Bo")) == (3, 9, 20)
    fight.refuses("immobilized limbs", "attack", "Orc", target="Ann")
    fight.refuses("must let go", "attack", "Ann", target="Bo")


def test_a_holder_who_uses_a_weapon_is_back_to_a_mere_hold():
    assert swing(struggle(grabbed(), 4, 5), "Ann", "Orc", 20, 1, weapon="Fist")["Orc"]["pinned"]
    fight = swing(struggle(grabbed(), 4, 5), "Ann", "Orc", 20, 1)
    assert (fight["Orc"]["pinned"], fight["Orc"]["held"]) == (False, True)


def test_an_ally_ties_up_the_immobilized_and_a_hold_ends_with_the_holder():
    fight = struggle(grabbed(), 4, 5).do("tie-up", "Bo")
    assert (fight["Orc"]["immobile"], fight["Orc"]["held"]) == (True, False)
    assert not grabbed().do("release", "Ann")["Orc"]["held"]
    assert not grabbed().do("remove", target="Ann")["Orc"]["held"]


def test_the_bound_are_as_hampered_as_the_immobilized_who_cannot_defend():
    fight = struggle(grabbed(fortitude=9), 4, 10)
    fight.refuses("cannot move", "defend", "Orc")
    assert reaction(fight.do("tie-up", "Bo"), "Orc", "fortitude") == 3


def test_two_who_grab_each_other_have_one_hold():
    assert struggle(call(grabbed(), "Orc", "Ann", 1, aim="immobilize"), 4, 5)["Orc"]["pinned"]


def test_a_second_grab_does_not_free_the_immobilized():
    fight = contested(grab(begin(ann(), bob(), orc())), 1, 20)
    fight.refuses("has hold of Orc", "called-shot", "Bob", target="Orc", aim="immobilize")


def test_the_immobilized_can_bite_at_minus_6():
    fight = contested(grab(begin(ann(), orc(weapons="Axe d8, Bite d4"))), 1, 20)
    assert needs(fight, "Orc", "Ann", weapon="Bite") == 11 - 6
    assert swing(fight, "Orc", "Ann", 5, 3, weapon="Bite")["Ann"]["survival"] == 17


def test_a_holder_has_2_less_defense_until_the_hold_is_decided():
    fight = contested(grab(begin(ann(), orc(), orc("Imp"))), 1, 1)
    assert needs(fight, "Imp", "Ann") == 13
    assert needs(contested(fight, 1, 20), "Imp", "Ann") == 11


def test_the_bound_do_not_struggle():
    fight = grab(begin(ann(), orc()).do("adjust", target="Orc", immobile=True))
    assert fight.do("end-round", rolls=dice(Ann={"hold": 1}))["Orc"]["pinned"]


def test_mojo_can_make_good_the_attack_that_follows_a_broken_hold():
    fight = begin(warrior(mojo=10), orc())
    call(fight, "Orc", "Ann", 1, aim="immobilize", others={"Ann": {"evasion": 20}})
    fight.do("adjust", target="Orc", defense=3 - 2)
    fight.live = True
    fight.do(
        "end-round", rolls=dice(Ann={"hold": 1, "attack": 20}, Orc={"hold": 20}), choices={"Ann": {"counter": True}}
    )
    assert [asked["purpose"] for asked in fight.json()["questions"]] == ["mojo"]


def test_a_grab_is_made_with_the_hands():
    assert needs(begin(ann(weapons="Mace (large)"), orc()), action="called-shot", aim="immobilize") == 11 - 3
