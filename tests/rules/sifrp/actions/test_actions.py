import pytest

from rules.core.model.fight import GM
from rules.core.views.fight_view import view
from rules.sifrp.model import derived
from tests.support.fights import Fight, foe, hero


def duel(abilities="", **lines):
    return Fight(hero("Ann", abilities, **lines), foe("Cur", weapons="Mace")).begin()


def test_two_lesser_actions_end_the_turn():
    fight = duel().do("move", "Ann")
    assert (fight.turn, fight.do("interact", "Ann", note="Opens the door").turn) == ("Ann", "Cur")


@pytest.mark.parametrize("action", ["dodge", "pass", "catch-breath", "yield"])
def test_a_greater_action_needs_the_whole_turn(action):
    duel().do("move", "Ann").refuses("takes the whole turn", action, "Ann")
    fight = duel()
    fight.die = lambda sides: 3
    assert fight.do(action, "Ann").turn == "Cur"


def test_lesser_actions_are_not_saved_up():
    fight = duel().do("end-round").do("move", "Ann").do("move", "Ann")
    assert fight.turn == "Cur"


def test_one_attack_a_round():
    duel().do("attack", "Ann", target="Cur", dice=2).refuses("already attacked", "attack", "Ann", target="Cur")


def test_nothing_happens_before_the_start_or_after_the_end():
    Fight(hero("Ann")).refuses("has not started", "move", "Ann")
    duel().do("end-fight").refuses("fight is over", "move", "Ann")


def test_a_move_is_at_most_movement():
    duel(armor="Mail").refuses("3 yards at most", "move", "Ann", distance=4)


def test_moving_keeps_track_of_distance_and_engagement():
    fight = duel("Marksmanship 3", weapons="Javelin").do("attack", "Ann", target="Cur", distance=12, dice=2)
    assert fight.do("move", "Ann", target="Cur").pool("attack", "Ann", target="Cur") == (3, 3)
    fight.do("move", "Cur", target="Ann").do("move", "Cur", target="Ann").do("end-turn")
    assert [(one.name, other.name) for one, other in view(fight.table, GM).engaged] == [("Ann", "Cur")]
    assert view(fight.do("move", "Cur").table, GM).engaged == []


def test_interact_readies_a_shield_or_a_second_weapon():
    fight = duel(weapons="Mace, Dagger")
    assert fight.do("interact", "Ann", weapon="Dagger", hand="off")["Ann"]["defense"] == 7


def test_dodge_replaces_defense_until_the_next_turn_and_adds_the_shield():
    fight = duel("Agility 3 (Dodge 1B), Fighting 2 (Shields 2B)", armor="Ring", weapons="Mace, Shield", injuries=1)
    assert fight.do("dodge", "Ann", dice=[6, 5, 4, 1, 1])["Ann"]["defense"] == 15 - 2 - 1 + 2
    assert fight.do("end-turn")["Ann"]["defense"] == 3 + 2 + 2 - 2 + 2


def test_dodge_counts_even_if_worse_and_needs_a_shield_for_shields_dice():
    fight = duel("Fighting 2 (Shields 2B)")
    fight.refuses("2 yards at most", "dodge", "Ann", distance=3)
    assert fight.do("dodge", "Ann", dice=[1, 2])["Ann"]["defense"] == 3


def test_pass_gives_two_bonus_dice_once_within_the_cap_and_does_not_stack():
    fight = duel("Fighting 5, Will 1").do("pass", "Ann").do("end-turn").do("pass", "Ann").do("end-turn")
    assert (fight.pool("attack", "Ann"), fight.pool("test", "Ann", ability="Will")) == ((7, 5), (2, 1))
    assert fight.do("test", "Ann", ability="Will", dice=[1, 2]).pool("attack", "Ann") == (5, 5)


@pytest.mark.parametrize(
    ("faces", "injuries", "health"), [([1, 1, 1, 1], 4, 2), ([2, 1, 1, 1], 0, 3), ([6, 6, 6, 6], 0, 5)]
)
def test_catching_your_breath_removes_a_point_a_degree(faces, injuries, health):
    fight = duel("Endurance 4", injuries=injuries).do("adjust", target="Ann", health=1)
    assert fight.do("catch-breath", "Ann", dice=faces)["Ann"]["health"] == health


def test_catching_your_breath_below_zero_or_at_full_health_restores_nothing():
    fight = duel(injuries=2, wounds=1).do("adjust", target="Ann", health=1)
    assert fight.do("catch-breath", "Ann", dice=[1, 1])["Ann"]["health"] == 1
    assert duel().do("catch-breath", "Ann", dice=[6, 6])["Ann"]["health"] == 6


@pytest.mark.parametrize(("cost", "turn"), [("free", "Ann"), ("lesser", "Ann"), ("greater", "Cur")])
def test_use_ability_takes_any_cost_and_any_test(cost, turn):
    fight = duel("Athletics 3 (Strength 1B)")
    test = {"ability": "Athletics", "specialty": "Strength", "difficulty": 9, "rolls": {"Ann": {"test": [6, 5, 3, 1]}}}
    fight.do("use-ability", "Ann", cost=cost, **test)
    assert (fight.last_roll()["verdict"], fight.turn) == ("Two degrees", turn)


@pytest.mark.parametrize(("total", "verdict"), [(4, "Critical failure"), (5, "Failure"), (9, "One degree")])
def test_a_free_test_needs_no_turn(total, verdict):
    assert duel().do("test", "Cur", difficulty=9, dice=total).last_roll()["verdict"] == verdict


def test_passive_results_ignore_harm_but_not_armor():
    (ann, _) = duel("Agility 3 (Balance 2B), Will 3", armor="Mail", injuries=2, wounds=1).table.fight.combatants
    assert (derived.passive(ann, "Agility", "Balance").total, derived.passive(ann, "Will").total) == (11, 12)


def test_a_dodge_replaces_a_corrected_defense_and_a_corrected_dodge_ends_with_it():
    fight = duel().do("adjust", target="Ann", defense=10).do("dodge", "Ann", dice=8)
    assert (fight["Ann"]["defense"], fight.do("adjust", target="Ann", defense=3)["Ann"]["defense"]) == (8, 3)
    assert fight.do("end-turn")["Ann"]["defense"] == 10


def test_a_dropped_shield_neither_defends_nor_weighs():
    ann = duel(weapons="Mace, Tower Shield", defense=12).do("drop", "Ann", weapon="Tower Shield")["Ann"]
    assert (ann["defense"], ann["movement"]) == (6, 4)
