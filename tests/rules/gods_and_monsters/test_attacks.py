"""An ordinary attack."""

import pytest

from tests.support.gods_and_monsters import (
    ann,
    begin,
    needs,
    orc,
    swing,
    warrior,
)


def ready(fight):
    return [combatant["name"] for combatant in fight.public["combatants"] if combatant["ready"]]


@pytest.mark.parametrize(("face", "survival"), [(9, 17), (10, 20)])
def test_an_attack_hits_at_or_under_its_number(face, survival):
    fight = begin(ann(attack=1), orc(defense=3))
    assert swing(fight, "Ann", "Orc", face, 3 if face == 9 else None)["Orc"]["survival"] == survival


def test_a_natural_one_or_twenty_is_nothing_special():
    assert swing(begin(ann(), orc(defense=11)), "Ann", "Orc", 1)["Orc"]["survival"] == 20
    assert swing(begin(ann(attack=9), orc()), "Ann", "Orc", 20, 1)["Orc"]["survival"] == 19


def test_several_attacks_and_a_bite_in_place_of_two_claws():
    wolf = orc(attacks=2, weapons="Claws d4, Bite d8 (whole action)")
    fight = swing(begin(ann(), wolf), "Orc", "Ann", 20)
    fight.refuses("no attack left", "attack", "Orc", weapon="Bite")
    fight.refuses("already acted", "defend", "Orc")
    assert ready(swing(fight, "Orc", "Ann", 20)) == ["Ann"]
    assert ready(swing(fight.do("end-round"), "Orc", "Ann", 20, weapon="Bite")) == ["Ann"]


@pytest.mark.parametrize(("strength", "face", "dealt"), [(18, 3, 7), (3, 2, 1)])
def test_strength_adds_to_damage_which_is_at_least_one(strength, face, dealt):
    fight = begin(ann(strength=strength, weapons="Mace"), orc())
    assert swing(fight, "Ann", "Orc", 1, face)["Orc"]["survival"] == 20 - dealt


@pytest.mark.parametrize(
    ("sheet", "field", "needed"),
    [(ann, "unfamiliar", 7), (ann, "off_hand", 8), (warrior, "unfamiliar", 9), (warrior, "off_hand", 9)],
)
def test_unfamiliar_and_off_hand(sheet, field, needed):
    assert needs(begin(sheet(attack=0), orc()), **{field: True}) == needed
