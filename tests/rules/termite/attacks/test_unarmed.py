"""Unarmed attacks and grapples."""

import pytest

from tests.support.fights import hero
from tests.support.termite import (
    BARE_HIT,
    Conflict,
    ann,
    cur,
)


def wrestler(**lines):
    return ann(**{"weapons": "", "skills": "Wrestle 2", "attack": 8, "physical": 15} | lines)


def grappled(**lines):
    return Conflict(wrestler(**lines), cur(weapons=""), hero("Bo")).strike(BARE_HIT, type="grapple")


@pytest.mark.parametrize(
    ("kind", "health", "stun", "defence"),
    [("standard", 14, 2, 10), ("lethal", 12, 0, 10), ("power", 11, 0, 9), ("stunning", 15, 3, 10)],
)
def test_unarmed_attacks(kind, health, stun, defence):
    fight = Conflict(wrestler(), cur(weapons="")).strike(BARE_HIT, type=kind)
    assert (*fight.values("Cur", "health", "stun"), fight["Ann"]["defense"]) == (health, stun, defence)


def test_only_a_wrestler_has_the_choice_and_the_unarmed_suffer_against_weapons():
    fight = Conflict(wrestler(skills=""), cur())
    fight.refuses("Wrestle skill", "attack", "Ann", target="Cur", type="lethal")
    assert fight.needs("Cur") == 12


def test_a_sting_does_one_and_envenoms():
    fight = Conflict(ann(weapons="Stinger d6 (natural, sting)"), cur(weapons="", armour=2)).strike(BARE_HIT, 6)
    assert (fight["Cur"]["health"], "envenomed" in fight["Cur"]["tags"]) == (14, True)


def test_a_grapple_hampers_against_others_until_a_blow_breaks_it():
    fight = grappled()
    assert (fight["Cur"]["defense"], fight.needs("Cur", target="Bo"), fight.needs("Cur")) == (6, 6, 10)
    assert fight.strike(BARE_HIT, actor="Cur")["Cur"]["defense"] == 10


@pytest.mark.parametrize(("choice", "key", "value"), [("down", "prone", True), ("crush", "fatigue", 3)])
def test_working_a_grapple(choice, key, value):
    fight = grappled(qualities="Constrictor").skip(2)
    assert (
        fight.do("control", "Ann", choice=choice, rolls={"Ann": {"contest": [15]}, "Cur": {"contest": [11]}})["Cur"][
            key
        ]
        == value
    )


def test_the_immaterial_cannot_be_grappled():
    fight = Conflict(ann(weapons="", skills="Wrestle 1"), cur(qualities="Immaterial"))
    assert fight.strike(BARE_HIT, type="grapple")["Cur"]["tags"] == []


def test_a_stinger_is_part_of_its_owner():
    assert Conflict(ann(weapons="Stinger d6 (sting)"), cur()).strike(5, 6)["Cur"]["health"] == 14
