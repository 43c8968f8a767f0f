"""Surprise."""

import pytest

from tests.support.gods_and_monsters import (
    ann,
    begin,
    bob,
    dice,
    gather,
    needs,
    orc,
    reaction,
    warrior,
)


def surprised(*entrants):
    return gather(*entrants).do("start", surprise="heroes", rolls=dice(Ann={"surprise": 20}))


@pytest.mark.parametrize(("forewarned", "asleep", "face"), [(False, False, 10), (True, False, 14), (False, True, 4)])
def test_surprise_is_a_perception_roll(forewarned, asleep, face):
    for rolled in (face, face + 1):
        fight = gather(ann(perception=10), orc()).do("adjust", target="Ann", asleep=asleep)
        fight.do("start", surprise="heroes", forewarned=forewarned, rolls=dice(Ann={"surprise": rolled}))
        assert fight["Ann"]["surprised"] == (rolled > face)


def test_the_surprised_cannot_act_at_first_and_are_hampered_until_they_shake_it_off():
    fight = surprised(ann(fortitude=8), orc())
    fight.refuses("cannot act in this round", "attack", "Ann", target="Orc")
    assert needs(fight, "Orc", "Ann") == 13
    fight.do("end-round", rolls=dice(Ann={"shake_off": 9}))
    assert (needs(fight), needs(fight, "Orc", "Ann"), reaction(fight, "Ann", "fortitude")) == (8, 13, 5)
    for action in ("called-shot", "cast", "take-aim"):
        fight.refuses(
            "no spell, spirit or special maneuver", action, "Ann", **({} if action == "cast" else {"target": "Orc"})
        )
    assert needs(fight.do("end-round", rolls=dice(Ann={"shake_off": 8}))) == 11


def test_two_rounds_out_of_the_fight_end_surprise():
    still = dice(Ann={"shake_off": 20})
    fight = surprised(ann(), orc()).do("end-round", rolls=still).do("keep-away", "Ann").do("end-round", rolls=still)
    assert not fight.do("keep-away", "Ann").do("end-round")["Ann"]["surprised"]


def test_an_ambush_in_the_middle_of_a_fight_costs_the_round():
    fight = begin(warrior(), bob(), orc()).do("surprise", target=["Ann"], rolls=dice(Ann={"surprise": 20}))
    assert ("attack" in fight.allowed("Ann"), "attack" in fight.allowed("Bob")) == (False, True)
    fight.refuses("is surprised", "pool", "Ann", defense=2)
