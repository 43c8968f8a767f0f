import pytest

from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import duel


def interrupted(total, **options):
    fight = duel(options=options).do("delay", "Ann").do("move", "Cur")
    return fight.do("step-in", "Ann", rolls=total and {"Ann": {"interrupt": total}, "Cur": {"interrupt": 7}})


def test_an_interrupt_needs_the_option_and_a_won_agility_test():
    assert [interrupted(None).turn, interrupted(7, interrupts=True).turn, interrupted(8, interrupts=True).turn] == [
        "Cur",
        "Cur",
        "Ann",
    ]
    assert interrupted(7, interrupts=True).do("step-in", "Ann").turn == "Cur"  # with no second roll


def test_the_interrupted_turn_goes_on_with_what_was_left():
    fight = interrupted(8, interrupts=True).do("pass", "Ann")
    assert (fight.turn, fight.round) == ("Cur", 1)
    assert (fight.do("move", "Cur").turn, fight.round) == ("Ann", 2)


def test_initiative_each_round():
    fight = duel(options={"initiative_each_round": True})
    fight.do("end-round", rolls={"Ann": {"initiative": 3}, "Cur": {"initiative": 9}})
    assert (fight.names(), fight.turn, fight.round) == (["Cur", "Ann"], "Cur", 2)


def test_someone_hidden_at_the_head_of_a_new_order_does_not_show():
    fight = duel(others=[foe("Spy", hidden=True)], options={"initiative_each_round": True})
    fight.do("end-round", rolls={"Ann": {"initiative": 3}, "Cur": {"initiative": 9}, "Spy": {"initiative": 12}})
    assert (fight.turn, fight.public["turn"], fight.public["round"]) == ("Spy", "Cur", 2)


def commanded(*others):
    return Fight(hero("Ann", "Warfare 3 (Tactics 1B)"), hero("Bo"), hero("Cy"), *others, tactics=True).do(
        "tactics", "Ann"
    )


def test_tactics_give_a_bonus_die_a_degree_and_the_director_goes_last():
    rolls = {"Ann": {"tactics": [6, 5, 3, 1]}, "Bo": {"initiative": [1, 1, 1, 2]}, "Cy": {"initiative": [1, 1]}}
    fight = commanded().do("start", rolls=rolls, choices={"Ann": {"tactics": ["Bo", "Bo"]}})
    assert fight.names() == ["Bo", "Cy", "Ann"]


def test_the_narrator_sets_the_difficulty():
    rolls = {"Ann": {"tactics": 14}, "Bo": {"initiative": [1, 1]}, "Cy": {"initiative": [1, 2]}}
    assert commanded().do("start", tactics_difficulty=15, rolls=rolls).names() == ["Cy", "Bo", "Ann"]


def test_one_director_to_a_side_and_only_by_option():
    commanded().refuses("Only one on each side", "tactics", "Bo")
    Fight(hero("Ann")).refuses("is off", "tactics", "Ann")


@pytest.mark.parametrize(
    ("abilities", "warfare", "order"),
    [("Agility 3", None, ["Cur", "Ann"]), ("Agility 2 (Quickness 1B)", None, ["Cur", "Ann"]), ("", 6, ["Ann", "Cur"])],
)
def test_two_directors_compare_agility_then_quickness_then_warfare(abilities, warfare, order):
    fight = Fight(hero("Ann"), foe("Cur", abilities), tactics=True).do("tactics", "Ann").do("tactics", "Cur")
    rolls = {"Ann": {"tactics": 2}, "Cur": {"tactics": 2}}
    if warfare:
        rolls["Ann"]["initiative"], rolls["Cur"]["initiative"] = warfare + 1, warfare
    assert fight.do("start", rolls=rolls).names() == order
