"""Sprinting, standing, fleeing, free attacks and advanced reach."""

import pytest

from tests.support.sifrp import dealt, duel, has, pool, swing


def test_a_sprint_is_a_greater_action_up_to_the_sprint_figure():
    duel(armor="Splint").refuses("9 yards at most", "sprint", "Ann", distance=10)
    assert duel(armor="Splint").do("sprint", "Ann", distance=9).turn == "Cur"


def test_distances_can_be_called_metres():
    duel(options={"metres": True}).refuses("4 metres at most", "move", "Ann", distance=5)


@pytest.mark.parametrize(
    ("armor", "benefits", "turn"), [("Mail", "", "Ann"), ("Mail", "Armor Mastery", "Ann"), ("Scale", "", "Cur")]
)
def test_standing_is_greater_in_armor_listed_at_six(armor, benefits, turn):
    fight = duel(armor=armor, benefits=benefits).do("fall-down", "Ann")
    assert fight.turn == "Ann"
    fight.refuses("must stand up first", "move", "Ann")
    assert (fight.do("end-round").do("stand-up", "Ann").turn, has(fight, "Ann", "prone")) == (turn, False)


def test_someone_who_flees_is_gone_unless_a_foe_catches_up():
    assert duel().do("flee", "Ann").do("end-turn")["Ann"]["fate"] == "fled"
    caught = swing(duel(), 2).do("end-round").do("flee", "Ann").do("sprint", "Cur", target="Ann")
    assert (caught["Ann"]["out"], caught.turn) == (False, "Ann")


def engaged(rule, weapons="Mace", abilities="Fighting 2 (Bludgeons 1B)", **options):
    cur = {"weapons": weapons, "abilities": abilities}
    return swing(duel("Endurance 4", cur=cur, options={"free_attacks": rule} | options), 2)


@pytest.mark.parametrize(("rule", "distance", "health"), [("none", 4, 12), ("passive", 1, 12), ("passive", 2, 10)])
def test_a_free_attack_is_passive_fighting_against_someone_who_moves_off(rule, distance, health):
    assert engaged(rule).do("move", "Ann", distance=distance)["Ann"]["health"] == health


def test_a_free_attack_has_degrees_can_miss_and_needs_a_fighting_weapon():
    assert engaged("passive", abilities="Fighting 4").do("move", "Ann")["Ann"]["health"] == 6
    assert engaged("passive", abilities="Fighting 1").do("move", "Ann")["Ann"]["health"] == 12
    assert engaged("passive", "Hunting Bow").do("move", "Ann")["Ann"]["health"] == 12


def test_once_out_of_reach_one_moves_freely():
    assert engaged("passive").do("move", "Ann").do("end-round").do("move", "Ann")["Ann"]["health"] == 10


def fled(pursuit, rolls=None, weapons="Mace", **gm):
    choices = {"Cur": {"pursuit": pursuit}, "GM": gm}
    return engaged("playtest", weapons).do("end-round").do("flee", "Ann", choices=choices, rolls=rolls)


def test_under_the_playtest_a_hit_stops_the_runner():
    fight = fled("both", {"Cur": {"attack": [2, 2, 2, 1]}}, opportunity="D")
    assert (fight["Ann"]["health"], has(fight, "Ann", "fleeing")) == (10, False)


@pytest.mark.parametrize(("run", "away"), [(7, False), (8, True)])
def test_after_a_miss_the_runner_must_win_the_chase(run, away):
    fight = fled("both", {"Cur": {"attack": [2, 2, 1, 1], "chase": 7}, "Ann": {"chase": run}}, opportunity="B")
    assert has(fight, "Ann", "fleeing") == away


def test_a_foe_can_let_them_go_and_the_narrator_sets_the_penalty_on_shots():
    fight = fled("", weapons="Mace, Sling", shots=2).do("edit", "Cur", marksmanship=4)
    assert pool(fight, actor="Cur", weapon="Sling") == (4, 2)


ADVANCED = {"advanced_reach": True}


@pytest.mark.parametrize(
    ("weapon", "distance", "kept"),
    [
        ("Longsword", 0, 3),
        ("Longsword", 1, 4),
        ("Longsword", 2, 3),
        ("Mace", 1, 3),
        ("Spear", 3, 4),
        ("Longaxe", 2, 4),
        ("Longaxe", 3, 3),
    ],
)
def test_advanced_reach_costs_a_die_a_yard_either_way(weapon, distance, kept):
    assert pool(duel("Fighting 4 (Axes 1B)", weapon, options=ADVANCED), distance=distance) == (4, kept)


@pytest.mark.parametrize(("weapon", "distance"), [("Longsword", 7), ("Spear", 1), ("Mace", 6)])
def test_beyond_that_there_is_no_attack(weapon, distance):
    duel("", weapon, options=ADVANCED).refuses("strikes from", "attack", "Ann", target="Cur", distance=distance)


def test_a_swordsman_crowded_by_a_dagger_steps_back_a_yard():
    fight = duel("Fighting 4", "Longsword", cur={"weapons": "Dagger"}, options=ADVANCED | {"free_attacks": "passive"})
    swing(fight.do("end-turn"), 2, actor="Cur", target="Ann").do("end-turn")
    assert (pool(fight), pool(fight.do("move", "Ann", distance=1)), fight["Ann"]["health"]) == ((4, 3), (4, 4), 6)


def test_two_weapons_of_unequal_reach_cost_a_die():
    assert pool(duel("Fighting 4", "Longsword", options=ADVANCED), "two-weapon-attack") == (4, 3)
    assert dealt(duel("Fighting 4", "Mace", options=ADVANCED), [2, 2, 1, 1], "two-weapon-attack") == 3


def test_moving_toward_the_foe_one_is_beside_is_still_leaving():
    fight = swing(duel(options={"free_attacks": "passive"}), [1, 1]).do("move", "Ann", target="Cur")
    assert "Cur has a free attack on Ann" in fight.log()


def test_a_free_attack_that_impales_stops_the_move():
    fight = duel(
        health=99,
        cur={"abilities": "Fighting 4 (Spears 1B)", "weapons": "Boar Spear"},
        options={"free_attacks": "passive"},
    )
    assert "Ann moves" not in swing(fight, 2).do("move", "Ann", rolls={"Cur": {"impale": 9}}).log()
