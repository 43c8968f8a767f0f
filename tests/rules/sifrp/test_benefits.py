import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.views.offers import card
from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import dealt, duel, has, pool, rolled, swing

PRIMARY = {"tier": "primary", "abilities": "Endurance 4"}


@pytest.mark.parametrize(
    ("benefits", "sheet", "values"),
    [
        ("Armor Mastery", {"armor": "Mail"}, {"armor_rating": 6, "movement": 4, "defense": 3}),
        ("Improved Armor Mastery", {"armor": "Mail"}, {"armor_rating": 7, "defense": 4}),
        ("Armor Mastery", {}, {"armor_rating": 0}),
        ("Blood of the First Men", {}, {"health": 8}),
        ("Sangre del Rhoyne", {}, {"defense": 8}),
        ("Blood of the Rhoyne", {"defense": 9}, {"defense": 9}),
        ("Braavosi Fighter I", {"weapons": "Braavosi Blade"}, {"defense": 8}),
        ("Fast", {}, {"movement": 5, "sprint": 25}),
        ("Massive", {"weapons": "Greatsword, Shield"}, {"defense": 8}),
        ("Shield Mastery", {"abilities": "Fighting 3 (Shields 1B)", "weapons": "Mace, Shield"}, {"defense": 9}),
        ("Shield Mastery", {"abilities": "Fighting 3 (Shields 3B)", "weapons": "Mace, Shield"}, {"defense": 10}),
        ("tough", {"abilities": "Endurance 3 (Resilience 2B)"}, {"health": 11}),
        ("Water Dancer III", {"abilities": "Fighting 3 (Fencing 2B)", "weapons": "Small Sword"}, {"defense": 8}),
        (
            "Water Dancer 3",
            {"abilities": "Fighting 3 (Fencing 2B)", "weapons": "Small Sword", "armor": "Robes"},
            {"defense": 6},
        ),
        ("Childhood Disease", {}, {"health": 4}),
        ("Crippled", {"armor": "Half Plate"}, {"movement": 1}),
        ("Dwarf, Impaired Sense", {}, {"movement": 2}),
        ("Maimed (leg)", {}, {"movement": 2}),
    ],
)
def test_derived_values(benefits, sheet, values):
    ann = duel(benefits=benefits, **sheet)["Ann"]
    assert {name: ann[name] for name in values} == values


@pytest.mark.parametrize(
    ("benefits", "test", "dice", "modifier"),
    [
        ("Blood of the First Men", ("Endurance", ""), (2, 2), 2),
        ("Expertise (Long Blades)", ("Fighting", "Long Blades"), (4, 4), 0),
        ("Expertise (Long Blades)", ("Fighting", "Axes"), (3, 3), 0),
        ("Talented (Will, Cunning)", ("Cunning", ""), (2, 2), 1),
        ("Talented: Will", ("Cunning", ""), (2, 2), 0),
        ("Water Dancer I", ("Awareness", ""), (2, 2), 3),
        ("Water Dancer I", ("Agility", ""), (2, 2), 0),
        ("Water Dancer II", ("Agility", ""), (2, 2), 3),
        ("Flaw (Fighting)", ("Fighting", ""), (3, 2), 0),
        ("Flaw (Status)", ("Status", ""), (1, 1), 0),
        ("Poor Health", ("Endurance", ""), (2, 2), -3),
        ("Haunted", ("Awareness", ""), (2, 1), 0),
        ("Haunted", ("Fighting", ""), (3, 3), 2),
        ("Maimed (leg)", ("Athletics", ""), (3, 2), 0),
        ("Maimed (arm)", ("Athletics", "Climb"), (3, 1), 0),
        ("Craven", ("Will", ""), (2, 1), 0),
    ],
)
def test_tests(benefits, test, dice, modifier):
    fight = duel("Fighting 3, Athletics 3, Status 1, Cunning 2 (Memory 2B)", benefits=benefits)
    assert fight.pool("test", "Ann", ability=test[0], specialty=test[1]) == dice
    assert rolled(fight, test[0], 4, specialty=test[1]) == 4 + modifier


@pytest.mark.parametrize(
    ("benefits", "abilities", "weapon", "total", "damage"),
    [
        ("Deadly Shot", "", "Longbow 4", 6, 4 - 3 + 2),
        ("Brawler I", "Athletics 6", "Fist", 6, 4 - 3),
        ("Brawler II", "Athletics 6 (Strength 1B)", "Fist", 5, 5 * 2 - 3),
        ("Long Blade Fighter I", "", "Longsword", 10, 3 * 2 - 3),
        ("Short Blade Fighter I", "Agility 5", "Dagger", 6, 1),
        ("Short Blade Fighter II", "Agility 5, Short Blades 2B", "Dagger", 9, 6 - 2),
        ("Short Blade Fighter III", "Agility 5, Short Blades 2B", "Dagger", 9, 6 + 2 - 2),
        ("Spear Fighter III", "", "Spear", 6, 1),
        ("Weapon Mastery (Longsword)", "", "Longsword", 6, 1),
        ("Improved Weapon Mastery (Espada larga)", "", "Longsword", 6, 2),
        ("Weapon Mastery (Mace)", "", "Longsword", 6, 0),
    ],
)
def test_damage_against_three_points_of_armor(benefits, abilities, weapon, total, damage):
    assert dealt(duel(abilities, weapon, benefits=benefits, cur={"armor_rating": 3}), total) == damage


def test_anything_else_is_kept_as_text():
    fight = duel(benefits="Tough, Sponsor (Lord Frey), Talented", drawbacks="Bastard Born (")
    lines = {english(line.label): english(line.text) for line in card(fight.table, GM, "Ann").details}
    assert (lines["Benefits"], lines["Drawbacks"], "Tough" in lines) == (
        "Sponsor (Lord Frey), Talented",
        "Bastard Born (",
        True,
    )


def test_accurate_great_hunter_savant_and_night_eyes():
    archer = duel("", "Hunting Bow", benefits="Accurate")
    assert (pool(archer), pool(archer.do("quality", kind="obstacle", target=["Cur"]))) == ((2, 2), (3, 3))
    hunts = [duel("Survival 4", benefits="Great Hunter", cur={"animal": animal}) for animal in ("yes", "no")]
    assert [swing(fight, 2).last_roll()["total"] for fight in hunts] == [6, 2]
    assert pool(duel("Fighting 3", "Flail", benefits="Weapon Savant")) == (3, 3)
    owl = duel("Fighting 4", benefits="Night Eyes")
    assert [pool(owl.do("battlefield", visibility=light)) for light in ("shadowy", "darkness")] == [(4, 4), (4, 2)]


def test_deadly_shot_kills_and_hail_of_steel_makes_thrown_weapons_fast():
    assert swing(duel("", "Hunting Bow", benefits="Deadly Shot", cur={"health": 1}), 6)["Cur"]["fate"] == "death"
    fight = duel("", "Javelin", benefits="Hail of Steel", others=[foe("Rat")])
    assert swing(fight, [1, 6, 1, 6], "divided-attack", target=["Cur", "Rat"])["Rat"]["health"] == 4


@pytest.mark.parametrize(("weapon", "allowed"), [("Light Crossbow", False), ("Heavy Crossbow", True)])
def test_deft_hands_reload_a_step_quicker(weapon, allowed):
    assert ("reload" in swing(duel("", weapon, benefits="Deft Hands"), 2).allowed("Ann")) == allowed


def test_acrobatic_defense():
    fight = duel("Agility 4 (Acrobatics 2B)", benefits="Acrobatic Defense").do("acrobatic-defense", "Ann")
    assert (fight["Ann"]["defense"], fight.do("end-round")["Ann"]["defense"]) == (12, 8)
    duel(benefits="Acrobatic Defense", armor="Robes").refuses("has Bulk", "acrobatic-defense", "Ann")
    duel().refuses("does not allow", "acrobatic-defense", "Ann")


def test_companions_and_drink_count_while_the_table_says_so():
    fight = duel("Fighting 3", benefits="Animal Cohort, Cohort", drawbacks="Bound to the Bottle")
    assert (pool(fight), fight["Ann"]["defense"]) == ((3, 3), 6)
    fight.do("circumstances", "Ann", animal_near=True, cohort_near=True, drunk=True)
    assert (pool(fight), fight["Ann"]["defense"], rolled(fight, "Will", 7)) == ((4, 4), 8, 5)
    assert pool(fight.do("circumstances", "Ann", very_drunk=True)) == (4, 2)


def test_anointed_once_a_day():
    fight = duel(benefits="Anointed").do("anointed", "Ann").do("end-turn")
    assert (fight["Ann"]["defense"], has(fight.do("knockdown", "Cur", target="Ann", dice=12), "Ann", "prone")) == (
        11,
        False,
    )
    assert fight.do("end-turn")["Ann"]["defense"] == 6
    fight.refuses("already done that today", "anointed", "Ann")


def test_sinister_and_haunted_count_in_the_first_round_only():
    fight = duel("Memory 1B", benefits="Sinister", drawbacks="Haunted")
    assert (fight["Ann"]["defense"], fight.do("end-round")["Ann"]["defense"], rolled(fight, "Fighting", 7)) == (8, 6, 7)


def test_a_daily_benefit_returns_after_a_day():
    fight = duel(benefits="Pious").do("benefit", "Ann")
    assert (pool(fight), pool(swing(fight, 3))) == ((3, 3), (2, 2))
    fight.do("end-fight").do("new-fight").do("time-passes", hours=23).refuses("no benefit left", "benefit", "Ann")
    assert fight.do("time-passes", hours=1).do("benefit", "Ann").pool("test", "Ann") == (3, 3)


def test_the_ironmens_die_is_for_fighting_once_a_fight():
    fight = duel(benefits="Blood of the Ironmen").do("benefit", "Ann")
    assert (rolled(fight, "Will", [1, 2]), pool(fight)) == (3, (3, 3))
    assert "benefit" not in fight.offered("Ann")
    assert "benefit" in fight.do("end-fight").do("new-fight").offered("Ann")


@pytest.mark.parametrize(("again", "health"), [([6, 5], 95), ([1, 1], 97)])
def test_lucky_rolls_again_and_keeps_the_better(again, health):
    fight = swing(duel("", "Mace", benefits="Lucky"), [3, 3]).do(
        "benefit", "Ann", test="last", rolls={"Ann": {"second-roll": again}}
    )
    assert fight["Cur"]["health"] == health


def test_blood_of_the_andals():
    fight = duel(benefits="Blood of the Andals (Will)")
    assert rolled(fight.do("benefit", "Ann", benefit="andals"), "Cunning", 7) == 9
    fight.do("benefit", "Ann", benefit="andals-reroll")
    assert rolled(fight, "Will", [1, 1], rolls={"Ann": {"test": [1, 1], "second-roll": [4, 4]}}) == 8


def test_danger_sense_rerolls_ones_on_initiative_and_denies_surprise():
    fight = Fight(hero("Ann", benefits="Danger Sense"), foe("Cur"))
    rolls = {"Ann": {"initiative": [1, 4], "reroll": [5]}, "Cur": {"stealth": 12, "initiative": 3}}
    assert (fight.do("start", hiding="foes", rolls=rolls)["Ann"]["initiative"], pool(fight, actor="Cur")) == (9, (2, 2))


def test_water_dancers_are_harder_to_surprise():
    fight = Fight(hero("Ann", benefits="Water Dancer I"), foe("Cur"))
    fight.do("start", hiding="foes", rolls={"Ann": {"initiative": 9}, "Cur": {"stealth": 9, "initiative": 3}})
    assert pool(fight, actor="Cur") == (2, 2)


def test_inept_throws_sixes_again():
    fight = duel(drawbacks="Inept").do("test", "Ann", ability="Agility", rolls={"Ann": {"test": [6, 3], "reroll": [2]}})
    assert fight.last_roll()["total"] == 5


@pytest.mark.parametrize(
    ("lines", "rolls", "left"),
    [({"injuries": 1}, {"recovery": 6}, 0), ({"wounds": 1}, {"wound-recovery": [3, 3, 3]}, 0)],
)
def test_hardy_skips_one_penalty_on_recovery(lines, rolls, left):
    ann = Fight(hero("Ann", "Endurance 3", benefits="Hardy", **lines)).do("time-passes", weeks=1, rolls={"Ann": rolls})[
        "Ann"
    ]
    assert ann["injuries"] + ann["wounds"] == left


def berserk(harm, rolls, **more):
    fight = duel("Fighting 3 (Bludgeons 2B)", "Mace", benefits="Berserker", cur={"weapons": "Club 9"}, **more).do(
        "end-turn"
    )
    choices = {"Ann": {"harm": harm} | ({"free-attack": True} if "attack" in rolls else {})}
    return swing(fight, 6, actor="Cur", target="Ann", choices=choices, rolls={"Ann": rolls})


def test_a_berserker_strikes_back_without_bonus_dice():
    assert berserk({"injuries": 2}, {"attack": [3, 3, 2]})["Cur"]["health"] == 97


def test_a_berserker_fights_on_past_a_fatal_wound_until_the_fight_ends():
    sturdy = {"wounds": 1, "will": 5}
    assert berserk({"wound": True}, {"will": 11}, **sturdy)["Ann"]["fate"] == "death"
    fight = berserk({"wound": True}, {"will": 12}, **sturdy)
    assert (fight["Ann"]["out"], fight.do("end-fight")["Ann"]["fate"]) == (False, "death")


def test_fury():
    fight = duel("Fighting 4", "Mace", benefits="Fury")
    assert (pool(fight, technique="Fury"), dealt(fight, 6, technique="Fury"), fight.turn) == ((4, 2), 6, "Cur")


def styled(style, specialty, weapon, **more):
    return duel(f"Fighting 4 ({specialty} 3B)", weapon, benefits=f"{style} III", **{"cur": PRIMARY} | more)


def test_axe_fighter_one_bleeds_through_armor():
    fight = styled("Axe Fighter", "Axes", "Battleaxe", cur={"armor": "Padded"})
    fight.refuses("too few bonus dice", "attack", "Ann", target="Cur", technique="Axe Fighter I", give_up=4)
    assert dealt(fight, [2, 2, 1, 1, 1], technique="Axe Fighter I", give_up=2) == 1
    assert (fight.do("end-turn")["Cur"]["health"], fight.do("end-round").do("end-round")["Cur"]["health"]) == (96, 96)


@pytest.mark.parametrize(
    ("style", "specialty", "weapon", "tier", "total", "wounds", "movement"),
    [
        ("Axe Fighter", "Axes", "Battleaxe", "II", 10, 0, 4),
        ("Axe Fighter", "Axes", "Battleaxe", "II", 11, 1, 4),
        ("Axe Fighter", "Axes", "Battleaxe", "III", 6, 1, 2),
        ("Long Blade Fighter", "Long Blades", "Longsword", "III", 14, 0, 4),
        ("Long Blade Fighter", "Long Blades", "Longsword", "III", 15, 1, 2),
    ],
)
def test_giving_up_every_bonus_die_to_wound_and_maim(style, specialty, weapon, tier, total, wounds, movement):
    fight = styled(style, specialty, weapon)
    assert pool(fight, technique=f"{style} {tier}") == (4, 4)
    cur = swing(fight, total, technique=f"{style} {tier}")["Cur"]
    assert (cur["wounds"], cur["movement"]) == (wounds, movement)


def test_bludgeon_fighter():
    def struck(total, **technique):
        return swing(
            styled("Bludgeon Fighter", "Bludgeons", "Mace", cur=PRIMARY | {"armor": "Padded"}), total, **technique
        )

    assert struck(11)["Cur"]["armor_rating"] == 0
    fight = struck(16, technique="Bludgeon Fighter II").do("end-turn")
    assert (fight["Cur"]["armor_rating"], rolled(fight, "Will", 7, "Cur"), fight.do("move", "Cur").turn) == (
        1,
        5,
        "Ann",
    )
    felled = struck(11, technique="Bludgeon Fighter III")["Cur"]
    assert (felled["conditions"], felled["wounds"]) == (["dazed", "prone"], 1)


def test_braavosi_fighter():
    fight = styled("Braavosi Fighter", "Fencing", "Braavosi Blade")
    assert (swing(fight, 11, technique="Braavosi Fighter II")["Ann"]["defense"], fight.turn) == (6 + 1 + 2, "Cur")
    swing(fight, 8, actor="Cur", target="Ann", choices={"Ann": {"free-attack": True}}, rolls={"Ann": {"attack": 6}})
    assert fight["Cur"]["health"] == 99 - 4 - 2


def test_a_brawler_trades_three_degrees_to_stun():
    fight = styled("Brawler", "Brawling", "Fist")
    assert dealt(fight, 19, choices={"Ann": {"stun": True}}, rolls={"Cur": {"rounds": [3]}}) == 1
    assert fight["Cur"]["defense"] == 1


def test_long_blade_fighter():
    def fight(**more):
        return styled("Long Blade Fighter", "Long Blades", "Longsword", **more)

    assert [dealt(fight(), total, technique="Long Blade Fighter I") for total in (4, 5, 24)] == [0, 6, 12]
    assert fight().preview("attack", "Ann", target="Cur", technique="Long Blade Fighter I").odds[1].ways == 0
    assert swing(fight(cur={"weapons": "Mace, Shield"}), 7).last_roll()["total"] == 7
    assert "forced back 1 yard" in swing(fight(), 6, technique="Long Blade Fighter II", give_up=3).log()


def test_pole_arm_fighter():
    def fight(**more):
        return styled("Pole-Arm Fighter", "Pole-Arms", "Halberd", **more)

    swept = swing(fight(others=[foe("Rat", defense=7)]), 10, "sweep", target=["Cur", "Rat"])
    assert (swept["Cur"]["health"], has(swept, "Cur", "prone"), has(swept, "Rat", "prone")) == (94, True, False)
    rider = fight(cur={"mount": "Pony"})
    assert pool(rider, "pull-rider", technique="Pole-Arm Fighter II") == (6, 6)
    rider.do(
        "pull-rider",
        "Ann",
        target="Cur",
        technique="Pole-Arm Fighter II",
        rolls={"Ann": {"pull-rider": 7, "scatter": [1, 1]}},
    )
    assert rider["Ann"]["in_hand"] == []
    assert [has(swing(fight(), total, technique="Pole-Arm Fighter III"), "Cur", "pinned") for total in (10, 11)] == [
        False,
        True,
    ]


def test_a_short_blade_fighter_draws_free():
    assert swing(styled("Short Blade Fighter", "Short Blades", "Mace, Dagger"), 4, weapon="Dagger").turn == "Ann"


def test_spear_fighter():
    fight = duel("Athletics 4", "Spear", benefits="Spear Fighter II")
    assert (pool(fight, "knockdown"), pool(fight, distance=1)) == ((5, 5), (2, 2))
    assert (dealt(fight, [1, 2, 6, 5], technique="Spear Fighter I"), fight.turn) == (6, "Cur")


def test_double_and_triple_shot():
    fight = duel("Marksmanship 4", "Hunting Bow", benefits="Triple Shot", others=[foe("Rat")])
    assert dealt(fight, [2, 2, 2, 1, 4, 4, 3, 1], "double-shot", target=["Cur"]) == 2 + 4
    swing(fight.do("end-round"), [3, 3, 1, 1] * 3, "triple-shot", target=["Cur", "Rat"])
    assert (fight["Cur"]["health"], fight["Rat"]["health"]) == (89, 4)
    duel("", "Sling", benefits="Double Shot").refuses("needs a bow", "double-shot", "Ann", target=["Cur"])


def test_a_craven_may_find_courage_once_a_round():
    fight = duel("Will 4", drawbacks="Craven").do("courage", "Ann", dice=11)
    fight.refuses("already tried", "courage", "Ann")
    assert (pool(fight), pool(fight.do("end-round").do("courage", "Ann", dice=12)), fight.turn) == (
        (2, 1),
        (3, 2),
        "Ann",
    )


@pytest.mark.parametrize(("face", "dice"), [(1, (2, 2)), (2, (3, 2))])
def test_a_cursed_point_is_wasted_on_a_one(face, dice):
    fight = duel(drawbacks="Cursed", destiny=1).do("spend-destiny", "Ann", rolls={"Ann": {"curse": [face]}})
    assert (pool(fight), fight["Ann"]["destiny"]) == (dice, 0)


def test_fear_lasts_until_a_six():
    fight = duel(drawbacks="Fear (rats)").do("circumstances", "Ann", afraid=True)
    assert [pool(fight.do("end-round", rolls={"Ann": {"fear": [face]}})) for face in (5, 6)] == [(2, 1), (2, 2)]


def test_the_feeble_and_the_one_armed():
    assert (pool(duel(drawbacks="Feeble")), rolled(duel(drawbacks="Feeble"), "Will", 7)) == (None, 7)
    duel("", "Greatsword", drawbacks="Maimed (arm)").refuses("one good arm", "attack", "Ann", target="Cur")


def test_a_daze_shortens_a_turn_that_was_put_off():
    fight = duel("Bludgeons 1B", "Mace", benefits="Bludgeon Fighter II", others=[hero("Bo")])
    fight.do("delay", "Ann").do("delay", "Cur").do("step-in", "Ann")
    swing(fight, 6, technique="Bludgeon Fighter II").do("end-turn").do("end-turn")
    fight.refuses("only a lesser action", "pass", "Cur")
