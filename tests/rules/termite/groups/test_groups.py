"""Groups and their Vanguards."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.fights import hero
from tests.support.termite import (
    MISS,
    RATS,
    Conflict,
    ann,
    cur,
    gang,
)


def passed(health, **rolls):
    return (
        gang()
        .do("adjust", target="Cur", health=health)
        .strike(14, 6, choices={"Cur": {"pass": True}}, rolls={"Cur": rolls})
    )


def grouped(**lines):
    fight = Conflict(ann(), cur(), cur("Rat", **lines))
    return fight.do("form-group", target=["Cur", "Rat"], vanguard="Cur", leader="Cur", trained=True)


@pytest.mark.parametrize(
    ("trained", "bonus", "damage", "initiative"), [(True, 8, "1d6+1", 503), (False, 4, "1d6", 499)]
)
def test_group_bonuses(trained, bonus, damage, initiative):
    fight = gang(trained=trained)
    assert (
        fight.needs("Cur"),
        fight.note("attack", "Cur", target="Ann"),
        *fight.values("Cur", "defense", "initiative"),
    ) == (10 + bonus, damage, 10 + bonus, initiative)


def test_members_take_no_turns_and_a_leader_has_a_limit():
    assert gang().skip(2).round == 2
    Conflict(ann(), cur(presence=4), cur("Rat", count=4)).refuses(
        "at most 4", "form-group", target=["Cur", *RATS], leader="Cur"
    )


@pytest.mark.parametrize(("whole", "health"), [(True, 15 - 2), (False, 15 - 6)])
def test_damage_between_groups(whole, health):
    fight = gang(hero("Bo")).do("form-group", target=["Ann", "Bo"], vanguard="Ann", whole=whole)
    assert fight.strike(15, 6)["Cur"]["health"] == health


@pytest.mark.parametrize(
    ("health", "rolls", "lost"), [(6, {}, 1), (5, {"morale": [10]}, 2), (1, {"morale": [11], "command": [10]}, 2)]
)
def test_passing_a_hit_on(health, rolls, lost):
    fight = passed(health, **rolls)
    assert (sum(fight[rat]["out"] for rat in RATS), *fight.values("Cur", "health", "defense")) == (
        lost,
        health,
        14 - lost,
    )


@pytest.mark.parametrize(("face", "health"), [(10, 6), (7, 11), (11, 5), (4, 15)])
def test_a_rout_and_how_hurt_each_member_is(face, health):
    fight = passed(5, morale=[11], command=[11])
    assert all(fight[name]["out"] for name in ("Cur", *RATS))
    assert fight.do("aftermath", target=["Rat 1"], rolls={"Rat 1": {"aftermath": [face]}})["Rat 1"]["health"] == health


def test_a_groups_initiative_falls_with_its_numbers():
    assert gang(trained=True).do("remove", target=RATS[:3])["Cur"]["initiative"] == 499 + 1


def test_a_member_is_stunned_as_the_vanguard_was_and_rolls_with_their_own_weapon():
    fight = grouped(skills="Cudgel 5").do("damage", target=["Cur"], amount=15, kind="stun")
    assert fight.do("aftermath", target=["Rat"], rolls={"Rat": {"aftermath": [15]}}).values(
        "Rat", "stun", "health"
    ) == (14, 15)


def test_a_vanguard_can_pass_on_any_damage():
    fight = grouped().do(
        "damage", target=["Cur"], amount=12, choices={"Cur": {"pass": True}}, rolls={"Cur": {"morale": [2]}}
    )
    assert (fight["Cur"]["health"], fight["Rat"]["out"]) == (15, True)


def test_a_groups_initiative_goes_with_it():
    fight = grouped()
    assert (fight["Cur"]["initiative"], fight.do("disband", target=["Cur"])["Cur"]["initiative"]) == (500, 499)


def test_a_hidden_group_appears_with_its_vanguard():
    fight = Conflict(cur(hidden=True), cur("Rat", hidden=True), ann()).do("form-group", target=["Cur", "Rat"])
    assert fight.strike(MISS, actor="Cur").names(PUBLIC) == ["Cur", "Rat", "Ann"]


def test_a_group_formed_before_the_fight_gains_its_initiative_once():
    fight = Conflict(cur(), cur("Rat"), ann(), start=False).do("adjust", target="Cur", initiative=20)
    assert fight.do("form-group", target=["Cur", "Rat"], trained=True).begin()["Cur"]["initiative"] == 501
