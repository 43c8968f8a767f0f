"""Shots and thrown weapons."""

import pytest

from rules.games import GAMES
from tests.support.fights import Entrant
from tests.support.termite import (
    MISS,
    SHIELDED,
    Conflict,
    ann,
    archer,
    cur,
)


def bowman():
    return Conflict(ann(weapons="Bow", skills="Bow 1"), cur()).do("aim", "Ann", target="Cur").skip()


@pytest.mark.parametrize(
    ("distance", "needs", "damage"),
    [(9, 15, "1d8+2"), (10, 14, "1d8+2"), (49, 11, "1d8+2"), (50, 10, "1d8+1"), (100, 5, "1d8")],
)
def test_range_increments(distance, needs, damage):
    fight = Conflict(archer(), cur())
    assert (fight.needs(distance=distance), fight.note("attack", "Ann", target="Cur", distance=distance)) == (
        needs,
        damage,
    )


def test_aiming_stops_at_accuracy_and_is_lost_with_the_target():
    fight = Conflict(archer(), cur())
    assert [fight.do("aim", "Ann", target="Cur").skip().needs() for _ in range(4)] == [16, 17, 18, 18]
    assert fight.do("hide", target=["Cur"]).do("reveal", target=["Cur"]).needs() == 15


@pytest.mark.parametrize(
    ("weapon", "behind", "needs"), [("Bow", False, 12), ("Javelin", False, 10), ("Javelin", True, 19)]
)
def test_what_can_be_parried_or_blocked(weapon, behind, needs):
    target = cur(weapons="Bronze sword", shield="Hide and wood", skills="Parry 2, Shield 3")
    assert Conflict(archer(weapon), target).needs(behind=behind) == needs


@pytest.mark.parametrize(
    ("fields", "needs"), [({"light": "brilliance"}, 17), ({"light": "poor light"}, 14), ({"weather": "dust storm"}, 12)]
)
def test_difficult_shots(fields, needs):
    assert Conflict(archer(), cur()).do("battlefield", **fields).needs() == needs


def test_fast_and_large_targets_and_stance_out_of_range():
    assert Conflict(archer(), cur(size=2)).do("position", "Cur", galloping=True).needs() == 14
    assert Conflict(archer(qualities="Warrior", level=2), cur()).do("stance", "Ann", attack=2).needs(distance=5) == 15


def test_stringing_and_reloading():
    fight = Conflict(archer("Bow (unstrung)", skills=""), cur())
    fight.refuses("strung first", "attack", "Ann", target="Cur")
    fight.do("string", "Ann", rolls={"Ann": {"test": [10]}}).skip().refuses("reloaded", "attack", "Ann", target="Cur")
    fight.do("reload", "Ann").skip().strike(MISS).skip().refuses("reloaded", "attack", "Ann", target="Cur")


def test_ammunition_runs_out_and_some_is_found():
    fight = Conflict(archer(ammunition=3), cur(), ammunition=True)
    for _ in range(3):
        fight.strike(MISS).skip()
    fight.refuses("nothing left", "attack", "Ann", target="Cur")
    assert fight.do("end-fight").do("search", "Ann", rolls={"Ann": {"test": [10]}})["Ann"]["ammunition"] == 2


def test_a_shot_from_a_hidden_wait_gets_past_the_shield():
    fight = Conflict(ann(weapons="Sling", hidden=True), cur(**SHIELDED)).do("wait", "Ann", target="Cur", trigger="move")
    assert "against 10" in fight.do("move", "Cur", rolls={"Ann": {"reaction": [5], "attack": MISS}}).log()


def test_an_archers_ammunition_is_no_stock_of_spears():
    fight = Conflict(ann(weapons="Spear, Bow", ammunition=9), cur()).strike(MISS, throw=True)
    assert fight.values("Ann", "in_hand", "ammunition") == ("Unarmed", 9)


def test_a_javelin_leaves_the_hand_of_someone_made_with_the_form():
    game = GAMES["termite"]
    sheet = game.write_sheet(
        {it.name: it.default for it in game.sheet_fields(None)} | {"name": "Ann", "weapons": "Javelin"}
    )
    assert Conflict(Entrant(sheet, "heroes"), cur()).strike(MISS, distance=4)["Ann"]["in_hand"] == "Unarmed"


def test_a_spear_can_be_thrown_and_a_javelin_kept():
    fight = Conflict(ann(weapons="Spear"), cur())
    assert fight.needs(throw=True, distance=8) == 10 - 2
    assert fight.strike(MISS, throw=True, distance=8)["Ann"]["in_hand"] == "Unarmed"
    assert Conflict(ann(weapons="Javelin"), cur()).strike(MISS, throw=False)["Ann"]["in_hand"] == "Javelin"


def test_aim_outlasts_a_step_but_not_a_shot_from_a_wait():
    assert bowman().do("move", "Ann", distance=1).needs() == 12
    fight = bowman().do("wait", "Ann", target="Cur", trigger="other")
    assert fight.do("trigger", target="Ann", rolls={"Ann": {"reaction": [5], "attack": MISS}}).skip().needs() == 11


def test_a_shield_does_not_stop_a_shooter_who_stays_hidden():
    fight = Conflict(ann(weapons="Sling", hidden=True), cur(shield="Iron", skills="Shield 5"))
    assert fight.needs(stay_hidden=True) == 10
    assert fight.strike(10, 1, stay_hidden=True)["Cur"]["health"] < 15


def test_each_shot_of_a_split_attack_must_be_loaded():
    assert Conflict(ann(weapons="Bow"), cur()).strike(MISS, target_2="Cur").log().count("Ann attacks") == 1


def test_a_thrown_weapon_leaves_the_hand():
    fight = Conflict(ann(weapons="Javelin, Javelin", skills="Thrown 1"), cur())
    assert [fight.strike(MISS).skip()["Ann"]["in_hand"] for _ in range(2)] == ["Javelin 2", "Unarmed"]
