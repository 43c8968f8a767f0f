"""Steps, paces, charges and difficult ground."""

import pytest

from tests.support.termite import (
    MISS,
    Conflict,
    ann,
    cur,
)


@pytest.mark.parametrize(("agility", "legats", "needs"), [(10, 1, 10), (10, 5, 6), (15, 2, 9), (16, 2, 10), (16, 5, 8)])
def test_each_step_after_the_first_costs_one(agility, legats, needs):
    assert Conflict(ann(agility=agility), cur()).do("move", "Ann", distance=legats).needs() == needs


@pytest.mark.parametrize(
    ("pace", "most", "ground"),
    [("move", 5, "clear"), ("dash", 10, "clear"), ("run", 14, "clear"), ("dash", 5, "careful")],
)
def test_how_far_each_pace_goes(pace, most, ground):
    fight = Conflict(ann(skills="Run 2"), cur())
    fight.refuses(f"at most {most} ", pace, "Ann", distance=most + 1, ground=ground)
    fight.do(pace, "Ann", distance=most, ground=ground)
    assert (fight.turn, fight["Ann"]["defense"]) == ("Ann" if pace == "move" else "Cur", 6 if pace == "run" else 10)


@pytest.mark.parametrize(("face", "prone"), [(10, False), (11, True)])
def test_difficult_ground_at_speed(face, prone):
    assert Conflict().do("dash", "Ann", ground="leap", rolls={"Ann": {"footing": [face]}})["Ann"]["prone"] == prone


def test_a_charge_costs_half_its_distance():
    fight = Conflict()
    assert fight.needs(action="charge", legats=7) == 7
    assert fight.strike(MISS, action="charge", legats=7)["Ann"]["defense"] == 7


@pytest.mark.parametrize(("skills", "reach"), [("", 8), ("Armoury 1", 10)])
def test_heavy_armour_is_more_load_without_armoury(skills, reach):
    assert Conflict(ann(armour="Bronze", load=4, skills=skills), cur())["Ann"]["range"] == reach


def test_a_charge_over_difficult_ground_can_end_on_the_floor():
    fight = Conflict().do("charge", "Ann", target="Cur", ground="leap", rolls={"Ann": {"footing": MISS}})
    assert (fight["Ann"]["prone"], fight["Cur"]["health"]) == (True, 15)


def test_a_charge_must_cover_the_distance_and_leaves_cover():
    fight = Conflict(cur(weapons="Bow"), ann()).strike(MISS, actor="Cur", distance=8).do("position", "Ann", cover="8")
    fight.refuses("8 Legats away", "charge", "Ann", target="Cur", legats=6)
    assert "cover" not in fight.strike(MISS, action="charge", legats=7)["Ann"]["tags"]
