"""Every row of the tables of criticals and fumbles."""

import pytest

from tests.support.fights import foe, hero
from tests.support.sifrp import dealt, duel, has, pool, swing

ON = {"criticals": True, "fumbles": True}


def critical(sixes, cur=None, others=(), options=None, **more):
    """Eight dice against Defense 6 are four degrees of 2, or 8 damage."""
    fight = duel(
        "Fighting 8", "Mace", cur={"tier": "primary"} | (cur or {}), others=others, options=ON | (options or {})
    )
    return swing(fight, [6] * sixes + [3] * (8 - sixes), **more)


def state(fight):
    return tuple(fight["Cur"][key] for key in ("health", "injuries", "wounds", "fate"))


@pytest.mark.parametrize(
    ("sixes", "after"),
    [
        (0, (91, 0, 0, "")),
        (1, (83, 0, 0, "")),
        (2, (75, 0, 0, "")),
        (3, (91, 1, 0, "")),
        (4, (91, 0, 1, "")),
        (5, (99, 0, 0, "death")),
    ],
)
def test_the_first_five_rows(sixes, after):
    assert state(critical(sixes)) == after


def test_a_critical_needs_the_option_and_twice_the_defense_in_force():
    assert state(critical(5, options={"criticals": False})) == (91, 0, 0, "")
    assert [dealt(duel("Fighting 3", "Mace", options=ON), [6, 4, last]) for last in (1, 2)] == [4, 8]


@pytest.mark.parametrize(
    ("sixes", "cur", "after"),
    [
        (3, {"injuries": 2}, (2, 1, "")),
        (3, {"injuries": 2, "wounds": 1}, (2, 2, "death")),
        (3, {"tier": "tertiary"}, (0, 0, "death")),
        (4, {"tier": "secondary"}, (0, 0, "death")),
    ],
)
def test_whoever_cannot_take_it_takes_the_next_worse(sixes, cur, after):
    assert state(critical(sixes, cur))[1:] == after


def test_a_terrible_blow_deals_base_damage_to_those_adjacent():
    others = [foe("Rat"), foe("Pig", armor="Padded"), foe("Far")]
    fight = critical(6, others=others, choices={"GM": {"adjacent": ["Rat", "Pig"]}})
    assert [fight[name]["health"] for name in ("Rat", "Pig", "Far")] == [4, 5, 6]
    assert fight["Cur"]["fate"] == "death"


def test_an_impressive_death_gives_allies_a_bonus_die_for_the_fight():
    fight = critical(7, others=[hero("Bo"), foe("Rat")]).do("end-round").do("end-round")
    assert [fight.pool("test", name, ability="Will") for name in ("Bo", "Ann", "Rat")] == [(3, 2), (2, 2), (2, 2)]


def test_a_horrible_death_sickens_witnesses_for_a_round():
    fight = critical(8, others=[hero("Bo"), foe("Rat")], rolls={"Bo": {"will": 8}, "Rat": {"will": 9}})
    assert [fight.pool("test", name, ability="Will") for name in ("Bo", "Ann", "Rat")] == [(2, 1), (3, 2), (2, 2)]
    assert not has(fight.do("end-round"), "Bo", "sickened")


@pytest.mark.parametrize(("kept_only", "damage"), [(False, 4), (True, 12)])
def test_sixes_are_counted_on_every_die_or_only_the_kept(kept_only, damage):
    fight = duel("Fighting 2 (Bludgeons 1B)", "Mace", cur={"tier": "primary"}, options=ON | {"kept_sixes": kept_only})
    assert dealt(fight, [6, 6, 6]) == damage


def test_with_only_a_total_the_attacker_says_how_many_sixes():
    fight = duel("Fighting 3", "Mace", options=ON, live=True)
    assert [value for value, _ in swing(fight, 16).choices()] == [1, 2]
    assert fight.do("answer", choices={"Ann": {"sixes": 2}})["Cur"]["health"] == 99 - 6 * 3


def fumble(ones, weapon="Mace", options=ON, others=(), destiny=0, rolls=None, **more):
    fight = duel(
        f"Fighting {ones}, Athletics 4", weapon, options=options, others=others, destiny=destiny, armor="Padded"
    )
    return swing(fight.do("adjust", target="Cur", defense=1), [1] * ones + more.pop("then", []), rolls=rolls, **more)


def test_one_one_injures_oneself_and_a_fumble_always_misses():
    fight = fumble(1)
    assert (fight["Ann"]["health"], fight["Cur"]["health"]) == (3, 99)
    assert fumble(1, options={})["Cur"]["health"] == 95


def test_two_ones_strike_an_ally_if_one_is_near():
    assert fumble(2, others=[hero("Bo")], choices={"GM": {"ally": "Bo"}}, then=[3, 3])["Bo"]["health"] == 2
    assert fumble(2, others=[hero("Bo")])["Bo"]["health"] == 6


@pytest.mark.parametrize(
    ("ones", "weapon"), [(3, "Mace"), (4, "Superior Mace"), (4, "Valyrian Mace"), (5, "Valyrian Mace")]
)
def test_the_weapon_is_dropped(ones, weapon):
    fight = fumble(ones, weapon, rolls={"Ann": {"scatter": [2, 1]}})
    assert (fight["Ann"]["in_hand"], fight.last_roll()["verdict"]) == ([], "It lands 2 yards ahead")


@pytest.mark.parametrize(("ones", "weapon", "result"), [(4, "Mace", 5), (5, "Superior Mace", 6)])
def test_a_minor_break_takes_a_point_of_damage(ones, weapon, result):
    fight = fumble(ones, weapon).do("end-round").do("adjust", target="Cur", defense=result)
    assert dealt(fight, ones + 1) == 3


def test_a_major_break_ruins_it_and_a_fist_cannot_break():
    fumble(5).do("end-round").refuses("is broken", "attack", "Ann", target="Cur")
    assert "nothing to drop or break" in fumble(5, "Fist").log()


@pytest.mark.parametrize(("ones", "will"), [(6, (2, 2)), (7, (2, 1))])
def test_a_slippery_grip_and_blood_in_the_eyes_last_through_the_next_turn(ones, will):
    fight = fumble(ones).do("end-round")
    assert (pool(fight), fight.pool("test", "Ann", ability="Will")) == ((ones, ones - 1), will)
    assert pool(fight.do("end-turn")) == (ones, ones)


@pytest.mark.parametrize("ones", [8, 9])
def test_eight_ones_overbalance(ones):
    fight = fumble(ones)
    assert (fight["Ann"]["defense"], fight.do("end-round")["Ann"]["defense"]) == (3, 8)


def test_specialty_dice_count_among_the_ones():
    fight = duel("Fighting 3 (Bludgeons 3B)", "Mace", options=ON)
    assert has(swing(fight, [1] * 6), "Ann", "slippery grip")


@pytest.mark.parametrize(
    ("ones", "step", "conditions"), [(7, -1, ["slippery grip"]), (7, 1, ["overbalanced"]), (8, 1, []), (1, -1, [])]
)
def test_destiny_moves_a_fumble_to_either_neighbor(ones, step, conditions):
    ann = fumble(ones, destiny=1, choices={"Ann": {"fumble": step}})["Ann"]
    assert (ann["conditions"], ann["destiny"], ann["health"]) == (conditions, 0, 6)


@pytest.mark.parametrize(
    ("on", "total", "had", "fatigue"), [(True, 5, 0, 1), (True, 6, 0, 0), (True, 5, 2, 2), (False, 2, 0, 0)]
)
def test_the_house_rule_tires_whoever_misses_by_five(on, total, had, fatigue):
    fight = duel(fatigue=had, cur={"defense": 10}, options={"tiring_misses": on})
    assert swing(fight, total)["Ann"]["fatigue"] == fatigue


@pytest.mark.parametrize(
    ("preset", "on"),
    [
        ("basic", {}),
        (
            "advanced",
            {"criticals": True, "fumbles": True, "interrupts": True, "advanced_reach": True, "free_attacks": "passive"},
        ),
        ("playtest", {"free_attacks": "playtest"}),
        (
            "spanish",
            dict.fromkeys(["criticals", "fumbles", "advanced_reach", "metres", "smash_weapons", "tiring_misses"], True)
            | {"fall_is_a_degree": True, "fouls_halve_armor": True},
        ),
    ],
)
def test_presets(preset, on):
    basic = duel().table.fight.options
    assert duel(options={"preset": preset}).table.fight.options == basic | on
    changed = duel(options={"keep_one_die": True, "real_dice": False}).do("options", preset=preset, fatigue=False)
    assert changed.table.fight.options == basic | on | {"real_dice": False, "fatigue": False}


def test_a_fumbled_disarm_is_also_a_critical_failure():
    fight = duel("", "Mace", cur={"weapons": "Mace"}, options={"fumbles": True})
    assert (
        fight.do("disarm", "Ann", target="Cur", rolls={"Ann": {"disarm": [1, 1], "scatter": [1, 1]}})["Ann"]["in_hand"]
        == []
    )
