"""Facing, declaring and the count."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.fights import hero
from tests.support.world_of_empire import Melee, ann, cur, wounding

MISS = {"attack": [2]}


def test_the_slowest_declares_first_and_the_round_waits_for_the_gm():
    fight = Melee()
    assert (fight.names(), fight.turn, fight.do("guard", "Cur").turn) == (["Ann", "Cur"], "Cur", "Ann")
    assert (fight.do("guard", "Ann").turn, fight.round, fight.play().turn, fight.round) == (None, 1, "Cur", 2)


def test_the_faster_sees_the_slowers_declaration_and_nobody_sees_a_draft():
    fight = Melee(ann(), cur(), hero("Bo", initiative=5))
    before = fight.public
    fight.do("charge", "Ann", target="Cur", by=fight.seat("Ann")).do("parry", "Cur")
    assert fight.public == before
    fight.do("guard", "Bo")
    assert ("Cur declares: Parry" in fight.log(fight.seat("Ann")), "Charge" in str(fight.public), fight.turn) == (
        True,
        False,
        "Ann",
    )
    assert fight.do("end-turn", "Ann", by=fight.seat("Ann"))["Ann"]["declared"] == ["charge"]


def test_a_declaration_cannot_be_taken_back():
    Melee().do("guard", "Cur").refuses("already declared", "parry", "Cur")


def test_those_who_tie_declare_unseen_and_strike_together():
    fight = Melee(ann(initiative=10, pain_level=1), cur(pain_level=1)).do("attack", "Cur", target="Ann")
    assert "declares" not in fight.log(PUBLIC)
    fight.strike(attack=15, cur={"attack": [15], **wounding(10)}, **wounding(10))
    assert (fight["Ann"]["fate"], fight["Cur"]["fate"]) == ("dead", "dead")


def test_the_faster_can_stop_the_slower_from_acting():
    fight = Melee(ann(), cur(pain_level=1)).do("attack", "Cur", target="Ann")
    fight.do("attack", "Ann", target="Cur").do("end-round", rolls={"Ann": {"attack": [15], **wounding(10)}})
    assert (fight["Cur"]["out"], fight["Ann"]["minuses"]) == (True, 0)


def test_pause_declares_last_at_a_cost_and_keeps_its_initiative():
    fight = Melee().do("pause", "Cur")
    assert (fight.turn, fight.values("Cur", "attack", "defense")) == ("Ann", (7, 17))
    assert fight.do("guard", "Ann").do("guard", "Cur").count() == [(20, "Ann"), (10, "Cur")]
    assert fight.play(Cur={"fumble": [3, 27]})["Cur"]["posture"] == "prone"


def test_whoever_runs_out_of_time_guards_or_stands_by_their_draft():
    Melee().refuses("No clock", "time-up")
    assert Melee().do("guard", "Cur").do("time-up")["Ann"]["declared"] == ["guard"]
    fight = Melee()
    assert fight.do("rest", "Ann", by=fight.seat("Ann")).do("guard", "Cur").do("time-up")["Ann"]["declared"] == ["rest"]
    Melee().do("guard", "Cur").do("pause-clock").refuses("No clock", "time-up")
    Melee(clock=False).do("guard", "Cur").refuses("No clock", "time-up")


def test_the_gm_declares_for_many_at_once_and_repeats_it():
    fight = Melee(ann(), hero("Bo", initiative=19), cur("Rat", count=2)).do("declare")
    assert [line["text"] for line in fight.json()["count"]] == ["Attack → Ann", "Attack → Bo"]
    rats = {"Rat 1": dict(MISS), "Rat 2": dict(MISS)}
    assert fight.play(**rats).do("declare", target=["Rat 2"], option="parry").do("declare")["Rat 1"]["declared"] == [
        "attack"
    ]
    assert fight["Rat 2"]["declared"] == ["parry"]


@pytest.mark.parametrize(
    ("initiative", "swings", "ticks"),
    [(23, "3", [23, 13, 3]), (45, "2", [30, 20]), (2, "2", [2, -6]), (-20, "1", [-6])],
)
def test_later_swings_come_ten_apart_within_the_span(initiative, swings, ticks):
    fight = Melee(ann(initiative=initiative), cur()).do("guard", "Cur").do("attack", "Ann", target="Cur", swings=swings)
    assert [tick for tick, who in fight.count() if who == "Ann"] == ticks


@pytest.mark.parametrize(("mine", "theirs"), [(23, 22), (45, 31)])
def test_one_point_of_initiative_is_sooner_even_above_thirty(mine, theirs):
    fight = Melee(ann(initiative=mine), cur(initiative=theirs, pain_level=1)).do("attack", "Cur", target="Ann")
    fight.do("attack", "Ann", target="Cur").do("end-round", rolls={"Ann": {"attack": [15], **wounding(10)}})
    assert "Cur attacks" not in fight.log()


def test_the_gm_can_step_through_the_count():
    fight = (
        Melee().do("attack", "Cur", target="Ann").do("attack", "Ann", target="Cur").play(action="end-turn", Ann=MISS)
    )
    fight.refuses("count has begun", "guard", "Ann")
    assert [line["outcome"] for line in fight.json()["count"]] == ["Miss", ""]
    assert (fight.play(action="end-turn", Cur=MISS).round, fight.do("end-turn").round) == (1, 2)


def test_a_parry_at_seventeen_swings_back_at_seven():
    fight = Melee(ann(initiative=17), cur(initiative=3)).do("attack", "Cur", target="Ann").do("parry", "Ann")
    assert fight.play(Ann={"strike": [2], "attack": [11], **wounding(5)}, Cur=MISS).count() == [
        (17, "Ann"),
        (7, "Ann"),
        (3, "Cur"),
    ]
    assert fight["Cur"]["wound_levels"] == [1]


def test_an_arrow_at_thirty_yards_is_six_worse_and_six_later():
    fight = Melee(ann(weapons="Longbow"), cur(initiative=16)).do("attack", "Ann", target="Cur", distance=39)
    assert fight.play(Ann={"attack": [14]}).count() == [(20, "Ann"), (16, "Cur"), (14, "Ann")]
    assert fight.strike(attack=15, **wounding(4))["Cur"]["wound_levels"] == [1]


def test_an_arrow_lands_though_the_archer_has_fallen():
    fight = Melee(ann(weapons="Longbow", pain_level=1), cur(initiative=16, tactical_movement=30))
    fight.do("attack", "Cur", target="Ann")
    fight.strike(attack=20, fields={"distance": 30}, cur={"attack": [15], **wounding(10)}, **wounding(4))
    assert (fight["Ann"]["fate"], fight["Cur"]["wound_levels"]) == ("dead", [1])


def test_a_crossbow_takes_a_round_to_reload():
    fight = Melee(ann(weapons="Crossbow"), cur()).strike(attack=2)
    fight.refuses("reloaded first", "attack", "Ann", target="Cur")
    assert (
        "attack"
        in fight.do("reload", "Ann").play().do("attack", "Ann", target="Cur").do("guard", "Cur")["Ann"]["declared"]
    )


@pytest.mark.parametrize(
    ("state", "option", "rating"),
    [
        ({}, "guard", 18), ({"posture": "knees"}, "guard", 20),
        ({"posture": "prone", "cover": "half cover"}, "guard", 29),
        ({}, "dodge", 25), ({}, "move", 20), ({"collapsed": True}, None, 12),
    ],
)  # fmt: skip
def test_target_rating(state, option, rating):
    fight = Melee().do("adjust", target="Cur", attack=1, **state)
    assert (fight.do(option, "Cur") if option else fight)["Cur"]["target_rating"] == rating


def test_size_shield_and_melee_add_to_target_rating_and_the_dark_does_not():
    fight = Melee(ann(), cur(size="large", shield="Buckler")).do("battlefield", light="very dark").strike(attack=5)
    assert fight["Cur"]["target_rating"] == 18 - 4 + 1 + 4


def mobbed(rats, **more):
    return Melee(ann(), *(cur(f"Rat{letter}", initiative=12 - n) for n, letter in enumerate("ABCD"[:rats])), **more)


@pytest.mark.parametrize(("faced", "totals"), [(1, (10, 20, 20)), (2, (5, 15, 15)), (3, (0, 10, 10))])
def test_facing_several_costs_attack_defense_and_initiative(faced, totals):
    fight = mobbed(4).do("face", "Ann", target=["RatA", "RatB", "RatC"][:faced])
    assert fight.values("Ann", "attack", "defense", "initiative") == totals
    fight.refuses("up to three", "face", "Ann", target=["RatA", "RatB", "RatC", "RatD"])


def test_someone_not_faced_meets_speed_and_six_and_a_dodge_still_counts():
    fight = mobbed(2).do("declare").do("face", "Ann", target=["RatA"])
    assert fight.play(RatA={"attack": [10]}, RatB={"attack": [3], **wounding(5)})["Ann"]["wound_levels"] == [1]
    fight.do("declare").do("dodge", "Ann", choice="disengage").play(RatA={"attack": [17]}, RatB={"attack": [9]})
    assert fight["Ann"]["wound_levels"] == [1]


def test_a_new_attacker_is_asked_about_once():
    fight = mobbed(2, live=True, die=lambda sides: 2).do("declare").do("end-round")
    assert [value for value, _ in fight.choices()] == [1, 2]
    assert fight.do("answer", choices={"Ann": {"facing": 1}}).do("declare").do("end-round").round == 3
    assert mobbed(2).do("declare").play({"Ann": {"facing": 2}}, RatA=MISS, RatB=MISS)["Ann"]["defense"] == 15


@pytest.mark.parametrize(("rats", "attack", "fumble"), [(2, 10, 1), (3, 8, 2), (4, 5, 4)])
def test_a_crowd_gets_in_its_own_way(rats, attack, fumble):
    fight = mobbed(rats).do("declare", target=[f"Rat{letter}" for letter in "BCD"[: rats - 1]])
    assert (
        fight.tally("attack", "RatA", target="Ann")
        == f"Attack {attack} · Defense 20 · Exhaustion 1 · fumble on {fumble} or less"
    )


@pytest.mark.parametrize(
    ("state", "light", "totals", "fumble", "damage"),
    [
        ({"posture": "knees"}, "light", (8, 16, 16), 3, "2d6−2"),
        ({"posture": "prone"}, "light", (6, 12, 12), 2, "2d6−3"),
        ({"above": True}, "light", (12, 22, 21), 1, "2d6+2"), ({"above": False}, "dark", (8, 16, 20), 2, "2d6"),
        ({"above": False}, "very dark", (6, 12, 20), 4, "2d6"), ({"blind": True}, "light", (-14, -4, 20), 16, "2d6"),
        ({"troll": True}, "light", (-7, -19, -24), 17, "2d6−19"),
    ],
)  # fmt: skip
def test_combat_modifiers(state, light, totals, fumble, damage):
    fight = Melee(jokes=True).do("adjust", target="Ann", **state).do("battlefield", light=light)
    assert fight.values("Ann", "attack", "defense", "initiative") == totals
    assert (f"fumble on {fumble} " in fight.tally("attack", "Ann"), fight.note("attack", "Ann").split()[0]) == (
        True,
        damage,
    )


def test_nobody_waits_for_someone_hidden_whose_blow_meets_no_defense():
    fight = Melee(ann(), cur("Spy", hidden=True))
    assert (fight.turn, fight.do("attack", "Spy", target="Ann").do("guard", "Ann").turn) == ("Ann", None)
    assert "Spy" not in str(fight.public)
    assert fight.play(Spy={"attack": [3], **wounding(5)}).values("Ann", "wound_levels") == ([1],)
    assert not fight["Spy"]["hidden"]


def test_a_hidden_attacker_is_not_given_away_by_target_rating():
    fight = Melee(ann(), cur(), cur("Zed", hidden=True)).do("attack", "Zed", target="Ann", stay_hidden=True)
    assert fight.play(Zed={"attack": [2]})["Ann"]["target_rating"] == 18


def test_a_draft_that_is_no_longer_allowed_becomes_guard_unless_the_gm_overruled():
    fight = Melee()
    fight.do("charge", "Ann", by=fight.seat("Ann"), target="Cur").do("adjust", target="Ann", posture="prone")
    assert "Ann declares: Guard" in fight.play().log()
    fight.do("charge", "Ann", target="Cur", extra={"overrule": True})
    assert "Ann attacks Cur" in fight.play(Ann={"attack": [9]}).log()


def test_no_dodge_follows_a_pause():
    Melee().do("pause", "Cur").refuses("only option", "dodge", "Cur")


def test_closing_waits_for_an_opponent_who_is_waiting_too():
    fight = Melee(ann(), cur(), hero("Bo", initiative=5)).do("guard", "Bo").do("flourish", "Cur", target="Bo")
    assert {tick for tick, _ in fight.do("close", "Ann", target="Cur").count()} == {5}


def test_a_blow_that_ties_keeps_its_damage_when_its_maker_falls():
    fight = Melee(ann(initiative=10, pain_level=1), cur(pain_level=1)).do("attack", "Cur", target="Ann")
    fight.strike(attack=15, cur={"attack": [15], **wounding(10)}, **wounding(10))
    assert (fight["Ann"]["wound_levels"], fight["Cur"]["wound_levels"]) == ([2], [2])
