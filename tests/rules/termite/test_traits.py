"""A trait or a penalty holds on every path."""

import pytest

from tests.support.termite import BARE_HIT, MISS, Conflict, ann, cur

SHIELDED = {"shield": "Iron", "skills": "Shield 5"}


def test_a_guard_with_a_shield_is_no_use_against_an_unseen_shot():
    fight = Conflict(cur(**SHIELDED), ann(weapons="Sling")).do("guard", "Cur", dice=[15])
    assert (fight.needs(), fight.needs(behind=True)) == (10 - 5 - 4, 10 + 4)


def test_nobody_guards_early_against_a_shot_from_hiding():
    fight = Conflict(ann(weapons="Sling", hidden=True), cur()).do("orders", "Cur", guard="always")
    assert fight.strike(MISS).turn == "Cur"


def test_an_early_guard_dodges_an_arrow_that_it_could_not_parry():
    fight = Conflict(ann(weapons="Bow"), cur(weapons="Staff", skills="Parry 3")).do("orders", "Cur", guard="always")
    assert "needs 7 or less" in fight.strike(MISS, rolls={"Cur": {"guard": [10]}}).log()  # the staff's 2, and 1 success


def test_a_shot_from_a_hidden_wait_gets_past_the_shield():
    fight = Conflict(ann(weapons="Sling", hidden=True), cur(**SHIELDED)).do("wait", "Ann", target="Cur", trigger="move")
    assert "against 10" in fight.do("move", "Cur", rolls={"Ann": {"reaction": [5], "attack": MISS}}).log()


def test_the_off_hand_brings_its_own_traits():
    assert Conflict(ann(off_hand="Flail d8 (mighty 2)"), cur()).strike(13)["Cur"]["health"] == 13
    assert Conflict(ann(off_hand="Hook d4 (unbalanced, defence 2)"), cur()).strike(MISS)["Ann"]["defense"] == 10
    assert Conflict(ann(off_hand="Sap d8 (crushing)"), cur()).strike(8, 3, aim="head")["Cur"]["stun"] == 3


def test_the_immaterial_cannot_be_grappled():
    fight = Conflict(ann(weapons="", skills="Wrestle 1"), cur(qualities="Immaterial"))
    assert fight.strike(BARE_HIT, type="grapple")["Cur"]["tags"] == []


def test_an_archers_ammunition_is_no_stock_of_spears():
    fight = Conflict(ann(weapons="Spear, Bow", ammunition=9), cur()).strike(MISS, throw=True)
    assert fight.values("Ann", "in_hand", "ammunition") == ("Unarmed", 9)


@pytest.mark.parametrize(
    ("field", "needs"), [({"light": "near darkness"}, 10 + 4), ({"footing": "very poor footing"}, 10 - 6)]
)
def test_in_an_ambush_light_hampers_the_watcher_and_footing_the_ambusher(field, needs):
    fight = Conflict(start=False, die=lambda sides: 19).do("battlefield", **field)
    assert f"needs {needs} or less" in fight.do("start", ambush=["Ann"], rolls={"Ann": {"initiative": [1]}}).log()
