"""Ambush, surprise and initiative."""

import pytest

from rules.core.model.fight import GM
from rules.core.views.fight_view import view
from tests.support.fights import hero
from tests.support.termite import (
    Conflict,
    ann,
    cur,
    gang,
)


def ambushed(shock, face=10):
    rolls = {
        "Ann": {"ambush": [face], "initiative": [1]},
        "Cur": {"initiative": [20]} | ({"surprise": [shock]} if shock else {}),
    }
    return Conflict(start=False).do("start", ambush=["Ann"], rolls=rolls)


def test_the_surprised_go_last_at_four_less_and_eight_from_behind_for_one_round():
    fight = ambushed(10)
    assert (fight.turn, fight.needs(), fight.needs(behind=True)) == ("Ann", 14, 18)
    fight.skip().refuses("no state to react", "guard", "Cur")
    assert (fight.skip().turn, fight["Cur"]["defense"]) == ("Cur", 10)


def test_the_shocked_lose_the_round_and_a_failed_ambush_surprises_nobody():
    assert ambushed(11).skip().round == 2
    assert ambushed(None, face=11).turn == "Cur"


@pytest.mark.parametrize(
    ("lines", "faces", "first"),
    [
        ({"agility": 11}, [9], "Ann"),
        ({"movement": 1}, [9], "Ann"),
        ({"weapons": "Stone mace"}, [12], "Cur"),
        ({}, [10, 4], "Cur"),
        ({}, [10, 6], "Ann"),
    ],
)
def test_initiative_ties(lines, faces, first):
    rolls = {"Ann": {"initiative": faces}, "Cur": {"initiative": [10, 5][: len(faces)]}}
    assert Conflict(ann(**lines), cur(), start=False).do("start", rolls=rolls).turn == first


def test_next_passes_over_members_and_those_who_lose_their_action():
    def up_next(fight):
        return [row.name for row in view(fight.table, GM).rows if row.next]

    assert up_next(gang(hero("Bo")).skip()) == ["Bo"]
    fight = Conflict(ann(attacks=2), cur(), cur("Rat")).do("orders", "Cur", guard="always")
    assert up_next(fight.strike([19], rolls={"Cur": {"guard": [19]}})) == ["Rat"]


@pytest.mark.parametrize(
    ("field", "needs"), [({"light": "near darkness"}, 10 + 4), ({"footing": "very poor footing"}, 10 - 6)]
)
def test_in_an_ambush_light_hampers_the_watcher_and_footing_the_ambusher(field, needs):
    fight = Conflict(start=False, die=lambda sides: 19).do("battlefield", **field)
    assert f"needs {needs} or less" in fight.do("start", ambush=["Ann"], rolls={"Ann": {"initiative": [1]}}).log()
