"""Take Position, and who can then reach its holder."""

import pytest

from tests.support.fights import hero
from tests.support.world_of_empire import Melee, ann, cur

MISS, WINS, LOSES = {"attack": [6]}, {"position": [19]}, {"position": [2]}


def positioned(*others):
    """Ann has taken position with Cur in front."""
    fight = Melee(ann(), cur(), *others or [cur("Rat")]).do("maneuver", "Ann", target="Cur", maneuver="take-position")
    return fight.play()


def test_position_is_not_taken_against_a_friend():
    Melee(ann(), hero("Bo"), cur()).refuses("an opponent", "maneuver", "Ann", target="Bo", maneuver="take-position")


def test_the_next_opponent_steps_up_when_the_one_in_front_leaves():
    fight = positioned().do("desperate-dodge", "Cur").play(Cur={"position": [19]}, GM={"difficulty": [1]})
    assert fight.do("attack", "Rat", target="Ann").play(Rat=MISS).log().count("Rat attacks Ann") == 1


def test_striking_at_someone_else_gives_up_the_position():
    fight = positioned().do("attack", "Ann", target="Rat").play(Ann=MISS)
    assert "Rat attacks Ann" in fight.do("attack", "Rat", target="Ann").play(Rat=MISS).log()


@pytest.mark.parametrize("ann_first", [True, False])
def test_taking_position_does_not_stop_a_blow_that_ties_with_it(ann_first):
    entrants = [ann(initiative=10), cur(), cur("Rat")]
    fight = Melee(*entrants[:: 1 if ann_first else -1]).do("attack", "Rat", target="Ann")
    fight.do("maneuver", "Ann", target="Cur", maneuver="take-position").play(Ann=WINS, Rat={"attack": [2]} | LOSES)
    assert "Rat attacks Ann" in fight.log()


def test_those_shut_out_do_not_crowd_the_one_in_front():
    fight = Melee(ann(), cur(), cur("Rat"), cur("Dog"))
    for name in ("Cur", "Rat", "Dog"):
        fight.do("attack", name, target="Ann")
    fight.do("maneuver", "Ann", target="Cur", maneuver="take-position")
    fight.play(Ann={"position": [19, 19]}, Cur=MISS, Rat=LOSES, Dog=LOSES)
    assert "Cur attacks Ann · Club | 6 + sheet 10 = 16" in fight.log()
