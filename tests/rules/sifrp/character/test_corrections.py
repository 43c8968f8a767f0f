"""What the GM types, and what is left of it in the next fight."""

import pytest

from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import duel, has, swing


def health(fight):
    return fight["Ann"]["health"], fight["Ann"]["max_health"]


def test_health_above_its_maximum_holds_until_damage_takes_it():
    fight = duel().do("adjust", target="Ann", health=20)
    assert health(fight) == health(fight.do("heal", target=["Ann"], amount=2)) == (20, 6)
    assert health(fight.do("catch-breath", "Ann", dice=12)) == (20, 6)
    assert health(fight.do("damage", target=["Ann"], amount=5)) == (15, 6)


@pytest.mark.parametrize(("damage", "endurance", "expected"), [(8, 2, (4, 6)), (2, 2, (6, 6)), (8, 5, (4, 15))])
def test_a_new_endurance_caps_health_and_does_no_damage(damage, endurance, expected):
    fight = duel("Endurance 4").do("damage", target=["Ann"], amount=damage)
    assert health(fight.do("edit", "Ann", endurance=endurance)) == expected


def test_the_unhurt_stay_so_under_a_higher_maximum():
    assert health(duel().do("adjust", target="Ann", max_health=20)) == (20, 20)


def test_a_value_that_cannot_hold_is_refused():
    duel(wounds=1).refuses("Lower the wounds first", "edit", "Ann", endurance=1)
    duel().refuses("has no steed", "adjust", target="Ann", steed_health=5)


def test_a_new_maximum_raises_nobody_from_the_dead():
    fight = duel().do("hazard", target=["Ann"], certain_death=True)
    assert fight.do("adjust", target="Ann", max_health=9)["Ann"]["fate"] == "death"


def test_a_typed_zero_unhorses_as_damage_would():
    assert not duel(mount="Pony").do("adjust", target="Ann", health=0)["Ann"]["mounted"]
    fight = duel(mount="Pony").do("adjust", target="Ann", steed_health=0, rolls={"Ann": {"leap-clear": 5}})
    assert (has(fight, "Ann", "trapped"), fight["Ann"]["health"]) == (True, 6 - 3)


def test_a_weapon_added_in_mid_fight_reloads_nothing():
    fight = swing(duel(weapons="Light Crossbow"), 3).do("edit", "Ann", weapon_2="Mace").do("end-round")
    fight.refuses("reloaded first", "attack", "Ann", target="Cur")


def beaten(fate):
    fight = duel(others=[hero("Bo")]).do("adjust", target="Ann", health=0)
    rolls = {"Ann": {"hours": 5}} if fate == "unconscious" else None
    return fight.do("fate", "Cur", target="Ann", fate=fate, rolls=rolls)


@pytest.mark.parametrize("steps", [["end-fight", "new-fight"], ["pause-fight"]])
@pytest.mark.parametrize(
    ("fate", "lasts"), [("unconscious", True), ("ransom", True), ("black", True), ("spared", False), ("maimed", False)]
)
def test_only_some_fates_last_into_the_next_fight(fate, lasts, steps):
    fight = beaten(fate)
    for step in steps:
        fight.do(step)
    assert (fight["Ann"]["out"], fight["Ann"]["fate"]) == (lasts, fate * lasts)


def test_the_unconscious_wake_when_their_hours_have_passed():
    fight = beaten("unconscious").do("end-fight").do("new-fight")
    assert [fight.do("time-passes", hours=hours)["Ann"]["out"] for hours in (4, 1)] == [True, False]


@pytest.mark.parametrize(("step", "fields"), [("new-fight", {}), ("time-passes", {"hours": 1})])
def test_damage_from_set_up_clears(step, fields):
    fight = Fight(hero("Ann", mount="Pony"), foe("Cur")).do("adjust", target="Ann", health=0, steed_health=2)
    ann = fight.do(step, **fields)["Ann"]
    assert (ann["health"], ann["out"], ann["steed_health"]) == (6, False, 9)


@pytest.mark.parametrize(("harm", "word"), [("injuries", "Injured"), ("wounds", "Wounded"), ("fatigue", "Weary")])
def test_nobody_with_lasting_harm_is_unhurt(harm, word):
    assert Fight(hero("Ann", **{harm: 1}))["Ann"]["condition"] == word


def test_a_shield_added_in_mid_fight_goes_in_the_free_hand():
    assert duel(weapons="Longsword").do("edit", "Ann", weapon_2="Shield")["Ann"]["defense"] == 8
