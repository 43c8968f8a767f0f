import json

import pytest

from rules.core.views.offers import form, offers
from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import dealt, duel, has, pool, rolled, swing


@pytest.mark.parametrize(
    ("light", "ability", "kept"),
    [
        *(("shadowy", ability, 5) for ability in ("Agility", "Athletics", "Awareness", "Fighting", "Thievery")),
        *(("darkness", ability, 4) for ability in ("Agility", "Athletics", "Awareness", "Fighting", "Thievery")),
        ("shadowy", "Marksmanship", 4), ("darkness", "Marksmanship", 2), ("darkness", "Will", 6),
        ("lit", "Fighting", 6),
    ],
)  # fmt: skip
def test_visibility(light, ability, kept):
    assert duel(f"{ability} 6").do("battlefield", visibility=light).pool("test", "Ann", ability=ability) == (6, kept)


def test_light_can_be_restored_and_the_field_is_cleared_with_the_fight():
    fight = duel().do("battlefield", visibility="darkness", treacherous=1)
    assert fight.public["battlefield"] == ["Darkness", "Treacherous terrain (each step costs 2)"]
    assert pool(fight.do("battlefield", visibility="lit")) == (2, 2)
    assert fight.do("end-fight").public["battlefield"] == []


def test_a_narrow_quality_bears_only_on_those_in_it_and_a_broad_one_on_all():
    fight = duel().do("quality", kind="visibility", name="Smoke", target=["Cur"])
    assert (pool(fight), pool(fight, actor="Cur")) == ((2, 2), (2, 1))
    assert pool(fight.do("move", "Ann", to="Smoke")) == (2, 1)
    assert pool(fight.do("move", "Ann", to="open")) == (2, 2)
    assert pool(fight.do("quality", kind="visibility", name="Rain", broad=True)) == (2, 1)
    assert pool(fight, actor="Cur") == (2, 1)  # two causes of poor light are no worse than one
    assert pool(fight.do("end-quality", quality="Rain")) == (2, 2)


def test_the_narrators_own_quality_changes_one_ability_or_all():
    fight = duel("Agility 3").do("quality", kind="other", name="Deck", broad=True, test_dice=-1, ability="Agility")
    assert (fight.pool("test", "Ann", ability="Agility"), pool(fight)) == ((3, 2), (2, 2))
    fight.do("quality", kind="other", name="Flies", broad=True, modifier=-2, bonus_dice=1)
    assert rolled(fight, "Will", [4, 3, 1]) == 5


def test_treacherous_factors_add_up_and_darkness_is_one():
    fight = duel("Athletics 4 (Run 4B)").do("battlefield", treacherous=1)  # Movement 6
    fight.refuses("3 yards at most", "move", "Ann", distance=4)
    fight.do("battlefield", visibility="darkness").refuses("2 yards at most", "move", "Ann", distance=3)
    fight.do("quality", kind="treacherous", name="Ice").refuses("1 yard at most", "move", "Ann", distance=2, to="Ice")


@pytest.mark.parametrize("action", ["sprint", "charge"])
def test_nobody_runs_on_treacherous_terrain_or_into_it(action):
    duel().do("battlefield", treacherous=1).refuses("treacherous", action, "Ann", target="Cur")
    into = {"to": "Mud"} if action == "sprint" else {}
    fight = duel().do("quality", kind="treacherous", name="Mud", target=["Cur"])
    fight.refuses("treacherous", action, "Ann", target="Cur", **into)


def test_with_too_little_movement_one_yard_is_a_greater_action():
    fight = duel().do("battlefield", treacherous=4).do("move", "Ann")
    assert (fight.turn, "moves 1 yard" in fight.log()) == ("Cur", True)


def test_an_obstacle_costs_a_separate_lesser_action():
    assert duel().do("quality", kind="obstacle", name="Altar").do("move", "Ann", across="Altar").turn == "Cur"
    fight = duel().do("quality", kind="obstacle", name="Altar").do("move", "Ann", across="Altar", distance=0)
    assert fight.turn == "Ann"
    fight.refuses("none is to spare", "move", "Ann", across="Altar")


def test_a_boundary_halts_movement_until_it_is_broken():
    fight = duel().do("quality", kind="boundary", name="Door", smash=2)
    fight.refuses("no way through Door", "move", "Ann", across="Door")
    assert fight.do("smash", "Ann", dice=7).public["battlefield"] == []


def test_cover_gives_five_and_crouching_ten_until_one_acts():
    fight = duel().do("quality", kind="obstacle", name="Cart", target=["Ann"])
    assert (fight["Ann"]["defense"], fight.do("crouch", "Ann")["Ann"]["defense"]) == (11, 16)
    assert fight.do("end-turn")["Ann"]["defense"] == 16
    assert fight.do("aim", "Ann")["Ann"]["defense"] == 11
    assert fight.do("move", "Ann")["Ann"]["defense"] == 6
    duel().refuses("no cover", "crouch", "Ann")


def test_cover_counts_only_against_attacks_that_it_covers_and_adds_to_a_dodge():
    def behind_a_cart():
        return duel("", "Mace").do("quality", kind="obstacle", name="Cart", target=["Cur"])

    assert (dealt(behind_a_cart(), 10), dealt(behind_a_cart(), 10, around_cover=True)) == (0, 2)
    fight = duel().do("quality", kind="obstacle", name="Cart").do("dodge", "Ann", dice=7, to="Cart")
    assert fight["Ann"]["defense"] == 12


@pytest.mark.parametrize(
    ("total", "told", "left"),
    [
        (5, "misses", "2 bystanders"),
        (6, "A bystander takes 7 damage, and falls", "1 bystander"),
        (11, "strikes", "2 bystanders"),
    ],
)
def test_a_bystander_takes_the_blow_that_cover_turned(total, told, left):
    fight = duel("", "Club 7").do("quality", kind="bystanders", count=2, target=["Cur"])
    assert told in swing(fight, total).log()
    assert fight.public["battlefield"] == [f"Bystanders (cover, {left})"]


@pytest.mark.parametrize(("size", "defense"), [("small", 8), ("Large", 4), ("normal", 6)])
def test_size(size, defense):
    assert duel(size=size)["Ann"]["defense"] == defense


def test_a_helpless_target_loses_agility_and_shield_and_gives_a_test_die():
    fight = duel("", "Mace, Javelin", cur={"abilities": "Agility 4", "armor": "Ring", "weapons": "Mace, Shield"})
    assert (fight["Cur"]["defense"], fight.do("adjust", target="Cur", helpless=True)["Cur"]["defense"]) == (8, 2)
    assert (pool(fight), pool(fight, weapon="Javelin")) == ((3, 3), (3, 3))
    fight.do("end-turn").refuses("is helpless", "attack", "Cur", target="Ann")


def test_a_prone_target_gives_a_die_to_fighting_only():
    fight = duel("", "Mace, Javelin").do("adjust", target="Cur", prone=True)
    assert (pool(fight), pool(fight, weapon="Javelin")) == ((3, 3), (2, 2))


def test_a_target_that_sprinted_is_harder_to_hit_until_their_next_turn_ends():
    fight = duel(cur={"weapons": "Mace, Javelin"}).do("sprint", "Ann")
    assert (pool(fight, actor="Cur"), pool(fight, actor="Cur", weapon="Javelin")) == ((2, 1), (2, 1))
    assert has(fight.do("end-turn"), "Ann", "sprinted")
    assert not has(fight.do("end-turn"), "Ann", "sprinted")


def test_higher_ground_helps_fighting_only_and_does_not_add_to_a_horse():
    fight = duel("", "Mace, Javelin").do("quality", kind="high", name="Table", target=["Ann"])
    assert (pool(fight), pool(fight, weapon="Javelin")) == ((3, 2), (2, 2))
    assert pool(fight.do("place", quality="Table", target=["Cur"])) == (2, 2)
    assert pool(duel("", "Mace"), higher_ground=True) == (3, 2)
    assert pool(duel("", "Mace", mount="Courser"), higher_ground=True) == (3, 2)


def test_breaking_takes_five_a_degree_off_the_difficulty():
    fight = duel("Athletics 4 (Strength 1B)").do("quality", kind="object", name="Chains")
    assert fight.pool("break", "Ann") == (5, 4)
    assert "Break 15" in fight.do("break", "Ann", dice=14).public["battlefield"][0]
    assert "Break 5" in fight.do("end-turn").do("break", "Ann", dice=20).public["battlefield"][0]
    assert fight.do("end-turn").do("break", "Ann", dice=5).public["battlefield"] == []


def test_smashing_takes_the_damage_off_and_needs_a_fighting_weapon():
    fight = duel("Fighting 4", "Longsword, Javelin").do("quality", kind="object", name="Door")
    fight.refuses("needs a Fighting weapon", "smash", "Ann", weapon="Javelin")
    assert "Smash 6" in fight.do("smash", "Ann", dice=17).public["battlefield"][0]
    fight.refuses("already attacked", "smash", "Ann")


def test_a_held_weapon_is_smashed_only_under_the_house_rule():
    armed = {"weapons": "Mace, Shield"}
    duel(cur=armed).refuses("is off", "smash-weapon", "Ann", target="Cur")
    fight = duel("Fighting 4", "Club 5", cur=armed, options={"smash_weapons": True})
    blow = {"target": "Cur", "item": "shield", "rolls": {"Ann": {"smash": 9}}}
    assert fight.do("smash-weapon", "Ann", choices={"GM": {"difficulty": 9}}, **blow)["Cur"]["defense"] == 8
    assert fight.do("end-round").do("smash-weapon", "Ann", **blow)["Cur"]["in_hand"] == ["Mace"]


def test_the_battlefield_has_a_stated_limit():
    fight = Fight(hero("Ann"), foe("Cur"))
    for _ in range(30):
        fight.do("quality", kind="object")
    fight.refuses("at most 30 qualities", "quality", kind="object")


HIDDEN = [
    {"kind": kind}
    for kind in ("obstacle", "bystanders", "boundary", "high", "treacherous", "visibility", "vehicle", "object")
] + [{"kind": "other", "modifier": -1}]


@pytest.mark.parametrize("quality", HIDDEN, ids=lambda it: it["kind"])
def test_a_hidden_quality_that_nobody_is_in_changes_nothing_for_a_player(quality):
    def seen(fight):
        seat = fight.seat("Ann")
        forms = [form(fight.table, seat, offer.name, "Ann", {}) for offer in offers(fight.table, seat, "Ann")]
        return fight.json(seat), forms

    assert seen(duel(destiny=1).do("quality", name="Pit", hidden=True, **quality)) == seen(duel(destiny=1))


def test_a_hidden_quality_has_its_effect_unnamed_until_it_is_revealed():
    fight = duel().do("quality", kind="other", name="Gas", modifier=-2, hidden=True).do("place", target=["Ann"])
    assert swing(fight, 7).last_roll()["total"] == 7 - 2
    assert "Gas" not in json.dumps(fight.json(fight.seat("Ann")))
    assert "Ann is at Gas" in fight.log()
    assert fight.do("reveal-quality").public["battlefield"] == ["Gas (−2)"]
