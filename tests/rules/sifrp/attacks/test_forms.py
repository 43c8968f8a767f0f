"""Divided, two-weapon, combined, cautious and reckless attacks, the charge and the counterattack."""

import pytest

from tests.support.fights import foe, hero
from tests.support.sifrp import dealt, duel, has, pool, rolled, swing

RAT = foe("Rat", health=99)
BOTH = ["Cur", "Rat"]


def healths(fight):
    return [fight[name]["health"] for name in BOTH]


def test_a_divided_attack_deals_the_dice_out_evenly_or_as_asked():
    def fight():
        return duel("Fighting 5 (Long Blades 2B)", "Longsword", others=[RAT])

    even = swing(fight(), [6, 5, 1, 1, 3, 3, 1], "divided-attack", target=BOTH)  # 3D+1B is 12, and 2D+1B is 6
    assert (healths(even), even.turn) == ([93, 96], "Cur")
    uneven = swing(fight(), [6, 4, 4, 4, 4, 1, 1], "divided-attack", target=BOTH, dice_1=1, bonus_1=0)  # 6, and 16
    assert healths(uneven) == [96, 90]


def test_each_share_takes_every_penalty_die_and_caps_its_own_bonus_dice():
    fight = duel("Fighting 4 (Long Blades 3B), Endurance 3", "Longsword", wounds=1, others=[RAT])
    swing(fight, [6, 5, 1, 1, 6, 1], "divided-attack", target=BOTH, bonus_1=3)  # 2D+2B−1D, then 2D−1D
    assert healths(fight) == [96, 96]


@pytest.mark.parametrize(
    ("weapon", "fields", "words"),
    [
        ("Greatsword", {}, "is Slow"),
        ("Myrish Crossbow", {}, "reloaded between shots"),
        ("Mace", {"target": ["Cur"]}, "at least two"),
        ("Mace", {"dice_1": 2}, "at least one test die"),
        ("Mace", {"dice_1": 2, "dice_2": 2}, "only 2D and 0B"),
        ("Mace", {"bonus_1": 1}, "only 2D and 0B"),
    ],
)
def test_attacks_that_cannot_be_divided(weapon, fields, words):
    duel("", weapon, others=[RAT]).refuses(words, "divided-attack", "Ann", **{"target": BOTH} | fields)


def test_a_fast_weapon_adds_a_bonus_die_to_each_share_past_the_limit():
    fight = duel("Fighting 2 (Bludgeons 2B)", "Quarterstaff", others=[RAT])
    assert healths(swing(fight, [1, 1, 6, 6, 1, 1], "divided-attack", target=BOTH)) == [97, 97]


def test_a_bow_can_divide():
    fight = duel("Marksmanship 4", "Hunting Bow", others=[RAT])
    assert healths(swing(fight, [3, 3, 6, 5], "divided-attack", target=BOTH)) == [97, 95]


def two_weapons(abilities="", off="Left-Hand Dagger", **more):
    fight = duel(abilities, f"Longsword, {off}", **more)
    return fight.do("interact", "Ann", weapon=off, hand="off").do("end-round")


def test_two_weapons_raise_base_damage_and_the_second_stops_parrying():
    fight = two_weapons()
    assert (fight["Ann"]["defense"], dealt(fight, 11, "two-weapon-attack"), fight["Ann"]["defense"]) == (8, 8, 6)
    assert (fight.turn, fight.do("end-turn")["Ann"]["defense"]) == ("Cur", 8)
    assert dealt(two_weapons(off="Dirk"), 6, "two-weapon-attack") == 5


def test_two_weapons_need_the_second_in_a_free_hand():
    duel("", "Longsword, Shield, Dagger").refuses("no hand free", "two-weapon-attack", "Ann", target="Cur")
    duel("", "Longsword, Dirk").refuses(
        "must first be drawn", "two-weapon-attack", "Ann", target="Cur", off_hand="Dirk"
    )
    assert dealt(duel("", "Longsword, Dirk", options={"free_draw": True}), 6, "two-weapon-attack", off_hand="Dirk") == 5


def test_a_combined_attack_adds_the_off_hand_to_each_share():
    fight = two_weapons("Fighting 4", "Dirk", others=[RAT])
    assert healths(swing(fight, [3, 3, 6, 5], "divided-attack", target=BOTH, off_hand="Dirk")) == [94, 89]


@pytest.mark.parametrize(("weapon", "damage"), [("Fist", 2), ("Gauntlet", 3), ("Improvised", 4)])
def test_unarmed_damage(weapon, damage):
    assert dealt(duel("Athletics 5", weapon), 6) == damage


def test_a_charge_costs_a_die_and_adds_two_before_multiplying():
    fight = duel("Fighting 4", "Longsword")
    assert (pool(fight, "charge"), dealt(fight, [6, 4, 1, 1], "charge", distance=8), fight.turn) == ((4, 3), 10, "Cur")


def test_a_charge_covers_twice_movement_and_needs_a_run_up():
    duel().refuses("8 yards at most", "charge", "Ann", target="Cur", distance=9)
    swing(duel(), 2).do("end-round").refuses("already engaged", "charge", "Ann", target="Cur")


def test_drawing_in_a_charge_costs_another_die():
    fight = duel("Fighting 4", "Longsword, Mace")
    assert (pool(fight, "charge", weapon="Mace"), dealt(fight, [3, 3, 3, 3], "charge", weapon="Mace")) == ((4, 2), 4)


def test_a_cautious_attack_trades_a_die_for_three_defense():
    fight = duel("Fighting 3", "Mace")
    assert (dealt(fight, [3, 3, 3], "cautious-attack"), fight["Ann"]["defense"], fight.turn) == (2, 9, "Ann")
    assert (fight.do("end-turn")["Ann"]["defense"], fight.do("end-turn")["Ann"]["defense"]) == (9, 6)


def test_a_reckless_attack_trades_five_defense_for_a_die():
    fight = duel("Agility 4", "Mace, Javelin")
    fight.refuses("needs a Fighting weapon", "reckless-attack", "Ann", target="Cur", weapon="Javelin")
    assert (dealt(fight, [4, 4, 4], "reckless-attack"), fight["Ann"]["defense"], fight.turn) == (4, 3, "Cur")
    assert fight.do("end-turn")["Ann"]["defense"] == 8


def test_aim_gives_one_bonus_die_to_the_next_attack_up_to_the_end_of_the_next_turn():
    fight = duel().do("aim", "Ann")
    fight.refuses("already aiming", "aim", "Ann")
    assert (pool(fight), fight.pool("test", "Ann", ability="Will")) == ((3, 2), (2, 2))
    assert (pool(fight.do("end-round")), pool(fight.do("end-round"))) == ((3, 2), (2, 2))
    assert pool(swing(duel().do("aim", "Ann"), [1, 2, 2])) == (2, 2)


def test_assists_add_half_a_rank_each_and_helping_an_attack_uses_ones_own():
    fight = duel("Fighting 5, Will 1", others=[hero("Bo", "Fighting 3"), hero("Cy")])
    fight.do("assist", "Ann", target="Cy").refuses("already attacked", "attack", "Ann", target="Cur")
    fight.do("assist", "Ann", target="Cy", ability="Will").do("end-turn").do("assist", "Bo", target="Cy").do("end-turn")
    assert swing(fight, 4, actor="Cy").last_roll()["total"] == 4 + 2 + 1
    assert fight.do("test", "Cy", ability="Will", dice=4).last_roll()["total"] == 5
    assert fight.do("test", "Cy", ability="Fighting", dice=4).last_roll()["total"] == 4


def waiting(weapon="Club 3", **more):
    return duel("", weapon, cur={"weapons": "Mace, Javelin", "health": 6}, **more).do("counterattack", "Ann")


def countered(fight, action, ann, cur=None, **fields):
    rolls = {"Ann": {"attack": ann}} | ({"Cur": {"attack": cur}} if cur else {})
    return fight.do(action, "Cur", target="Ann", rolls=rolls, choices={"Ann": {"counterattack": True}}, **fields)


def test_a_counterattack_interrupts_and_can_prevent_the_attack():
    fight = countered(waiting(), "attack", 6, 6)
    assert (fight["Cur"]["health"], fight["Ann"]["health"], has(fight, "Ann", "counterattack")) == (3, 4, False)
    fight = countered(waiting(), "attack", 11)
    assert (fight["Cur"]["out"], fight["Ann"]["health"]) == (True, 6)


def test_moving_up_provokes_it_and_a_shot_from_afar_does_not():
    assert countered(waiting(), "move", 6)["Cur"]["health"] == 3
    assert swing(waiting(live=True), 2, actor="Cur", target="Ann", weapon="Javelin").json()["questions"] == []


def test_a_counterattack_is_held_until_the_next_turn_starts():
    fight = swing(waiting(), 2, actor="Cur", target="Ann")
    assert (has(fight, "Ann", "counterattack"), has(fight.do("end-turn"), "Ann", "counterattack")) == (True, False)


def test_an_archer_looses_a_held_shot_at_any_time_and_a_swordsman_only_when_engaged():
    fight = swing(waiting("Hunting Bow"), 6, "strike-now")
    assert (fight["Cur"]["health"], fight.turn) == (4, "Cur")
    fight.refuses("no attack held", "strike-now", "Ann", target="Cur")
    waiting().refuses("has not engaged", "strike-now", "Ann", target="Cur")


def test_setting_for_a_charge_adds_two_and_is_the_only_use_of_a_pike():
    assert countered(waiting(), "charge", 6, 1)["Cur"]["health"] == 1
    assert countered(waiting("Pike"), "charge", 6)["Cur"]["out"]  # 2 + 2 + 2
    assert swing(waiting("Pike", live=True), 2, actor="Cur", target="Ann").json()["questions"] == []


@pytest.mark.parametrize(
    "action",
    [
        "aim",
        "cautious-attack",
        "counterattack",
        "disarm",
        "distract",
        "knockdown",
        "knockout",
        "maneuver",
        "reckless-attack",
    ],
)
def test_advanced_actions_can_be_switched_off(action):
    fields = {} if action in ("aim", "counterattack") else {"target": "Cur"}
    fight = duel(options={"advanced_actions": False})
    fight.refuses("“Advanced actions” is off", action, "Ann", **fields)
    assert (action in fight.offered("Ann"), action in duel().offered("Ann")) == (False, True)


def test_a_counterattack_on_someone_already_inside_its_reach_loses_a_die():
    fight = duel("Fighting 4", "Pole-Axe", options={"advanced_actions": True}).do("end-turn")
    swing(fight, [1, 1], actor="Cur", target="Ann").do("end-turn").do("counterattack", "Ann")
    fight.do("end-turn") if fight.turn == "Ann" else None
    fight.live = True
    fight.do("attack", "Cur", target="Ann")
    assert "2D" in fight.json()["questions"][0]["choices"][1]["detail"]


def test_nobody_charges_from_within_their_own_reach():
    fight = swing(duel("", "Longsword", options={"advanced_reach": True}), 2).do("end-round")
    fight.refuses("already engaged", "charge", "Ann", target="Cur")


def test_one_helper_counts_once():
    fight = duel("Athletics 4", others=[hero("Bob")])
    fight.do("assist", "Ann", target="Bob", ability="Athletics").do("assist", "Ann", target="Bob", ability="Athletics")
    assert rolled(fight, "Athletics", [1, 1], actor="Bob") == 2 + 2


def test_a_bought_action_gives_no_second_attack_in_the_round():
    fight = swing(duel().do("fatigue", "Cur"), 2, actor="Cur", target="Ann").do("end-turn")
    fight.refuses("already attacked", "attack", "Cur", target="Ann")
