"""Fatigue, harm outside a fight, yielding, and time passing."""

import pytest

from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import duel, pool, rolled, swing


def tired(use, **lines):
    return duel("Endurance 3", **lines).do("fatigue", "Ann", use=use)


def test_fatigue_ignores_armor_until_the_next_turn_and_its_penalty_stays():
    fight = tired("armor", armor="Mail")
    assert (fight["Ann"]["defense"], rolled(fight, "Agility", 7)) == (6, 6)
    assert (fight.do("end-round")["Ann"]["defense"], rolled(fight, "Agility", 7)) == (3, 3)


def test_fatigue_ignores_every_injury_or_one_wound_a_point():
    assert rolled(tired("injuries", injuries=3), "Will", 7) == 6
    fight = tired("wound", wounds=2)
    assert (pool(fight), pool(fight.do("fatigue", "Ann", use="wound"))) == ((2, 1), (2, 2))
    fight.refuses("nothing of the kind", "fatigue", "Ann", use="wound")


def test_a_lesser_action_from_fatigue_can_follow_a_greater_one_or_come_out_of_turn():
    assert tired("action").do("pass", "Ann").turn == "Ann"
    fight = duel().do("pass", "Ann").do("fatigue", "Ann").do("move", "Ann")
    assert fight.turn == "Cur"
    fight.refuses("not Ann's turn", "move", "Ann")


def test_fatigue_stops_at_endurance_and_can_be_switched_off():
    duel(fatigue=2).refuses("no more fatigue", "fatigue", "Ann")
    duel(options={"fatigue": False}).refuses("is off", "fatigue", "Ann")


def test_injuries_buy_back_earlier_damage_only_by_option():
    duel().do("adjust", target="Ann", health=1).refuses("is off", "accept-injuries", "Ann")
    fight = duel(options={"late_injuries": True}).do("adjust", target="Ann", health=1)
    ann = fight.do("accept-injuries", "Ann", injuries=2)["Ann"]
    assert (ann["health"], ann["injuries"]) == (5, 2)


@pytest.mark.parametrize(
    ("amount", "harm", "after"), [(5, {}, (6, 0, "")), (7, {"injuries": 1}, (6, 1, "")), (6, {}, (0, 0, "death"))]
)
def test_outside_a_fight_damage_clears_or_kills(amount, harm, after):
    ann = Fight(hero("Ann")).do("hazard", target=["Ann"], amount=amount, choices={"Ann": {"harm": harm}})["Ann"]
    assert (ann["health"], ann["injuries"], ann["fate"]) == after


def test_in_a_fight_a_hazards_damage_stays():
    assert duel().do("hazard", target=["Ann"], amount=5)["Ann"]["health"] == 1


@pytest.mark.parametrize(
    ("foe_says", "ann_says", "fate"),
    [("ransom", None, "ransom"), ("", None, ""), ("black", "black", "black"), ("black", "", "")],
)
def test_yielding_on_terms(foe_says, ann_says, fate):
    choices = {"Cur": {"terms": foe_says}} | ({} if ann_says is None else {"Ann": {"terms": ann_says}})
    fight = duel().do("yield", "Ann", fate="ransom", choices=choices)
    assert (fight["Ann"]["fate"], fight["Ann"]["out"], fight.turn) == (fate, bool(fate), "Cur")
    if not fate:
        assert ("yield" in fight.do("end-turn").allowed("Ann")) == (ann_says is None)


def test_fighting_on_after_yielding_costs_a_die_with_each_witness_until_they_are_friendly():
    duel().refuses("has not yielded", "fight-on", "Ann")
    fight = duel(others=[hero("Bo"), foe("Spy", hidden=True)]).do("yield", "Ann").do("fight-on", "Ann")
    assert fight.do("end-round").turn == "Ann"
    pools = [fight.pool("test", "Ann", ability=ability) for ability in ("Persuasion", "Status", "Will")]
    assert (pools, fight.pool("test", "Ann", ability="Status", witness=False)) == ([(2, 1), (2, 1), (2, 2)], (2, 2))
    assert fight.do("forgive", witness="Bo").pool("test", "Ann", ability="Status") == (2, 1)
    assert fight.do("forgive", witness="Cur").pool("test", "Ann", ability="Status") == (2, 2)


def resting(*others, options=None, abilities="Endurance 6", **lines):
    return Fight(hero("Ann", abilities, **lines), *others, **options or {})


def harm(fight):
    return fight["Ann"]["injuries"], fight["Ann"]["wounds"]


@pytest.mark.parametrize(
    ("activity", "total", "injuries"),
    [
        ("light", 8, 3),
        ("light", 9, 2),
        ("light", 14, 1),
        ("moderate", 11, 3),
        ("moderate", 12, 2),
        ("strenuous", 15, 2),
        ("strenuous", 10, 4),
    ],
)
def test_each_day_a_degree_removes_an_injury_and_a_critical_failure_adds_one(activity, total, injuries):
    fight = resting(injuries=3).do("time-passes", days=1, activity=activity, rolls={"Ann": {"recovery": total}})
    assert harm(fight) == (injuries, 0)


def test_with_no_room_for_another_injury_it_is_a_wound():
    assert harm(resting(abilities="", injuries=2).do("time-passes", days=1, rolls={"Ann": {"recovery": 3}})) == (2, 1)


@pytest.mark.parametrize(
    ("activity", "total", "slow", "wounds"),
    [
        ("light", 8, False, 3), ("light", 9, False, 2), ("light", 14, False, 1), ("light", 4, False, 4),
        ("moderate", 15, False, 2), ("strenuous", 18, False, 3),
        ("light", 9, True, 2), ("light", 18, True, 1), ("light", 24, True, 0),
    ],
)  # fmt: skip
def test_each_week_a_degree_removes_a_wound(activity, total, slow, wounds):
    fight = resting(abilities="Endurance 7", wounds=3, options={"slow_wounds": slow})
    assert harm(fight.do("time-passes", weeks=1, activity=activity, rolls={"Ann": {"wound-recovery": total}})) == (
        0,
        wounds,
    )


def test_the_slower_reading_gives_two_wounds_for_three_degrees():
    fight = resting(abilities="Endurance 9", wounds=4, options={"slow_wounds": True})
    assert harm(fight.do("time-passes", weeks=1, rolls={"Ann": {"wound-recovery": 19}})) == (0, 2)


def test_a_wound_that_worsens_can_kill():
    fight = resting(abilities="", wounds=1).do("time-passes", weeks=1, rolls={"Ann": {"wound-recovery": [4, 1]}})
    assert fight["Ann"]["fate"] == "death"


def test_short_stretches_add_up():
    fight = resting(wounds=1).do("time-passes", days=6).do("time-passes", hours=23)
    assert harm(fight.do("time-passes", hours=1, rolls={"Ann": {"wound-recovery": 9}})) == (0, 0)


@pytest.mark.parametrize(("faces", "injuries"), [([6, 5, 1, 1], 1), ([1, 1, 1, 1], 3)])
def test_a_healers_result_stands_in_and_never_makes_things_worse(faces, injuries):
    fight = resting(hero("Bo", "Healing 3 (Treat Injury 1B)"), injuries=3)
    activity = "light" if injuries == 1 else "strenuous"
    assert harm(fight.do("time-passes", days=1, healer="Bo", activity=activity, rolls={"Bo": {"recovery": faces}})) == (
        injuries,
        0,
    )


def test_a_healer_tends_six_at_most():
    fight = resting(hero("Bo"), foe("Hurt", count=7, injuries=1))
    fight.refuses("6 at most", "time-passes", days=1, healer="Bo", target=[f"Hurt {n}" for n in range(1, 8)])


def test_four_hours_of_rest_remove_a_point_of_fatigue():
    fight = resting(fatigue=5)
    assert [fight.do("time-passes", hours=hours)["Ann"]["fatigue"] for hours in (3, 1, 9)] == [5, 4, 2]
    assert resting(fatigue=5).do("time-passes", days=1, activity="strenuous")["Ann"]["fatigue"] == 3


def test_the_unconscious_wake_when_their_hours_have_passed():
    fight = swing(duel(cur={"weapons": "Club 9"}).do("end-turn"), 6, actor="Cur", target="Ann")
    fight.do("fate", "Cur", rolls={"Ann": {"hours": 5}}).refuses("End the fight", "time-passes", hours=5)
    fight.do("end-fight").refuses("how much time", "time-passes")
    assert [fight.do("time-passes", hours=hours)["Ann"]["out"] for hours in (4, 1)] == [True, False]


def test_a_steeds_injury_heals():
    def hurt():
        fight = duel(mount="Courser", destiny=1, cur={"weapons": "Club 4"}).do("end-turn")
        return swing(fight, 9, actor="Cur", target="Ann", at_steed=True, choices={"Ann": {"harm": {"injuries": 1}}})

    rested = hurt().do("end-fight").do("time-passes", days=1, rolls={"Ann": {"steed-recovery": 7}})
    assert rested.table.fight.combatants[0].steed.injuries == 0
    assert "attack" in hurt().do("heal", target=["Ann"], injuries=1, steed=True).do("end-turn").allowed("Ann")


def test_someone_hidden_who_offers_terms_is_seen_and_directs_only_the_hidden():
    fight = duel(others=[foe("Spy", hidden=True)]).do("end-turn").do("end-turn")
    assert not fight.do("yield", "Spy", fate="ransom", target="Ann")["Spy"]["hidden"]
    fight = Fight(foe("Cur"), foe("Spy", hidden=True), tactics=True).do("tactics", "Spy")
    assert "tactics" not in fight.do("start", rolls={"Spy": {"tactics": 12}, "Cur": {"initiative": 7}}).log(
        fight.seat()
    )


def test_a_hazard_spares_nobody_who_has_yielded():
    assert duel().do("yield", "Ann").do("hazard", target=["Ann"], amount=30)["Ann"]["fate"] == "death"


def test_someone_who_yielded_on_terms_can_break_their_word():
    assert (
        not duel()
        .do("yield", "Ann", fate="ransom", choices={"Cur": {"terms": "ransom"}})
        .do("fight-on", "Ann")["Ann"]["out"]
    )
