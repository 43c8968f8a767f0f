"""Leaving a fight."""

import pytest

from tests.support.termite import (
    MISS,
    Conflict,
    ann,
    cur,
    in_melee,
)


def engaged(**lines):
    return Conflict(cur(), ann(**lines)).strike(MISS, actor="Cur").skip().skip()


@pytest.mark.parametrize(("face", "health"), [(14, 11), (15, 15)])
def test_withdrawing_gives_a_parting_blow(face, health):
    fight = engaged().do("withdraw", "Ann", rolls={"Cur": {"attack": [face]} | ({"damage": [4]} if face == 14 else {})})
    assert fight.values("Ann", "health", "fate") == (health, "withdrawn")


@pytest.mark.parametrize(("qualities", "cost"), [("", 2), ("Fighting Retreat", 1)])
def test_a_cautious_withdrawal(qualities, cost):
    fight = engaged(qualities=qualities).do("withdraw-cautiously", "Ann")
    assert (fight.needs(), fight["Ann"]["defense"]) == (10 - cost, 10 - cost)
    assert f"needs {10 + cost} or less" in fight.skip(2).do("withdraw", "Ann", rolls={"Cur": {"attack": MISS}}).log()


def test_a_block_cancels_it_and_leaves_the_penalty_for_a_round():
    fight = engaged().do("withdraw-cautiously", "Ann").skip().strike(12, actor="Cur", action="block")
    assert fight.values("Ann", "health", "defense") == (15, 8)


def test_no_step_or_cautious_start_comes_in_the_turn_of_a_withdrawal():
    in_melee().do("move", "Ann").refuses("already moved", "withdraw", "Ann")
    in_melee().do("withdraw-cautiously", "Ann").refuses("already moved", "withdraw", "Ann")


def test_a_step_away_is_still_in_reach_and_a_cautious_start_lapses():
    for fight in (in_melee().do("move", "Ann").skip(2), in_melee().do("withdraw-cautiously", "Ann").skip(4)):
        assert "needs 14 or less" in fight.do("withdraw", "Ann", rolls={"Cur": {"attack": MISS}}).log()


def test_steps_do_not_hamper_a_later_parting_blow():
    fight = Conflict().do("move", "Ann", distance=5).strike(MISS)
    # 10, and 2 for the second blow of the round, and 4 for withdrawing
    assert "needs 16 or less" in fight.do("withdraw", "Cur", rolls={"Ann": {"attack": MISS}}).log()
