"""Remembered distances. The party is Ann and Bo, and the foes are Cur and Dog."""

import pytest

from rules.core.model.fight import Combatant, Fight
from rules.core.space import positions
from tests.support import fights
from tests.support.maps import people


@pytest.fixture
def fight():
    heroes = [Combatant(id=name, name=name, side="heroes", player=True) for name in ("Ann", "Bo")]
    return Fight(combatants=heroes + [Combatant(id=name, name=name, side="foes") for name in ("Cur", "Dog")])


def from_ann(fight):
    ann, *others = fight.combatants
    return [positions.distance(fight, ann, other) for other in others]


def test_an_unknown_distance_is_closed(fight):
    ann, _, cur, _ = fight.combatants
    assert (positions.approach(fight, ann, cur), from_ann(fight)) == (0, [None, 0, None])


def test_sides_that_began_apart_near_each_other_as_a_whole(fight):
    ann, _, cur, _ = fight.combatants
    positions.line_up(fight, 40)
    assert from_ann(fight) == [None, 40, 40]
    assert (positions.approach(fight, ann, cur, 16), from_ann(fight)) == (16, [16, 24, 24])
    assert (positions.approach(fight, ann, cur), from_ann(fight)) == (24, [40, 0, 1])
    positions.withdraw(fight, ann, 10)
    assert from_ann(fight) == [30, 10, 11]


def test_someone_who_is_passed_is_left_behind(fight):
    ann, _, cur, dog = fight.combatants
    positions.line_up(fight, 40)
    positions.approach(fight, dog, ann, 30)
    positions.approach(fight, ann, cur, 25)
    assert from_ann(fight) == [25, 15, 15]


def test_an_approach_stops_at_reach_and_leaves_the_engaged(fight):
    ann, _, cur, dog = fight.combatants
    positions.put(fight, ann, cur, 5)
    positions.put(fight, ann, dog, 0)
    assert (positions.approach(fight, ann, cur, 9, stop=2), from_ann(fight)) == (3, [None, 2, 3])


def test_a_push_ends_every_engagement(fight):
    ann, _, cur, dog = fight.combatants
    positions.put(fight, ann, dog, 0)
    positions.push(fight, ann, cur, 2)
    assert from_ann(fight) == [None, 2, 2]


def test_a_latecomer_comes_in_where_their_side_began():
    table = (
        fights.Fight(fights.hero("Ann"), fights.foe("Cur"), die=lambda sides: 1).do("battlefield", distance=40).begin()
    )
    table.do("move", "Ann", target="Cur").do("add", sheet="Name: Dog").do("add", sheet="Name: Bo", side="heroes")
    assert [positions.distance(*people(table, *pair)) for pair in (("Ann", "Dog"), ("Bo", "Dog"))] == [36, 40]
