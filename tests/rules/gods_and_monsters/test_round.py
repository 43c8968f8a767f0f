"""Acting in any order within a round."""

from tests.support.fights import hero
from tests.support.gods_and_monsters import ann, begin, dice, needs, orc, swing


def ready(fight):
    return [combatant["name"] for combatant in fight.public["combatants"] if combatant["ready"]]


OWN_DICE = {"own_dice": True}


def test_everyone_acts_once_in_any_order_and_the_public_sees_who_has():
    fight = begin(orc(), ann(), orc("Spy", hidden=True))
    assert (ready(fight), fight.turn) == (["Ann", "Orc"], None)
    assert ready(swing(fight, "Orc", "Ann", 20)) == ["Ann"]
    fight.refuses("already acted", "attack", "Orc", target="Ann")
    assert (ready(fight.do("end-turn", "Ann")), fight.round) == ([], 1)
    assert (ready(fight.do("end-round")), fight.round) == (["Ann", "Orc"], 2)


def test_each_actor_has_an_open_action_of_their_own():
    fight = begin(ann(), hero("Bo", weapons="Club d6"), orc(), live=True)
    for name in ("Ann", "Bo"):
        fight.do("attack", name, by=fight.seat(name), target="Orc", extra=OWN_DICE)
    fight.refuses("Waiting for Ann", "defend", "Ann")
    fight.refuses("Waiting for Ann", "end-round")
    swing(fight, "Orc", "Ann", 20).do("answer", rolls=dice(Bo={"attack": 2})).do(
        "answer", rolls=dice(Ann={"attack": 3})
    )
    fight.do("answer", rolls=dice(Ann={"damage": 4})).do("answer", rolls=dice(Bo={"damage": 5}))
    assert (fight["Orc"]["survival"], ready(fight)) == (11, [])


def test_a_hit_stands_while_its_damage_is_rolled_whatever_the_target_does():
    fight = begin(ann(), orc(), live=True).do("attack", "Ann", target="Orc", extra=OWN_DICE)
    fight.do("answer", rolls=dice(Ann={"attack": 11})).do("defend", "Orc").do("answer", rolls=dice(Ann={"damage": 4}))
    assert fight["Orc"]["survival"] == 16


def test_defending_is_worth_two_for_the_round():
    fight = begin(ann(), orc()).do("defend", "Ann")
    assert (needs(fight, "Orc", "Ann"), needs(fight.do("end-round"), "Orc", "Ann")) == (9, 11)


def test_moving_is_free_up_to_ones_movement_and_those_who_flee_are_there_until_the_round_ends():
    fight = begin(ann(), orc()).do("move", "Ann", distance=6)
    fight.refuses("4 feet of movement left", "move", "Ann", distance=5)
    assert ready(fight) == ["Ann", "Orc"]
    swing(fight.do("flee", "Ann"), "Orc", "Ann", 11, 3).do("end-round")
    assert (fight["Ann"]["survival"], fight["Ann"]["condition"]) == (17, "Fled")


def test_an_effect_lasts_its_rounds():
    fight = begin(ann(), orc()).do("effect", target="Ann", name="Blessed", count=2, attack=2)
    assert [needs(fight), needs(fight.do("end-round")), needs(fight.do("end-round"))] == [13, 13, 11]
