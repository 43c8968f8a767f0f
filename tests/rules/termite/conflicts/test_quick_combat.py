"""Combat Strength and Quick Combat."""

import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.views.offers import offers
from rules.termite.conflicts.quick_combat import advantage
from tests.support.fights import hero
from tests.support.termite import (
    Conflict,
    ann,
    armies,
    cur,
    gang,
    phase,
)


def test_combat_strength():
    lines = {
        "level": 2,
        "qualities": "Warrior",
        "armour": 3,
        "md": 1,
        "movement": 2,
        "weapons": "Spear",
        "status": 4,
        "social_weapons": "Blackmail",
    }
    assert Conflict(ann(**lines), cur())["Ann"]["combat_strength"] == 10 + 10 + 2 + 15 + 3 + 2 + 4 + 11 + 6
    assert Conflict(ann(**lines), cur(), double_armour=True)["Ann"]["combat_strength"] == 63 + 3
    assert Conflict(ann(**lines), cur(), conflict="social")["Ann"]["combat_strength"] == 10 + 10 + 4 + 7 + 6
    assert gang()["Cur"]["combat_strength"] == 5 * (41 - 5)


@pytest.mark.parametrize(("most", "bonus"), list(zip((120, 140, 170, 200, 300, 500, 700, 1000), range(8), strict=True)))
def test_each_edge_of_the_advantage_table(most, bonus):
    assert (advantage(most, 100), advantage(most + 1, 100)) == (bonus, bonus + 1)


@pytest.mark.parametrize(
    ("anns", "curs", "more", "total", "result"),
    [
        ([7], [10], {"harm": [3]}, 1, (12, 0, "beaten")),
        ([10], [11], {"harm": [3]}, 2, (10, 0, "beaten")),
        ([7], [11], {"harm": [1]}, 3, (13, 0, "beaten")),
        ([7], [14], {"harm": [2, 3]}, 4, (7, 1, "beaten")),
        ([4], [14], {"harm": [1, 1]}, 5, (12, 1, "beaten")),
        ([4], [17], {"death": [8]}, 6, (0, 2, "down")),
        ([4], [20], {"death": [9]}, 7, (0, 2, "dead")),
        ([10, 4], [10, 20], {}, 8, (-5, 3, "dead")),
    ],
)
def test_each_edge_of_the_wound_total_table(anns, curs, more, total, result):
    own = {"contest": anns} | ({"harm": [1]} if len(anns) > 1 else {})
    fight = Conflict(start=False).do("quick-combat", rolls={"Ann": own, "Cur": {"contest": curs} | more})
    assert (f"Wound Total {total}" in fight.log(), fight.values("Cur", "health", "wounds", "fate")) == (True, result)
    assert fight["Ann"]["health"] == 15 - (len(anns) - 1)


@pytest.mark.parametrize(("level", "words"), [(0, "quick"), (1, "moderate"), (2, "long"), (3, "long"), (4, "epic")])
def test_the_length_of_a_quick_combat(level, words):
    rolls = {"Ann": {"contest": [10] * level + [7]}, "Cur": {"contest": [10] * (level + 1)}}
    assert words in Conflict(start=False, die=lambda sides: 1).do("quick-combat", rolls=rolls).log()


def test_like_foes_total_their_strength_and_each_player_rolls_alone():
    fight = Conflict(ann(), hero("Bo", weapons="Cudgel d6"), cur(count=2), start=False, die=lambda sides: 1)
    fight.do(
        "quick-combat",
        favoured=["Ann"],
        rolls={"Ann": {"contest": [5]}, "Bo": {"contest": [10]}, "Cur 1": {"contest": [10]}},
    )
    assert "Attack 10 + advantage 3" in fight.log()
    assert [fight[name]["out"] for name in ("Ann", "Bo", "Cur 1", "Cur 2")] == [False, True, True, True]


def test_what_is_settled_before_the_start_ends_the_fight():
    battle = phase(armies(), {"contest": [11], "harm": [3]}, mode="whole")
    duel = Conflict(start=False).do(
        "quick-combat", rolls={"Ann": {"contest": [7]}, "Cur": {"contest": [10], "harm": [1]}}
    )
    assert [it.table.fight.phase for it in (battle, duel)] == ["ended", "ended"]
    assert "Victory goes to Ann" in duel.log()


def test_quick_combat_follows_the_kind_of_conflict():
    fight = Conflict(ann(presence=14), cur(), start=False)
    assert "rolls under 14" in english(fight.preview("quick-combat", None, conflict="social").tally)
    fight.do("quick-combat", conflict="social", rolls={"Ann": {"contest": [2]}, "Cur": {"contest": [19]}})
    assert (*fight.values("Cur", "health", "social_wounds"), "wounded" in fight.log()) == (15, 1, False)


def test_quick_wrestling_only_stuns_and_a_new_fight_can_follow():
    fight = Conflict(ann(attack=20), cur(), start=False, conflict="wrestling")
    fight.do("quick-combat", rolls={"Ann": {"contest": [2]}, "Cur": {"contest": [19]}})
    assert fight.values("Cur", "health", "stun", "wounds", "out") == (15, 15, 0, True)
    assert "new-fight" in {offer.name for offer in offers(fight.table, GM, None)}


def test_in_quick_combat_one_who_meets_two_takes_the_worse_result():
    fight = Conflict(ann(level=1), hero("Bo", weapons="Cudgel d6"), cur(), start=False, die=lambda sides: 1)
    fight.do("quick-combat", rolls={"Ann": {"contest": [11]}, "Bo": {"contest": [4]}, "Cur": {"contest": [10]}})
    assert [fight[name]["out"] for name in ("Ann", "Bo", "Cur")] == [True, False, True]
