"""Blows in melee, and their damage."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.termite import (
    BARE_HIT,
    MISS,
    Conflict,
    ann,
    archer,
    cur,
)


def test_damage_is_weapon_bonus_and_extra_successes_less_armour():
    assert Conflict(ann(weapons="Bronze sword", physical=15), cur(armour="Leather")).strike(4, 3)["Cur"][
        "health"
    ] == 15 - (3 + 1 + 3 + 2 - 2)


def test_a_split_attack_shares_attack_and_skill():
    fight = Conflict(ann(attack=14, skills="Cudgel 2"), cur(), cur("Rat"))
    fight.refuses("at least 1", "attack", "Ann", target="Cur", target_2="Rat", share_2=16)
    fight.strike([11, 6], 4, target_2="Rat", share_2=6)
    assert (fight["Cur"]["health"], fight["Rat"]["health"]) == (15, 11)


def test_a_monster_attacks_twice_in_full():
    fight = Conflict(ann(attacks=2), cur()).strike(MISS)
    assert (fight.turn, fight.needs(), fight.strike(MISS).turn) == ("Ann", 12, "Cur")


def test_two_weapons():
    fight = Conflict(ann(off_hand="Spear", skills="Parry 1"), cur())
    assert (fight.needs(), fight["Ann"]["defense"], fight.note("attack", "Ann", target="Cur")) == (12, 12, "1d6+5")


@pytest.mark.parametrize(
    ("lines", "defence"),
    [
        ({"weapons": "Spear"}, 13),
        ({"weapons": "Bronze sword", "skills": "Parry 3"}, 12),
        ({"weapons": "Bronze sword", "skills": "Parry 1"}, 11),
        ({"shield": "Iron", "skills": "Shield 3"}, 13),
        ({"shield": "Wicker", "skills": "Shield 3"}, 12),
        ({"shield": "Iron", "skills": "Shield 5", "weapons": "Pike"}, 13),
        ({"qualities": "Warrior", "level": 3}, 13),
    ],
)
def test_defence(lines, defence):
    assert Conflict(ann(**lines), cur())["Ann"]["defense"] == defence


def test_repeated_attacks_build_up_within_a_round():
    fight = Conflict(cur(attacks=2), cur("Rat"), ann()).strike(MISS, actor="Cur").strike(MISS, actor="Cur")
    assert (fight.needs("Rat"), fight.skip(2).needs("Cur")) == (15, 10)
    assert fight.do("adjust", target="Ann", immobile=True)["Ann"]["defense"] == 0


@pytest.mark.parametrize(
    ("fields", "needs"),
    [
        ({"aim": "weapon arm"}, 9),
        ({"aim": "leg"}, 8),
        ({"aim": "head"}, 6),
        ({"aim": "face"}, 4),
        ({"aim": "finger"}, 2),
        ({"pace": 1}, 9),
        ({"pace": 3}, 4),
    ],
)
def test_hit_locations(fields, needs):
    assert Conflict().needs(**fields) == needs


def test_a_critical_disables_the_part_aimed_at():
    assert Conflict().strike(1, 1, aim="leg").values("Cur", "wounds", "range") == (1, 5)
    assert Conflict().strike(1, 1, aim="weapon arm")["Cur"]["in_hand"] == "Unarmed"


def test_knockouts():
    assert Conflict(ann(weapons="Club"), cur()).strike(6, 3, aim="head").values("Cur", "health", "stun") == (10, 5)
    assert Conflict().strike(2, 5, aim="head", flat=True).values("Cur", "health", "stun") == (15, 5)
    assert Conflict().strike(3, 5, aim="head", flat=True).values("Cur", "health", "stun") == (10, 0)


@pytest.mark.parametrize(("face", "in_hand"), [(9, "Unarmed"), (10, "Cudgel")])
def test_a_disarm_counts_skill_and_hands(face, in_hand):
    fight = Conflict(ann(weapons="Cudgel d6 (two-handed)"), cur(skills="Cudgel 3"))
    assert fight.strike(face, action="disarm")["Cur"]["in_hand"] == in_hand


def test_a_hidden_attacker_leaves_no_trace():
    fight = Conflict(cur("Zed", hidden=True), ann(), cur()).strike(BARE_HIT, 3, actor="Zed", stay_hidden=True)
    assert ("Zed" in fight.log(PUBLIC), fight["Ann"]["health"], fight.skip().needs("Cur")) == (False, 12, 10)


def test_mounts_and_vehicles():
    fight = Conflict(
        ann(weapons="Spear", skills="Spear 4, Riding 1", mount="Krakath (Agility 12, Movement 6, Physical 20)"), cur()
    )
    assert (fight.needs(), fight.note("attack", "Ann", target="Cur"), fight["Ann"]["range"]) == (11, "1d6+7", 18)
    assert fight.needs("Cur") == 10 - 3 - 1 - 1  # the spear's Defence and length, and the height
    assert Conflict(ann(skills="Cudgel 4"), cur()).do("position", "Ann", driving=2).needs() == 12


def test_a_blow_needs_reach_and_a_weapon_in_hand():
    fight = Conflict(archer("Bow, Club"), cur())
    fight.refuses("not in hand", "attack", "Ann", target="Cur", weapon="Club")
    fight.strike(MISS, distance=7).refuses("7 Legats away", "attack", "Cur", target="Ann")
    assert fight.skip().do("ready", "Ann", weapon="Club")["Ann"]["in_hand"] == "Club"


def test_the_disarmed_fight_on_with_their_second_weapon():
    fight = Conflict(ann(), cur(off_hand="Horn knife")).strike(5, action="disarm")
    assert fight["Cur"]["in_hand"] == "Horn knife"
