import pytest

from rules.core.basics.errors import Forbidden
from rules.core.basics.messages import english
from rules.sifrp.model.weapons import WEAPONS
from rules.sifrp.rolls.pools import degrees
from tests.support.fights import Fight, foe, hero


def versus(abilities="", weapons="", armor="", options=None, **lines):
    """Ann attacks a dummy with Defense 6 and Health 99."""
    dummy = foe("Dummy", armor=armor, defense=6, health=99)
    return Fight(hero("Ann", abilities, weapons=weapons, **lines), dummy, **options or {}).begin()


def dealt(fight, total, **fields):
    return 99 - fight.do("attack", "Ann", target="Dummy", dice=total, **fields)["Dummy"]["health"]


@pytest.mark.parametrize(
    ("result", "count"), [(8, 0), (9, 1), (13, 1), (14, 2), (18, 2), (19, 3), (23, 3), (24, 4), (50, 4)]
)
def test_degrees_against_nine(result, count):
    assert degrees(result, 9) == count


def test_bonus_dice_are_thrown_but_not_kept():
    fight = versus("Fighting 3 (Long Blades 2B)", "Longsword").do("attack", "Ann", target="Dummy", dice=[1, 2, 3, 4, 5])
    assert fight.last_roll()["total"] == 12


def test_penalty_dice_are_thrown_and_fewer_are_kept():
    fight = versus("Fighting 4 (Long Blades 1B), Endurance 3", "Longsword", wounds=2)
    assert fight.pool("attack", "Ann") == (5, 2)
    assert fight.do("attack", "Ann", target="Dummy", dice=[1, 6, 2, 5, 4]).last_roll()["total"] == 11


def test_bonus_dice_are_capped_by_test_dice_before_penalties():
    assert versus("Fighting 2 (Axes 2B)", "Battleaxe").pool("attack", "Ann", bonus_dice=3, test_dice=-1) == (4, 1)
    assert versus("Fighting 2 (Axes 2B)", "Battleaxe").pool("attack", "Ann", bonus_dice=3, test_dice=1) == (6, 3)


def test_with_no_die_to_keep_the_test_fails_after_a_warning():
    fight = versus("Fighting 2", "Superior Flail").do("adjust", target="Dummy", defense=1)
    assert "will fail" in english(fight.preview("attack", "Ann").warning)
    assert fight.do("attack", "Ann", target="Dummy").last_roll()["verdict"] == "Miss"
    assert versus("Fighting 2", "Flail", options={"keep_one_die": True}).pool("attack", "Ann") == (2, 1)


def test_the_odds_of_each_degree():
    # Three dice against 6: 3–5, 6–10, 11–15 and 16–18.
    odds = versus("Fighting 3").preview("attack", "Ann", target="Dummy").odds
    assert [(chance.ways, chance.out_of) for chance in odds] == [(10, 216), (98, 216), (98, 216), (10, 216), (0, 216)]


def test_the_odds_count_wounds_and_injuries():
    fight = versus("Fighting 4, Endurance 3", wounds=1, injuries=2).do("adjust", target="Dummy", defense=10)
    assert sum(chance.ways for chance in fight.preview("attack", "Ann", target="Dummy").odds[1:]) == 799


@pytest.mark.parametrize(("dice", "pool"), [(3, (5, 4)), (2, (4, 4)), (1, (4, 3)), (0, (4, 2))])
def test_training_costs_bonus_dice_and_then_penalty_dice(dice, pool):
    assert versus(f"Fighting 4 (Bludgeons {dice}B)", "Flail").pool("attack", "Ann") == pool


@pytest.mark.parametrize(
    ("weapon", "result", "damage"),
    [("Poor Mace", 7, 2), ("Mace", 10, 2), ("Superior Mace", 11, 4), ("Mace (Valyrian steel)", 11, 6)],
)
def test_grades(weapon, result, damage):
    fight = versus("Fighting 3", weapon)
    assert (dealt(fight, [4, 3, 3]), fight.last_roll()["total"]) == (damage, result)


@pytest.mark.parametrize(
    ("abilities", "weapon", "damage"),
    [
        ("Athletics 4", "Warhammer", 7),
        ("Athletics 4 (Strength 2B)", "Warhammer", 9),
        ("Athletics 4 (Strength 2B)", "Longsword", 5),
        ("Agility 5", "Dagger", 3),
        ("Agility 1", "Dagger", 1),
        ("Athletics 2", "Fist", 1),
        ("Athletics 4 (Strength 2B)", "Bite 5 (Powerful)", 5),
        ("Athletics 4", "Longsword 9", 9),
    ],
)
def test_base_damage(abilities, weapon, damage):
    assert dealt(versus(abilities, weapon), 6) == damage


@pytest.mark.parametrize("name", [name for name in WEAPONS if name != "Pike"])
def test_every_weapon_can_hit(name):
    abilities = "Fighting 6, Marksmanship 6, Agility 5, Athletics 5, Animal Handling 5"
    weapon = WEAPONS[name]
    assert dealt(versus(abilities, name), 10) == (5 + weapon.damage_modifier if name != "Net" else 0)


@pytest.mark.parametrize(
    ("weapon", "armor", "total", "damage"),
    [
        ("Longsword", "Mail", 16, 4),
        ("Longsword", "Mail", 6, 0),
        ("Stiletto", "Mail", 16, 3),
        ("Stiletto", "Padded", 6, 2),
    ],
)
def test_armor_comes_off_after_degrees_and_piercing_ignores_some(weapon, armor, total, damage):
    assert dealt(versus("Fighting 3 (Short Blades 1B)", weapon, armor), total) == damage


def test_adaptable_adds_one_in_two_hands_which_needs_a_free_hand():
    assert (dealt(versus("", "Battleaxe"), 11), dealt(versus("", "Battleaxe"), 11, hands=2)) == (4, 6)
    fight = versus("", "Battleaxe, Shield")
    fight.refuses("no free hand", "attack", "Ann", target="Dummy", hands=2)
    assert dealt(fight.do("drop", "Ann", weapon="Shield"), 6, hands=2) == 3


def test_a_two_handed_weapon_in_one_hand():
    assert versus("Fighting 4", "Greatsword").pool("attack", "Ann", hands="1") == (4, 2)


@pytest.mark.parametrize(
    ("weapon", "distance", "kept"),
    [
        ("Javelin", 0, 5), ("Javelin", 10, 5), ("Javelin", 11, 4), ("Javelin", 20, 4), ("Javelin", 21, 3),
        ("Hunting Bow", 100, 5), ("Hunting Bow", 101, 4), ("Hunting Bow", 201, 3), ("Longaxe", 3, 5), ("Longaxe", 2, 4),
    ],
)  # fmt: skip
def test_range_and_reach(weapon, distance, kept):
    assert versus("Fighting 5 (Axes 1B), Marksmanship 5", weapon).pool("attack", "Ann", distance=distance) == (5, kept)


@pytest.mark.parametrize(
    ("weapon", "distance", "words"),
    [("Longaxe", 8, "3 yards at most"), ("Mace", 5, "adjacent"), ("Pike", 0, "against a charge")],
)
def test_attacks_that_a_weapon_cannot_make(weapon, distance, words):
    versus("Fighting 4", weapon).refuses(words, "attack", "Ann", target="Dummy", distance=distance)


def test_mounted_and_unwieldy_weapons():
    rider = "Fighting 5 (Spears 1B)"
    assert versus(rider, "War Lance").pool("attack", "Ann", target="Dummy") == (5, 3)
    assert versus(rider, "War Lance", mount="Courser").pool("attack", "Ann", target="Dummy") == (6, 5)
    assert versus(rider, "Greatsword", mount="Courser").pool("attack", "Ann", target="Dummy") == (6, 3)


def test_a_defensive_weapon_does_not_defend_after_attacking_until_the_next_turn():
    fight = versus("Fighting 2 (Fencing 1B)", "Braavosi Blade, Shield")
    assert fight["Ann"]["defense"] == 9
    assert fight.do("attack", "Ann", target="Dummy", dice=2).do("end-turn")["Ann"]["defense"] == 8
    assert fight.do("end-turn")["Ann"]["defense"] == 9


def test_drawing_to_attack_takes_the_other_lesser_action():
    fight = versus("", "Longsword, Mace")
    assert (dealt(fight, 6, weapon="Mace"), fight.turn) == (2, "Dummy")
    fight.do("end-turn").do("move", "Ann").refuses("none is to spare", "attack", "Ann", weapon="Longsword", distance=0)
    free = versus("", "Longsword, Mace", options={"free_draw": True})
    assert (dealt(free, 6, weapon="Mace"), free.turn) == (2, "Ann")


def test_the_last_target_and_distance_are_the_defaults():
    fight = versus("Marksmanship 3", "Hunting Bow").do("attack", "Ann", target="Dummy", distance=150, dice=2)
    fight.do("end-round").do("attack", "Ann", dice=[3, 3, 3])
    assert (fight.last_roll()["total"], fight["Dummy"]["health"]) == (6, 97)


def test_modifiers_are_the_gms_alone():
    fight = versus("", "Mace")
    fight.refuses("Only the GM", "attack", "Ann", by=fight.seat("Ann"), target="Dummy", modifier=5, error=Forbidden)
    assert dealt(fight, 6, modifier=5, damage=1) == 6


def test_the_log_shows_the_sum():
    fight = versus("Fighting 4 (Long Blades 2B), Athletics 3", "Longsword", "Hard Leather", injuries=1)
    dealt(fight, [6, 5, 4, 4, 2, 1])
    assert fight.last_roll()["sums"] == [
        "Fighting 4D · Long Blades +2B · injury −1",
        "19 − 1 injury = 18 against Defense 6",
        "4 × 3 − 3 armor = 9",
    ]


def test_nobody_attacks_themselves_or_the_fallen():
    fight = versus().do("adjust", target="Dummy", health=0)
    fight.refuses("cannot attack themselves", "attack", "Ann", target="Ann")
    fight.refuses("Dummy is out of the fight", "attack", "Ann", target="Dummy")


def test_a_spear_drawn_in_one_hand_leaves_the_shield_up():
    fight = versus("Fighting 4", "Longsword, Shield, Spear")
    assert (dealt(fight, 6, weapon="Spear", hands=1), fight["Ann"]["defense"]) == (2, 8)


def test_a_thrown_axe_is_no_longer_in_hand():
    fight = versus("", "Hand Axe, Hand Axe (thrown)")
    assert (dealt(fight, 6, weapon="Hand Axe (thrown)"), fight.do("end-round")["Ann"]["defense"]) == (2, 6)


def test_a_script_defaults_to_the_first_weapon_and_a_page_to_the_one_in_hand():
    fight = versus("", "Longsword, Mace").do("interact", "Ann", weapon="Mace").do("end-round")
    assert (english(fight.preview("attack", "Ann").title), dealt(fight, 6)) == ("Mace", 3)


def test_the_gm_can_allow_a_blow_at_someone_who_has_yielded():
    fight = versus("", "Mace").do("end-turn").do("yield", "Dummy")
    fight.refuses("Dummy has yielded", "attack", "Ann", target="Dummy")
    assert dealt(fight, 6, extra={"overrule": True}) == 2
