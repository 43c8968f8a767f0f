"""Ordinary people have a Range of 10: a free step of 1, a Move of 5, and a reach of 1."""

import random

import pytest

from rules.core.basics.messages import english
from rules.core.forecast.runs import Counts, run_fight
from rules.core.model.fight import PUBLIC
from rules.core.space import positions
from rules.core.views.offers import form
from tests.support.fights import hero
from tests.support.termite import MISS, Conflict, ann, cur


def apart(distance, *entrants):
    return Conflict(*entrants, start=False).do("battlefield", distance=distance).begin()


def between(fight, one="Ann", other="Cur"):
    state = fight.table.fight
    return positions.distance(state, *(state.find(name, PUBLIC) for name in (one, other)))


@pytest.mark.parametrize("action", ["attack", "disarm"])
@pytest.mark.parametrize(("distance", "needs"), [(1, 10), (2, 10), (3, 9), (6, 6)])
def test_a_blow_pays_for_the_move_that_it_needs(action, distance, needs):
    fight = apart(distance)
    assert fight.needs(action=action) == needs
    assert f"needs {needs} or less" in fight.strike(MISS, action=action).log()


@pytest.mark.parametrize(
    ("action", "distance", "remedy"),
    [("attack", 7, "Charge or Dash"), ("disarm", 12, "Dash or Run"), ("charge", 12, "at most 10 Legats")],
)
def test_someone_too_far_off_is_refused_and_has_no_odds(action, distance, remedy):
    fight = apart(distance)
    fight.refuses(f"{distance} Legats away.*{remedy}", action, "Ann", target="Cur")
    opened = form(fight.table, fight.seat("Ann"), action, "Ann", {"target": "Cur"})
    assert (opened.preview.odds, opened.targets[0].odds) == ([], [])
    assert f"{distance} Legats away" in english(opened.preview.warning)


def test_a_move_that_is_spent_or_barred_closes_nothing():
    apart(4).do("move", "Ann", target="Cur", distance=2).refuses("no Move left", "attack", "Ann", target="Cur")
    apart(2).do("adjust", target="Ann", prone=True).refuses("stand up", "attack", "Ann", target="Cur")


@pytest.mark.parametrize(("weapon", "left"), [("Cudgel d6", 0), ("Spear", 2), ("Pike", 3)])
def test_the_move_stops_at_the_weapons_reach(weapon, left):
    fight = apart(5, ann(weapons=weapon), cur())
    assert "first" in fight.note("attack", "Ann", target="Cur")
    assert between(fight.strike(MISS)) == left


def test_a_pike_at_its_reach_engages_its_target():
    apart(3, ann(weapons="Pike"), cur()).skip().refuses("engaged", "evaluate", "Cur", target="Ann")


def test_a_typed_distance_holds_and_is_logged():
    fight = apart(40)
    assert fight.needs(distance=3) == 9
    assert "3 Legats from Cur, as typed" in fight.strike(MISS, distance=3).log()
    Conflict().refuses("9 Legats away", "attack", "Ann", target="Cur", distance=9)


def test_a_shot_leaves_an_unknown_distance_unknown():
    assert between(Conflict(ann(weapons="Bow"), cur()).strike(MISS)) is None


def test_the_move_of_an_attack_leaves_cover_and_an_evaluation():
    fight = apart(4).do("position", "Ann", cover="8").do("evaluate", "Ann", target="Cur").skip()
    assert (fight.needs(), fight.needs(distance=2)) == (10 - 2, 10 + 1)
    assert ("needs 8 or less" in fight.strike(MISS).log(), fight["Ann"]["tags"]) == (True, [])


def test_a_charge_covers_the_gap_and_counts_as_a_sprint():
    fight = apart(11, ann(), cur(weapons="Bow"))
    assert fight.needs(action="charge") == 10 - 5
    assert fight.strike(MISS, action="charge").needs("Cur") == 10 + 5 - 1


def test_every_target_of_a_split_must_be_reached_and_the_steps_count_on_each_blow():
    def rat_at(distance):
        fight = Conflict(cur("Rat", weapons="Bow"), ann(attack=20), cur())
        return fight.strike(MISS, actor="Rat", distance=distance)

    rat_at(7).refuses("Rat is 7 Legats away", "attack", "Ann", target="Cur", target_2="Rat")
    assert rat_at(4).strike([19, 19], target_2="Rat").log().count("needs 8 or less") == 2


def waited_for(distance, **lines):
    return apart(distance, cur(), ann(**lines)).do("wait", "Cur", target="Ann", trigger="move")


@pytest.mark.parametrize("action", ["attack", "charge"])
def test_someone_felled_on_arrival_strikes_no_blow(action):
    rolls = {"Cur": {"reaction": [5], "attack": [10], "damage": [6]}, "Ann": {"death": [2]}}
    fight = waited_for(4, health=3).do(action, "Ann", target="Cur", rolls=rolls)
    assert (fight["Ann"]["out"], "Ann attacks" in fight.log()) == (True, False)


def test_a_charger_who_falls_still_triggers_a_wait():
    rolls = {"Cur": {"reaction": [5]}, "Ann": {"footing": MISS}}
    assert "out of reach" in waited_for(8).do("charge", "Ann", target="Cur", ground="leap", rolls=rolls).log()


def test_a_thrown_weapon_lies_where_it_fell():
    fight = apart(12, ann(weapons="Javelin"), cur()).strike(MISS).skip()
    fight.refuses("12 Legats away", "ready", "Ann", weapon="Javelin")


def test_defending_another_pays_for_the_move():
    fight = Conflict(ann(), hero("Bo"), cur())
    fight.refuses("7 Legats away", "defend", "Ann", target="Bo", distance=7)
    assert "Ann moves 3 Legats" in fight.do("defend", "Ann", target="Bo", distance=4).log()


def test_a_grapple_does_not_stretch_a_step_at_a_time():
    fight = Conflict(ann(weapons="", skills="Wrestle 1"), cur()).strike(5, type="grapple").skip()
    assert ["grappled" in fight.do("move", "Ann").skip(2)["Cur"]["tags"] for _ in range(2)] == [True, False]


def test_an_ambush_must_reach_its_victims():
    Conflict(start=False).refuses("12 Legats away", "start", ambush=["Ann"], distance=12)


def test_a_group_goes_where_its_vanguard_does():
    fight = apart(12, cur(), cur("Rat"), ann()).do("form-group", target=["Cur", "Rat"], vanguard="Cur", leader="Cur")
    assert between(fight.do("dash", "Cur", target="Ann").do("disband", target=["Cur"]), other="Rat") == 2


def test_autoplay_closes_from_forty_while_an_archer_shoots():
    fight = apart(40, ann(weapons="Bow", skills="Bow 1"), cur())
    fight.die, gaps = lambda sides: sides - 1, []
    for _ in range(4):
        gaps.append(between(fight.do("autoplay").do("autoplay")))
    assert (gaps, fight.log().count("Ann attacks"), fight.log().count("Cur attacks")) == ([30, 20, 10, 0], 4, 1)


def test_a_forecast_from_forty_comes_to_an_end():
    fight = Conflict(ann(weapons="Javelin, Pike"), hero("Bo"), cur(count=2), start=False)
    table, counts, dice = fight.do("battlefield", distance=40).table, Counts(), random.Random(1)
    for _ in range(10):
        run_fight(table.game, table.fight, lambda sides: dice.randint(1, sides), counts)
    assert (counts.stalemates, min(counts.rounds) >= 2) == (0, True)


def test_an_archer_can_give_ground():
    assert between(apart(20).do("dash", "Ann", away=True)) == 30
    apart(20).refuses("not both", "dash", "Ann", target="Cur", away=True)


def test_nobody_defends_an_ally_who_has_run_ahead():
    fight = apart(40, hero("Bo"), ann(), cur()).do("dash", "Bo", target="Cur")
    fight.refuses("Bo is 10 Legats away", "defend", "Ann", target="Bo")
