import pytest

from rules.core.model.fight import PUBLIC
from tests.support.fights import hero
from tests.support.gods_and_monsters import (
    ann,
    begin,
    bob,
    dice,
    needs,
    orc,
    reaction,
    swing,
)

NAMES = ["A", "B", "C", "D"]


def band():
    """Median attack 2 (of 2.5), defense 1 and survival 7; the bonus for four is 2."""
    sheets = zip(NAMES, (0, 2, 3, 9), (4, 6, 8, 30), strict=True)
    fight = begin(ann(), *(orc(name, attack=attack, survival=survival, defense=1) for name, attack, survival in sheets))
    return fight.do("form-group", target=NAMES, name="Band")


def test_a_group_is_one_combatant_on_its_medians_and_bonus():
    fight = band()
    assert fight.names(PUBLIC) == ["Ann", "Band"]
    assert [fight["Band"][key] for key in ("attack", "defense", "survival", "movement")] == [4, 3, 21, 16]
    assert reaction(fight, "Band", "evasion") == 6


@pytest.mark.parametrize(("members", "bonus"), [(1, 0), (2, 1), (3, 1), (7, 2), (8, 3), (64, 6)])
def test_the_bonus_is_the_number_of_doublings(members, bonus):
    fight = begin(ann(), orc(members=members, survival=5))
    assert (needs(fight, "Orc", "Ann"), needs(fight), fight["Orc"]["survival"]) == (
        11 + bonus,
        11 - bonus,
        5 * (1 + bonus),
    )


def test_the_bonus_gives_that_many_extra_actions():
    fight = swing(swing(band(), "Band", "Ann", 20), "Band", "Ann", 20).do(
        "use-ability", "Band", rolls=dice(Band={"test": 1})
    )
    fight.refuses("already acted", "attack", "Band", target="Ann")


def test_afterwards_each_member_evades_or_takes_a_share_as_injuries():
    fight = band().do("damage", target="Band", amount=8, injuries=1)  # 7 survival lost: 3 each, at evasion 4 − 1
    fight.do("disband", rolls=dice(A={"evasion": 3}, B={"evasion": 4}, C={"evasion": 1}, D={"evasion": 20}))
    assert (fight.names(), [fight[name]["injuries"] for name in NAMES]) == (["Ann", *NAMES], [0, 3, 0, 3])


def test_the_end_of_the_fight_breaks_up_groups_and_counts_the_nameless():
    fight = begin(orc(members=4, survival=5)).do("damage", target="Orc", amount=4)
    assert "2 of Orc take 2 injuries each" in fight.do("end-fight", rolls=dice(Orc={"evasion": [4, 5, 1, 20]})).log()


def test_players_in_a_group_stay_in_view_and_act_only_through_it():
    fight = begin(ann(), hero("Bo"), orc()).do("form-group", target=["Ann", "Bo"], name="Pair")
    fight.refuses("as part of a group", "attack", "Ann", target="Orc")
    fight.refuses("not there to be attacked", "attack", "Orc", target="Bo")
    assert (fight.names(), fight["Pair"]["player"]) == (["Pair", "Ann", "Bo", "Orc"], True)


@pytest.mark.parametrize(("losses", "holds_on"), [({"members": 2}, 7), ({"leader": True}, 4)])
def test_losing_a_fifth_or_the_leader_calls_for_morale(losses, holds_on):
    for face in (holds_on, holds_on + 1):
        fight = begin(orc(members=10)).do("group-losses", **losses).do("end-round", rolls=dice(Orc={"morale": face}))
        assert fight["Orc"]["fate"] == ("" if face == holds_on else "fled")


def test_smaller_losses_do_not_but_injuries_do():
    fight = (
        begin(orc(members=10))
        .do("group-losses", members=1)
        .do("end-round")
        .do("damage", target="Orc", amount=1, injuries=1)
    )
    assert fight.do("end-round", rolls=dice(Orc={"consciousness": 1, "morale": 7}))["Orc"]["out"]


def test_what_cannot_be_a_group():
    fight = begin(ann(), orc(), orc("Spy", hidden=True))
    fight.refuses("two or more", "form-group", target="Orc", name="Band")
    fight.refuses("on one side", "form-group", target=["Ann", "Orc"], name="Band")
    fight.refuses("all hidden or all in view", "form-group", target=["Spy", "Orc"], name="Band")


def test_a_group_takes_its_members_surprise_and_injuries_but_not_into_its_scores():
    fight = begin(ann(), orc("A", defense=3, injuries=3), orc("B", defense=3, injuries=3))
    for name in "AB":
        fight.do("adjust", target=name, surprised=True)
    pair = fight.do("form-group", target=["A", "B"], name="Pair")["Pair"]
    assert (
        pair["surprised"],
        pair["injuries"],
        fight.do("adjust", target="Pair", surprised=False)["Pair"]["defense"],
    ) == (True, 3, 4)


def test_a_sheet_with_members_stays_on_the_roster():
    assert begin(hero("Militia", members=8)).do("end-fight").do("new-fight")["Militia"]["members"] == 8


def test_a_group_shoots_as_its_members_do_and_keeps_their_hands_full():
    archer = {"agility": 18, "strength": 3, "weapons": "Bow", "armor": "Large shield"}
    fight = begin(ann(**archer), bob(**archer), orc()).do("form-group", target=["Ann", "Bob"], name="Band")
    assert (needs(fight, "Band"), fight["Band"]["defense"]) == (11 + 2 + 1, 4 + 1)
