"""Reactions, contests and mojo."""

import pytest

from tests.support.gods_and_monsters import (
    ann,
    begin,
    dice,
    gather,
    orc,
    reaction,
    swing,
    warrior,
)


def levels(fight, name="Ann"):
    return tuple(fight[name][key] for key in ("verve", "survival", "injuries"))


def ready(fight):
    return [combatant["name"] for combatant in fight.public["combatants"] if combatant["ready"]]


def test_a_players_armed_contest_needs_a_running_fight():
    fight = gather(ann(), orc())
    fight.refuses("has not started", "contest", "Ann", by=fight.seat("Ann"), target="Orc", weapons=True)


def test_a_mojo_bid_costs_only_the_shortfall_and_does_not_hold_up_play():
    fight = swing(begin(warrior(attack=0, mojo=5), orc(), live=True), "Ann", "Orc", 14)
    swing(fight, "Orc", "Ann", 20).do("bid", "Ann", mojo=5, rolls=dice(Ann={"damage": 6}))
    assert (fight["Orc"]["survival"], fight["Ann"]["mojo"], fight["Ann"]["experience"]) == (14, 2, 75)
    fight.refuses("no missed attack", "bid", "Ann", mojo=1)


def test_a_bid_that_falls_short_costs_nothing_and_only_warriors_bid_on_attacks():
    fight = swing(begin(warrior(attack=0, mojo=5), orc()), "Ann", "Orc", 14, choices={"Ann": {"mojo": 2}})
    assert (fight["Orc"]["survival"], fight["Ann"]["mojo"]) == (20, 5)
    swing(begin(ann(archetype="thief"), orc()), "Ann", "Orc", 12).refuses("no missed attack", "bid", "Ann")


def test_play_stops_for_a_bid_when_a_player_would_fall():
    fight = begin(warrior(survival=1, fortitude=9, mojo=9), live=True).do("damage", target="Ann", amount=3)
    fight.do("end-round", rolls=dice(Ann={"consciousness": 10}) | {"Ann": {"consciousness": [10], "death": [1, 12]}})
    assert fight.choices() == [(0, "9"), (3, "9 → 6")]
    fight.do("answer", choices={"Ann": {"mojo": 3}}).do("answer", choices={"Ann": {"mojo": 2}})
    assert (fight["Ann"]["out"], fight["Ann"]["mojo"], fight.round) == (False, 4, 2)


def test_a_reaction_takes_difficulty_steps_and_retries():
    assert reaction(gather(ann(reason=12)), "Ann", "reason", difficulty=-4, retries=2) == 4


@pytest.mark.parametrize(
    ("mine", "theirs", "words"), [(4, 5, "Ann wins"), (5, 4, "Orc wins"), (4, 4, "Neither"), (5, 5, "Neither")]
)
def test_a_contest_is_won_only_by_succeeding_while_the_other_fails(mine, theirs, words):
    rolls = dice(Ann={"contest": mine}, Orc={"contest": theirs})
    assert words in begin(ann(), orc()).do("contest", "Ann", target="Orc", rolls=rolls).log()


def test_the_loser_of_an_armed_contest_takes_an_injury_for_each_damage_die():
    rolls = dice(Ann={"contest": 1, "damage": [3, 4]}, Orc={"contest": 20})
    fight = begin(ann(weapons="Great sword"), orc()).do("contest", "Ann", target="Orc", weapons=True, rolls=rolls)
    assert (levels(fight, "Orc"), ready(fight)) == ((0, 15, 2), ["Orc"])


def test_a_contest_is_not_offered_with_nobody_to_contest():
    assert "contest" not in begin(ann()).allowed("Ann")
