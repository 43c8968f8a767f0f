"""Evaluating, waiting, advantages and stunts."""

import pytest

from tests.support.fights import hero
from tests.support.termite import (
    BARE_HIT,
    MISS,
    Conflict,
    ann,
    cur,
    in_melee,
)


def test_a_stunt_is_resisted_by_its_difficulty():
    fight = Conflict(ann(skills="Cudgel 2"), cur()).do("stunt", "Ann", difficulty=15, rolls={"Ann": {"test": [7]}})
    assert fight.last_roll()["verdict"] == "1 success"


@pytest.mark.parametrize(("reaction", "health"), [(10, 15), (11, 11)])
def test_a_wait_strikes_before_or_after_its_trigger(reaction, health):
    fight = Conflict(ann(), cur(health=6)).do("wait", "Ann", target="Cur")
    theirs = {"death": [2]} | ({} if reaction == 10 else {"attack": BARE_HIT, "damage": [4]})
    fight.do(
        "attack",
        "Cur",
        target="Ann",
        rolls={"Ann": {"reaction": [reaction], "attack": BARE_HIT, "damage": [6]}, "Cur": theirs},
    )
    assert (fight["Ann"]["health"], fight["Cur"]["out"]) == (health, True)


def test_the_gm_triggers_a_wait_which_can_raise_initiative():
    fight = Conflict(cur(), hero("Bo"), ann()).skip(2).do("wait", "Ann", target="Cur", trigger="other", strikes=False)
    fight.do("trigger", target="Ann", rolls={"Ann": {"reaction": [10]}})
    assert ("acts just before" in fight.log(), fight["Ann"]["initiative"]) == (True, 499)


def test_an_advantage_can_be_given_away():
    fight = Conflict(hero("Bo"), ann(), cur()).do("advantage", "Bo", target="Ann", rolls={"Bo": {"test": [8]}})
    assert (fight.needs(), fight.skip(3).needs()) == (12, 10)


def test_evaluating_builds_to_three_and_is_lost_to_an_attack():
    fight = Conflict()
    assert [fight.do("evaluate", "Ann", target="Cur").skip().needs() for _ in range(4)] == [11, 12, 13, 13]
    assert fight.do("evaluate", "Ann", target="Cur").strike(MISS, actor="Cur").needs() == 10
    fight.refuses("engaged", "evaluate", "Ann", target="Cur")


def test_a_wait_strikes_someone_as_they_come_into_reach():
    fight = in_melee().do("move", "Ann", distance=5).do("wait", "Ann", target="Cur", trigger="move")
    fight.do("move", "Cur", target="Ann", distance=5, rolls={"Ann": {"reaction": [6], "attack": [6], "damage": [4]}})
    assert fight["Cur"]["health"] == 11
