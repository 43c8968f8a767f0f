"""Damage, unconsciousness, death and rest."""

import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM, PUBLIC
from rules.core.views.fight_view import view
from tests.support.fights import hero
from tests.support.gods_and_monsters import (
    ann,
    begin,
    call,
    dice,
    gather,
    needs,
    orc,
    reaction,
    swing,
    warrior,
)


def levels(fight, name="Ann"):
    return tuple(fight[name][key] for key in ("verve", "survival", "injuries"))


def test_a_sleeper_who_is_hurt_wakes_as_the_round_ends():
    fight = swing(begin(ann(), hero("Bo"), orc(defense=5)).do("adjust", target="Orc", asleep=True), "Ann", "Orc", 1, 1)
    assert (needs(fight, "Bo"), needs(fight.do("end-round"), "Bo")) == (16, 6)


@pytest.mark.parametrize(
    ("lines", "after"),
    [({"archetype": "warrior"}, (0, 2, 0)), ({}, (0, 2, 0)), ({"archetype": "thief"}, (5, 0, 3)),
     ({"archetype": "thief", "verve_first": "yes"}, (0, 2, 0)), ({"verve_first": "no"}, (5, 0, 3))],
)  # fmt: skip
def test_eight_damage_goes_to_verve_survival_and_injuries(lines, after):
    assert levels(swing(begin(ann(verve=5, survival=5, **lines), orc()), "Orc", "Ann", 1, 8)) == after


def test_temporary_survival_is_spent_first():
    fight = begin(ann(verve=5), orc()).do("heal", target="Ann", temporary=6)
    assert (levels(swing(fight, "Orc", "Ann", 1, 8)), fight["Ann"]["temporary"]) == ((3, 20, 0), 0)


def test_injuries_count_on_every_d20_from_the_end_of_the_round_but_not_on_defense():
    fight = begin(ann(survival=1, willpower=15), orc()).do("damage", target="Ann", amount=3)
    assert needs(fight) == 11
    fight.do("end-round", rolls=dice(Ann={"consciousness": 13, "death": 3}))
    assert (needs(fight), reaction(fight, "Ann", "willpower"), needs(fight, "Orc", "Ann")) == (9, 13, 11)
    assert not fight.do("end-round")["Ann"]["out"]


@pytest.mark.parametrize(("face", "out"), [(9, False), (10, True)])
def test_at_zero_survival_the_better_reaction_keeps_one_conscious_and_death_is_not_rolled(face, out):
    fight = begin(ann(survival=3, fortitude=5, willpower=9)).do("damage", target="Ann", amount=3)
    assert fight.do("end-round", rolls=dice(Ann={"consciousness": face}))["Ann"]["out"] == out


def test_injuries_that_do_not_exceed_survival_cannot_kill():
    fight = begin(ann(survival=2)).do("damage", target="Ann", amount=2, injuries=2)
    assert fight.do("end-round", rolls=dice(Ann={"consciousness": 20}))["Ann"]["fate"] == "unconscious"


@pytest.mark.parametrize(
    ("sheet", "death", "fate"), [(ann, [4], ""), (ann, [3, 7], ""), (ann, [3, 8], "dying"), (warrior, [3, 9], "")]
)
def test_the_death_check(sheet, death, fate):
    fight = begin(sheet(survival=1)).do("damage", target="Ann", amount=4)
    assert fight.do("end-round", rolls=dice(Ann={"consciousness": 1, "death": death}))["Ann"]["fate"] == fate


def test_the_dying_get_one_last_act_and_die_with_the_scene():
    fight = begin(ann(survival=1), orc()).do("damage", target="Ann", amount=4)
    swing(fight.do("end-round", rolls=dice(Ann={"consciousness": 20, "death": [1, 20]})), "Ann", "Orc", 8, 6)
    fight.do("end-round").refuses("out of the fight", "attack", "Ann", target="Orc")
    assert (fight["Orc"]["survival"], fight.do("end-fight").do("new-fight")["Ann"]["fate"]) == (14, "dead")


@pytest.mark.parametrize(("size", "injuries"), [("large", 2), ("huge", 4), ("gigantic", 8), ("titanic", 16)])
def test_big_creatures_skip_the_checks_until_they_have_enough_injuries(size, injuries):
    fight = begin(orc(size=size, survival=1)).do("damage", target="Orc", amount=injuries).do("end-round")
    fight.do("damage", target="Orc", amount=1).refuses("Orc rolls 1d20 for “consciousness”", "end-round")


def test_ending_the_fight_spares_nobody_a_check():
    fight = begin(ann(survival=1)).do("damage", target="Ann", amount=1)
    assert fight.do("end-fight", rolls=dice(Ann={"consciousness": 20}))["Ann"]["out"]


def test_a_point_of_mojo_rouses_someone_knocked_out_by_injuries():
    fight = begin(ann(archetype="thief", survival=5)).do("damage", target="Ann", amount=1, injuries=1)
    fight.do("end-round", rolls=dice(Ann={"consciousness": 20})).do("rouse", "Ann")
    assert (fight["Ann"]["condition"], fight["Ann"]["mojo"]) == ("Half-conscious", 11)


@pytest.mark.parametrize(
    ("face", "choice", "after"), [(9, "survival", (13, 1)), (9, "injury", (10, 0)), (10, None, (11, 1))]
)
def test_a_nights_rest(face, choice, after):
    fight = gather(ann(level=3, verve=6, health=10, injuries=1)).do("adjust", target="Ann", survival=10, verve=0)
    fight.do("rest", rolls=dice(Ann={"rest": face}), choices={"Ann": {"rest": choice}} if choice else None)
    assert levels(fight) == (6, *after)


def test_whole_days_need_no_roll_and_never_pass_the_maximum():
    fight = begin(ann(level=3)).do("damage", target="Ann", amount=7)
    fight.refuses("End the fight", "rest")
    assert levels(fight.do("end-fight").do("new-fight")) == (0, 13, 0)
    assert [levels(fight.do("rest", length="day", days=2))[1] for _ in range(2)] == [19, 20]


def test_an_enemys_survival_verve_and_injuries_are_not_told():
    fight = begin(ann(), orc(survival=437, verve=91, injuries=37, willpower=60))
    call(fight, "Ann", "Orc", 1, 2, aim="knockout", unaware=True, others={"Orc": {"evasion": 20}})
    told = str(fight.do("end-round", rolls=dice(Orc={"consciousness": 1})).json(PUBLIC))
    assert [number for number in ("437", " 91", " 90", " 37", " 38") if number in told] == []


def test_the_gm_is_warned_of_whom_ending_the_fight_would_kill_until_they_are_healed():
    fight = begin(ann(survival=1), orc()).do("damage", target="Ann", amount=4)
    fight.do("end-round", rolls=dice(Ann={"consciousness": 20, "death": [1, 20]}))
    assert english(view(fight.table, GM).at_stake).startswith("Dying: Ann.")
    assert view(fight.do("heal", target="Ann", amount=1, injuries=3).table, GM).at_stake == ""


def test_whoever_is_dying_between_fights_dies():
    fight = begin(ann(), orc()).do("end-fight")
    fight.do("damage", target=["Ann"], amount=35, rolls=dice(Ann={"consciousness": 20, "death": [1, 20]}))
    assert fight.do("new-fight").table.fight.combatants[0].fate == "dead"
