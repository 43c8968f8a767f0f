"""Shields, and what breaks them."""

import pytest

from tests.support.termite import (
    BARE_HIT,
    MISS,
    Conflict,
    ann,
    cur,
)


def shielded(**lines):
    return cur(**{"shield": "Hide and wood", "skills": "Shield 3", "defence": 7} | lines)


def test_a_slung_shield_gives_one_and_only_a_buckler_is_dropped_for_free():
    fight = Conflict(shielded(), ann()).do("shield", "Cur", place="slung")
    assert (fight["Cur"]["defense"], fight.turn) == (8, "Ann")
    assert Conflict(shielded(shield="Buckler"), ann()).do("shield", "Cur", place="discarded").turn == "Cur"


@pytest.mark.parametrize(("face", "defence"), [(7, 10), (8, 7)])
def test_a_shield_takes_a_hit_and_may_be_repaired(face, defence):
    fight = Conflict(ann(), shielded()).do("orders", "Cur", shield="always").strike(BARE_HIT, 6)
    assert fight.values("Cur", "health", "defense") == (15, 7)
    assert (
        fight.do("end-fight").do("repair", "Cur", target=["Cur"], rolls={"Cur": {"test": [face]}})["Cur"]["defense"]
        == defence
    )


def test_hiding_behind_a_shield_from_an_area_effect():
    fight = Conflict(ann(), shielded())
    fight.do(
        "area",
        target=["Cur"],
        amount=9,
        success="halves",
        choices={"Cur": {"shield": True}},
        rolls={"Cur": {"avoid": [12]}},
    )
    assert (fight["Cur"]["health"], fight.skip().turn) == (11, "Ann")


@pytest.mark.parametrize(("mighty", "blows"), [(3, 1), (2, 4)])
def test_a_mighty_weapon_wears_a_shield_down(mighty, blows):
    fight, defences = Conflict(ann(weapons=f"Maul d6 (mighty {mighty})"), shielded()), []
    for _ in range(blows):
        defences.append(fight.strike(MISS).skip()["Cur"]["defense"])
    assert defences == [10] * (blows - 1) + [7]


def test_a_shield_comes_off_before_a_maul_is_taken_up_and_does_not_go_back_by_itself():
    kit = {"shield": "Iron", "skills": "Shield 5"}
    Conflict(ann(weapons="Club, Great maul", **kit), cur()).refuses(
        "Shift the shield", "ready", "Ann", weapon="Great maul"
    )
    fight = Conflict(ann(weapons="Great maul, Cudgel d6", **kit), cur()).do("ready", "Ann", weapon="Cudgel")
    assert fight["Ann"]["defense"] == 10 + 1


def test_a_mighty_hit_shatters_a_light_shield():
    fight = Conflict(ann(weapons="Maul d6 (mighty 2)"), cur(shield="Wicker", skills="Shield 2", defence=8))
    assert fight.strike(BARE_HIT, 3)["Cur"]["defense"] == 8
