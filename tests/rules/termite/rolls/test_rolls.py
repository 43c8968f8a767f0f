"""The core roll, contests and Determination."""

import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.views.offers import form
from rules.termite.rolls.tests import contest_odds
from tests.support.termite import (
    MISS,
    Conflict,
    ann,
    cur,
)


@pytest.mark.parametrize(
    ("face", "verdict"),
    [
        (1, "Critical · 4 successes"),
        (7, "2 successes"),
        (8, "1 success"),
        (10, "1 success"),
        (11, "1 failure"),
        (13, "1 failure"),
        (14, "2 failures"),
        (20, "Fumble · 4 failures"),
    ],
)
def test_a_simple_roll(face, verdict):
    assert Conflict().do("test", "Ann", dice=[face]).last_roll()["verdict"] == verdict


@pytest.mark.parametrize(
    ("difficulty", "face", "verdict"), [(14, 6, "1 success"), (14, 7, "1 failure"), (99, 1, "Critical · 1 success")]
)
def test_a_resisted_roll(difficulty, face, verdict):
    assert Conflict().do("test", "Ann", dice=[face], difficulty=difficulty).last_roll()["verdict"] == verdict


def test_a_level_contest_is_rolled_again():
    fight = Conflict().do("test", "Ann", target="Cur", rolls={"Ann": {"contest": [12, 9]}, "Cur": {"contest": [19, 5]}})
    assert "Cur wins the contest" in fight.log()


def test_the_core_rolls_numbers_are_options():
    assert Conflict(resisted_base=12).needs() == 12
    assert Conflict(success_step=2).do("test", "Ann", dice=[6]).last_roll()["verdict"] == "3 successes"


def test_determination_throws_the_same_roll_again():
    fight = Conflict(ann(determination=1), cur()).strike(MISS)
    fight.do("reroll", "Ann", test="last", rolls={"Ann": {"reroll": [10], "damage": [4]}})
    assert (fight["Cur"]["health"], fight["Ann"]["determination"]) == (11, 0)


def test_determination_is_among_the_actions_allowed_after_a_miss():
    fight = Conflict(ann(determination=1), cur())
    assert ("reroll" in fight.allowed("Ann"), "reroll" in fight.strike(MISS).allowed("Ann")) == (False, True)


def test_the_odds_of_a_contest():
    # Against a total of 1: one face in 20 has a success. A total of 4 has two on one face, and one on three.
    lost, won = contest_odds(Conflict().table.fight, 4, 1)
    assert (lost.ways, won.ways) == (16, 20 + 3 * 19)
    assert [chance.ways * 2 // chance.out_of for chance in Conflict().preview("quick-combat", None).odds] == [1, 1]


def test_determination_is_offered_for_the_roll_just_failed():
    fight = Conflict(ann(), cur(determination=1), start=False)
    fight.do("quick-combat", rolls={"Ann": {"contest": [4]}, "Cur": {"contest": [17], "death": [8]}})
    (field,) = form(fight.table, GM, "reroll", "Cur", {}).fields
    assert [english(it.label) for it in field.options if it.value == field.default] == ["Quick Combat · failed"]
