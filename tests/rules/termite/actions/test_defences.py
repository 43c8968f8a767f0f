"""Guard, stance, cover and defending another."""

import pytest

from tests.support.fights import hero
from tests.support.termite import (
    MISS,
    SHIELDED,
    Conflict,
    ann,
    cur,
)


@pytest.mark.parametrize(
    ("fields", "needs"), [({"cover": "2"}, 8), ({"cover": "8"}, 2), ({"obstacle": 3}, 7), ({"higher": True}, 9)]
)
def test_cover_and_obstacles(fields, needs):
    assert Conflict().do("position", "Cur", **fields).needs() == needs


def test_stance():
    fight = Conflict(ann(qualities="Warrior", level=3), cur())
    fight.refuses("only 3", "stance", "Ann", attack=2, defence=2)
    assert (fight.do("stance", "Ann", attack=2).needs(), fight["Ann"]["defense"]) == (12, 11)


def test_guard_adds_successes_and_a_shields_bonus_until_the_next_turn():
    fight = Conflict(ann(shield="Hide and wood", skills="Shield 3"), cur()).do("guard", "Ann", dice=[7])
    assert (fight["Ann"]["defense"], fight.skip()["Ann"]["defense"]) == (13 + 3 + 2, 13)
    fight.do("move", "Ann", distance=2).refuses("free step", "guard", "Ann")


def test_guard_out_of_turn_costs_the_coming_action():
    fight = Conflict().do("orders", "Cur", guard="always").strike(9, rolls={"Cur": {"guard": [7]}})
    assert (fight["Cur"]["health"], fight.turn, fight.round) == (15, "Ann", 2)


@pytest.mark.parametrize(("qualities", "own"), [("", 5), ("Defender", 8)])
def test_defending_another(qualities, own):
    fight = Conflict(ann(qualities=qualities), hero("Bo"), cur()).do("defend", "Ann", target="Bo")
    assert (fight["Ann"]["defense"], fight["Bo"]["defense"]) == (own, 15)
    assert fight.skip(2).do("move", "Ann", distance=2)["Bo"]["defense"] == 10


@pytest.mark.parametrize(("face", "defence"), [(9, 15), (13, 10)])
def test_getting_between_two_who_fight_is_a_contest(face, defence):
    fight = Conflict(cur(), ann(), hero("Bo")).strike(MISS, actor="Cur", target="Bo")
    assert (
        fight.do("defend", "Ann", target="Bo", rolls={"Ann": {"contest": [face]}, "Cur": {"contest": [10]}})["Bo"][
            "defense"
        ]
        == defence
    )


def test_interposing_doubles_the_penalty_for_repeated_attacks():
    fight = (
        Conflict(ann(defence=20), cur(attacks=2), hero("Bo"))
        .do("defend", "Ann", target="Bo")
        .do("orders", "Ann", interpose="always")
    )
    fight.strike(MISS, actor="Cur", target="Bo").strike(9, 4, actor="Cur", target="Bo")  # 20 − 5 − 4
    assert (fight["Ann"]["health"], fight["Bo"]["health"]) == (11, 15)


@pytest.mark.parametrize(("face", "defence"), [(10, 14), (11, 9)])
def test_an_obstacle_taken_on_the_move(face, defence):
    fight = Conflict(cur(), ann()).strike(MISS, actor="Cur").do("move", "Ann", target="Cur")
    assert fight.do("position", "Ann", obstacle=4, rolls={"Ann": {"footing": [face]}})["Ann"]["defense"] == defence


def test_a_guard_with_a_shield_is_no_use_against_an_unseen_shot():
    fight = Conflict(cur(**SHIELDED), ann(weapons="Sling")).do("guard", "Cur", dice=[15])
    assert (fight.needs(), fight.needs(behind=True)) == (10 - 5 - 4, 10 + 4)


def test_nobody_guards_early_against_a_shot_from_hiding():
    fight = Conflict(ann(weapons="Sling", hidden=True), cur()).do("orders", "Cur", guard="always")
    assert fight.strike(MISS).turn == "Cur"


def test_an_early_guard_dodges_an_arrow_that_it_could_not_parry():
    fight = Conflict(ann(weapons="Bow"), cur(weapons="Staff", skills="Parry 3")).do("orders", "Cur", guard="always")
    assert "needs 7 or less" in fight.strike(MISS, rolls={"Cur": {"guard": [10]}}).log()  # the staff's 2, and 1 success


def test_a_change_of_position_keeps_the_rest_of_it():
    assert Conflict().do("position", "Ann", obstacle=4).do("position", "Ann", higher=True)["Ann"]["defense"] == 14


def test_an_early_guard_lasts_the_round():
    fight = Conflict(cur(), ann(), cur("Rat")).do("orders", "Ann", guard="always")
    fight.strike(MISS, actor="Cur", rolls={"Ann": {"guard": [4]}})
    assert (fight.turn, fight["Ann"]["defense"], fight.skip()["Ann"]["defense"]) == ("Rat", 13, 10)


def test_a_sheet_that_has_not_joined_yet_is_defended_by_nobody():
    table = Conflict().table
    (newcomer,) = table.game.sheets.read("Name: Eve")
    assert table.game.values(table.fight, newcomer)["defense"] == 10
