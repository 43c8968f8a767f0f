"""The roll, the start of a fight, moving, attacking and being hurt."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.fights import hero
from tests.support.termite import BARE_HIT, MISS, Conflict, ann, cur


@pytest.mark.parametrize(
    ("face", "verdict"),
    [
        (1, "Critical · 4 successes"),
        (7, "2 successes"),
        (8, "1 success"),
        (10, "1 success"),
        (11, "1 failure"),
        (13, "1 failure"),
        (14, "2 failures"),
        (20, "Fumble · 4 failures"),
    ],
)
def test_a_simple_roll(face, verdict):
    assert Conflict().do("test", "Ann", dice=[face]).last_roll()["verdict"] == verdict


@pytest.mark.parametrize(
    ("difficulty", "face", "verdict"), [(14, 6, "1 success"), (14, 7, "1 failure"), (99, 1, "Critical · 1 success")]
)
def test_a_resisted_roll(difficulty, face, verdict):
    assert Conflict().do("test", "Ann", dice=[face], difficulty=difficulty).last_roll()["verdict"] == verdict


def test_a_level_contest_is_rolled_again():
    fight = Conflict().do("test", "Ann", target="Cur", rolls={"Ann": {"contest": [12, 9]}, "Cur": {"contest": [19, 5]}})
    assert "Cur wins the contest" in fight.log()


def test_the_core_rolls_numbers_are_options():
    assert Conflict(resisted_base=12).needs() == 12
    assert Conflict(success_step=2).do("test", "Ann", dice=[6]).last_roll()["verdict"] == "3 successes"


def test_determination_throws_the_same_roll_again():
    fight = Conflict(ann(determination=1), cur()).strike(MISS)
    fight.do("reroll", "Ann", test="last", rolls={"Ann": {"reroll": [10], "damage": [4]}})
    assert (fight["Cur"]["health"], fight["Ann"]["determination"]) == (11, 0)


def test_bravery_orders_and_surrender():
    fight = Conflict(ann(skills="Command 2"), cur(skills="Faith 1"), cur("Boss"))
    assert fight.do("bravery", target=["Cur"], rolls={"Cur": {"bravery": [12]}})["Cur"]["fate"] == "backed down"
    fight.refuses("not Boss's turn", "command", "Boss", dice=[10])
    assert (fight.skip().do("command", "Boss", dice=[10])["Cur"]["out"], fight.turn) == (False, "Ann")
    fight.do("intimidate", "Ann", target="Cur", rolls={"Ann": {"command": [12]}}, choices={"Cur": {"surrender": True}})
    assert fight["Cur"]["out"]
    assert fight.do("surrender", "Boss", note="Spare me")["Boss"]["fate"] == "beaten"


def ambushed(shock, face=10):
    rolls = {
        "Ann": {"ambush": [face], "initiative": [1]},
        "Cur": {"initiative": [20]} | ({"surprise": [shock]} if shock else {}),
    }
    return Conflict(start=False).do("start", ambush=["Ann"], rolls=rolls)


def test_the_surprised_go_last_at_four_less_and_eight_from_behind_for_one_round():
    fight = ambushed(10)
    assert (fight.turn, fight.needs(), fight.needs(behind=True)) == ("Ann", 14, 18)
    fight.skip().refuses("no state to react", "guard", "Cur")
    assert (fight.skip().turn, fight["Cur"]["defense"]) == ("Cur", 10)


def test_the_shocked_lose_the_round_and_a_failed_ambush_surprises_nobody():
    assert ambushed(11).skip().round == 2
    assert ambushed(None, face=11).turn == "Cur"


@pytest.mark.parametrize(
    ("lines", "faces", "first"),
    [
        ({"agility": 11}, [9], "Ann"),
        ({"movement": 1}, [9], "Ann"),
        ({"weapons": "Stone mace"}, [12], "Cur"),
        ({}, [10, 4], "Cur"),
        ({}, [10, 6], "Ann"),
    ],
)
def test_initiative_ties(lines, faces, first):
    rolls = {"Ann": {"initiative": faces}, "Cur": {"initiative": [10, 5][: len(faces)]}}
    assert Conflict(ann(**lines), cur(), start=False).do("start", rolls=rolls).turn == first


@pytest.mark.parametrize(("agility", "legats", "needs"), [(10, 1, 10), (10, 5, 6), (15, 2, 9), (16, 2, 10), (16, 5, 8)])
def test_each_step_after_the_first_costs_one(agility, legats, needs):
    assert Conflict(ann(agility=agility), cur()).do("move", "Ann", distance=legats).needs() == needs


@pytest.mark.parametrize(
    ("pace", "most", "ground"),
    [("move", 5, "clear"), ("dash", 10, "clear"), ("run", 14, "clear"), ("dash", 5, "careful")],
)
def test_how_far_each_pace_goes(pace, most, ground):
    fight = Conflict(ann(skills="Run 2"), cur())
    fight.refuses(f"at most {most} ", pace, "Ann", distance=most + 1, ground=ground)
    fight.do(pace, "Ann", distance=most, ground=ground)
    assert (fight.turn, fight["Ann"]["defense"]) == ("Ann" if pace == "move" else "Cur", 6 if pace == "run" else 10)


@pytest.mark.parametrize(("face", "prone"), [(10, False), (11, True)])
def test_difficult_ground_at_speed(face, prone):
    assert Conflict().do("dash", "Ann", ground="leap", rolls={"Ann": {"footing": [face]}})["Ann"]["prone"] == prone


def test_a_charge_costs_half_its_distance():
    fight = Conflict()
    assert fight.needs(action="charge", legats=7) == 7
    assert fight.strike(MISS, action="charge", legats=7)["Ann"]["defense"] == 7


def test_damage_is_weapon_bonus_and_extra_successes_less_armour():
    assert Conflict(ann(weapons="Bronze sword", physical=15), cur(armour="Leather")).strike(4, 3)["Cur"][
        "health"
    ] == 15 - (3 + 1 + 3 + 2 - 2)


def test_a_split_attack_shares_attack_and_skill():
    fight = Conflict(ann(attack=14, skills="Cudgel 2"), cur(), cur("Rat"))
    fight.refuses("at least 1", "attack", "Ann", target="Cur", target_2="Rat", share_2=16)
    fight.strike([11, 6], 4, target_2="Rat", share_2=6)
    assert (fight["Cur"]["health"], fight["Rat"]["health"]) == (15, 11)


def test_a_monster_attacks_twice_in_full():
    fight = Conflict(ann(attacks=2), cur()).strike(MISS)
    assert (fight.turn, fight.needs(), fight.strike(MISS).turn) == ("Ann", 12, "Cur")


def test_two_weapons():
    fight = Conflict(ann(off_hand="Spear", skills="Parry 1"), cur())
    assert (fight.needs(), fight["Ann"]["defense"], fight.note("attack", "Ann", target="Cur")) == (12, 12, "1d6+5")


@pytest.mark.parametrize(
    ("face", "key", "value"),
    [
        (1, "health", 11),
        (2, "in_hand", "Unarmed"),
        (5, "in_hand", "Unarmed"),
        (6, "defense", 6),
        (15, "defense", 6),
        (16, "prone", True),
        (19, "prone", True),
        (20, "in_hand", "Unarmed"),
    ],
)
def test_the_fumble_table(face, key, value):
    assert Conflict().strike(20, 4 if face == 1 else None, rolls={"Ann": {"fumble": [face]}})["Ann"][key] == value


@pytest.mark.parametrize(
    ("lines", "defence"),
    [
        ({"weapons": "Spear"}, 13),
        ({"weapons": "Bronze sword", "skills": "Parry 3"}, 12),
        ({"weapons": "Bronze sword", "skills": "Parry 1"}, 11),
        ({"shield": "Iron", "skills": "Shield 3"}, 13),
        ({"shield": "Wicker", "skills": "Shield 3"}, 12),
        ({"shield": "Iron", "skills": "Shield 5", "weapons": "Pike"}, 13),
        ({"qualities": "Warrior", "level": 3}, 13),
    ],
)
def test_defence(lines, defence):
    assert Conflict(ann(**lines), cur())["Ann"]["defense"] == defence


def test_repeated_attacks_build_up_within_a_round():
    fight = Conflict(cur(attacks=2), cur("Rat"), ann()).strike(MISS, actor="Cur").strike(MISS, actor="Cur")
    assert (fight.needs("Rat"), fight.skip(2).needs("Cur")) == (15, 10)
    assert fight.do("adjust", target="Ann", immobile=True)["Ann"]["defense"] == 0


@pytest.mark.parametrize(("face", "fate"), [(7, "down"), (8, "dead")])
def test_a_death_check_is_physical_and_level_less_the_wound_and_what_is_below_zero(face, fate):
    fight = Conflict(ann(), cur(level=1)).do("damage", target=["Cur"], amount=18, rolls={"Cur": {"death": [face]}})
    assert fight.values("Cur", "health", "wounds", "fate") == (-3, 1, fate)


def test_stun_and_fatigue_together_put_someone_out():
    fight = Conflict(ann(armour=2), cur()).do("damage", target=["Ann"], amount=10, kind="fatigue")
    assert fight.needs() == 8
    assert not fight.do("damage", target=["Ann"], amount=6, kind="stun")["Ann"]["out"]
    assert fight.do("damage", target=["Ann"], amount=3, kind="stun").values("Ann", "fate", "health") == ("down", 15)


@pytest.mark.parametrize(
    ("light", "needs", "defence"),
    [
        ("poor light", 18 - 4 + 2, 8),
        ("near darkness", 18 - 8 + 4, 6),
        ("full darkness", 18 - 10 + 5, 5),
        ("blinding", 13, 5),
    ],
)
def test_light(light, needs, defence):
    fight = Conflict(ann(attack=18), cur()).do("battlefield", light=light)
    assert (fight.needs(), fight["Ann"]["defense"]) == (needs, defence)


@pytest.mark.parametrize(
    ("field", "face", "defence"),
    [
        ({"light": "near darkness"}, 10, 8),
        ({"footing": "poor footing"}, 10, 10),
        ({"footing": "very poor footing"}, 10, 7),
        ({"footing": "very poor footing"}, 11, 4),
    ],
)
def test_a_roll_copes_with_light_and_footing(field, face, defence):
    assert (
        Conflict().do("battlefield", **field).do("end-turn", rolls={"Cur": {"adapt": [face]}})["Cur"]["defense"]
        == defence
    )


@pytest.mark.parametrize(
    ("fields", "needs"), [({"cover": "2"}, 8), ({"cover": "8"}, 2), ({"obstacle": 3}, 7), ({"higher": True}, 9)]
)
def test_cover_and_obstacles(fields, needs):
    assert Conflict().do("position", "Cur", **fields).needs() == needs


def test_stance():
    fight = Conflict(ann(qualities="Warrior", level=3), cur())
    fight.refuses("only 3", "stance", "Ann", attack=2, defence=2)
    assert (fight.do("stance", "Ann", attack=2).needs(), fight["Ann"]["defense"]) == (12, 11)


@pytest.mark.parametrize(
    ("fields", "needs"),
    [
        ({"aim": "weapon arm"}, 9),
        ({"aim": "leg"}, 8),
        ({"aim": "head"}, 6),
        ({"aim": "face"}, 4),
        ({"aim": "finger"}, 2),
        ({"pace": 1}, 9),
        ({"pace": 3}, 4),
    ],
)
def test_hit_locations(fields, needs):
    assert Conflict().needs(**fields) == needs


def test_a_critical_disables_the_part_aimed_at():
    assert Conflict().strike(1, 1, aim="leg").values("Cur", "wounds", "range") == (1, 5)
    assert Conflict().strike(1, 1, aim="weapon arm")["Cur"]["in_hand"] == "Unarmed"


def test_knockouts():
    assert Conflict(ann(weapons="Club"), cur()).strike(6, 3, aim="head").values("Cur", "health", "stun") == (10, 5)
    assert Conflict().strike(2, 5, aim="head", flat=True).values("Cur", "health", "stun") == (15, 5)
    assert Conflict().strike(3, 5, aim="head", flat=True).values("Cur", "health", "stun") == (10, 0)


@pytest.mark.parametrize(("face", "in_hand"), [(9, "Unarmed"), (10, "Cudgel")])
def test_a_disarm_counts_skill_and_hands(face, in_hand):
    fight = Conflict(ann(weapons="Cudgel d6 (two-handed)"), cur(skills="Cudgel 3"))
    assert fight.strike(face, action="disarm")["Cur"]["in_hand"] == in_hand


def test_a_stunt_is_resisted_by_its_difficulty():
    fight = Conflict(ann(skills="Cudgel 2"), cur()).do("stunt", "Ann", difficulty=15, rolls={"Ann": {"test": [7]}})
    assert fight.last_roll()["verdict"] == "1 success"


def test_guard_adds_successes_and_a_shields_bonus_until_the_next_turn():
    fight = Conflict(ann(shield="Hide and wood", skills="Shield 3"), cur()).do("guard", "Ann", dice=[7])
    assert (fight["Ann"]["defense"], fight.skip()["Ann"]["defense"]) == (13 + 3 + 2, 13)
    fight.do("move", "Ann", distance=2).refuses("free step", "guard", "Ann")


def test_guard_out_of_turn_costs_the_coming_action():
    fight = Conflict().do("orders", "Cur", guard="always").strike(9, rolls={"Cur": {"guard": [7]}})
    assert (fight["Cur"]["health"], fight.turn, fight.round) == (15, "Ann", 2)


@pytest.mark.parametrize(("reaction", "health"), [(10, 15), (11, 11)])
def test_a_wait_strikes_before_or_after_its_trigger(reaction, health):
    fight = Conflict(ann(), cur(health=6)).do("wait", "Ann", target="Cur")
    theirs = {"death": [2]} | ({} if reaction == 10 else {"attack": BARE_HIT, "damage": [4]})
    fight.do(
        "attack",
        "Cur",
        target="Ann",
        rolls={"Ann": {"reaction": [reaction], "attack": BARE_HIT, "damage": [6]}, "Cur": theirs},
    )
    assert (fight["Ann"]["health"], fight["Cur"]["out"]) == (health, True)


def test_the_gm_triggers_a_wait_which_can_raise_initiative():
    fight = Conflict(cur(), hero("Bo"), ann()).skip(2).do("wait", "Ann", target="Cur", trigger="other", strikes=False)
    fight.do("trigger", target="Ann", rolls={"Ann": {"reaction": [10]}})
    assert ("acts just before" in fight.log(), fight["Ann"]["initiative"]) == (True, 499)


def engaged(**lines):
    return Conflict(cur(), ann(**lines)).strike(MISS, actor="Cur").skip().skip()


@pytest.mark.parametrize(("face", "health"), [(14, 11), (15, 15)])
def test_withdrawing_gives_a_parting_blow(face, health):
    fight = engaged().do("withdraw", "Ann", rolls={"Cur": {"attack": [face]} | ({"damage": [4]} if face == 14 else {})})
    assert fight.values("Ann", "health", "fate") == (health, "withdrawn")


@pytest.mark.parametrize(("qualities", "cost"), [("", 2), ("Fighting Retreat", 1)])
def test_a_cautious_withdrawal(qualities, cost):
    fight = engaged(qualities=qualities).do("withdraw-cautiously", "Ann")
    assert (fight.needs(), fight["Ann"]["defense"]) == (10 - cost, 10 - cost)
    assert f"needs {10 + cost} or less" in fight.skip(2).do("withdraw", "Ann", rolls={"Cur": {"attack": MISS}}).log()


def test_a_block_cancels_it_and_leaves_the_penalty_for_a_round():
    fight = engaged().do("withdraw-cautiously", "Ann").skip().strike(12, actor="Cur", action="block")
    assert fight.values("Ann", "health", "defense") == (15, 8)


def test_an_advantage_can_be_given_away():
    fight = Conflict(hero("Bo"), ann(), cur()).do("advantage", "Bo", target="Ann", rolls={"Bo": {"test": [8]}})
    assert (fight.needs(), fight.skip(3).needs()) == (12, 10)


@pytest.mark.parametrize(("skills", "reach"), [("", 8), ("Armoury 1", 10)])
def test_heavy_armour_is_more_load_without_armoury(skills, reach):
    assert Conflict(ann(armour="Bronze", load=4, skills=skills), cur())["Ann"]["range"] == reach


def test_a_hidden_attacker_leaves_no_trace():
    fight = Conflict(cur("Zed", hidden=True), ann(), cur()).strike(BARE_HIT, 3, actor="Zed", stay_hidden=True)
    assert ("Zed" in fight.log(PUBLIC), fight["Ann"]["health"], fight.skip().needs("Cur")) == (False, 12, 10)


def test_recovery():
    fight = Conflict(start=False).do(
        "adjust", target="Ann", health=-1, stun=3, fatigue=4, wounds=2, rolls={"Ann": {"death": [2]}}
    )
    assert fight.do("rest").values("Ann", "health", "stun", "fatigue") == (-1, 0, 4)
    assert fight.do("rest", days=6).values("Ann", "health", "fatigue", "wounds") == (11, 0, 2)
    assert fight.do("rest", days=1, rolls={"Ann": {"recovery": [8]}})["Ann"]["wounds"] == 1


def test_a_spanish_stat_block_and_a_bad_one():
    fight = Conflict(start=False).do(
        "add", sheet="Nombre: Eva\nDefensa: 12\nHabilidades: Guerra / Parada 2\nArmas: Espada de bronce"
    )
    assert fight["Eva"]["defense"] == 14
    fight.refuses("Line 2.*Spear", "add", sheet="Name: Eve\nWeapons: Speer")


def test_the_gm_edits_a_table():
    fight = Conflict(ann(armour="Linen"), cur(), start=False)
    fight.refuses("Ann's sheet", "table-armour", rows="Silk,1")
    fight.refuses("gap", "table-fumbles", rows="1,5,fall\n7,20,dropped")
    assert fight.do("table-armour", rows="Linen,5").do("damage", target=["Ann"], amount=6)["Ann"]["health"] == 14


def test_a_corrected_defence_still_follows_the_fight():
    fight = Conflict().do("adjust", target="Ann", defense=13)
    assert (fight["Ann"]["defense"], fight.do("run", "Ann")["Ann"]["defense"]) == (13, 9)
