"""Called shots, and what they disrupt."""

import pytest

from tests.support.fights import hero
from tests.support.gods_and_monsters import (
    ann,
    begin,
    call,
    dice,
    harm,
    needs,
    orc,
    swing,
    warrior,
)


def test_a_called_shot_costs_three_to_attack_and_once_two_to_defense_for_the_round():
    fight = begin(ann(attacks=2), orc())
    assert needs(fight, action="called-shot") == 8
    call(call(fight, "Ann", "Orc", 8, 3), "Ann", "Orc", 9)
    assert (harm(fight), needs(fight, "Orc", "Ann"), needs(fight.do("end-round"), "Orc", "Ann")) == ((17, 0), 13, 11)


def test_called_shots_come_before_the_attacks_that_they_would_change():
    swing(begin(ann(), orc()), "Orc", "Ann", 20).refuses("Called shots come first", "called-shot", "Ann", target="Orc")
    fight = swing(begin(ann(), hero("Bo"), orc(weapons="Bow")), "Orc", "Bo", 20)
    fight.refuses("Orc has already shot", "called-shot", "Ann", target="Orc")


@pytest.mark.parametrize(("face", "tags"), [(12, []), (13, ["Drops the potion"])])
def test_a_special_effect_is_resisted_less_damage_plus_movement(face, tags):
    fight = begin(ann(), orc(fortitude=7))  # the better reaction: 7 − 5 + 10
    assert (
        call(fight, "Ann", "Orc", 1, 5, effect="Drops the potion", others={"Orc": {"reaction": face}})["Orc"]["tags"]
        == tags
    )


@pytest.mark.parametrize(("face", "tags"), [(9, []), (10, ["poison"])])
def test_a_carried_attack_has_its_own_plain_reaction(face, tags):
    fight = begin(ann(weapons="Dagger (carries poison)"), orc(health=9))
    assert call(fight, "Ann", "Orc", 1, 4, others={"Orc": {"reaction": face}}).do("end-round")["Orc"]["tags"] == tags


@pytest.mark.parametrize("declared_first", [True, False])
@pytest.mark.parametrize(("face", "verve"), [(6, 3), (7, 5)])
def test_a_disrupted_spell_costs_no_verve(declared_first, face, verve):
    fight = begin(ann(), orc(archetype="sorceror", verve=5))  # evasion 4 − damage 3 + half of movement 10
    steps = [lambda: fight.do("cast", "Orc", verve=2), lambda: call(fight, "Ann", "Orc", 1, 3)]
    for step in steps if declared_first else reversed(steps):
        step()
    fight.do("end-round", rolls=dice(Orc={"disruption": face}))
    assert (fight["Orc"]["verve"], "Orc completes: Spell" in fight.log()) == (verve, verve == 3)


def test_an_ordinary_hit_disrupts_nothing():
    fight = swing(begin(ann(), orc(archetype="prophet", verve=5)).do("cast", "Orc", verve=2), "Ann", "Orc", 1, 3)
    assert "Orc completes: Spirit" in fight.do("end-round").log()


@pytest.mark.parametrize(("face", "loaded"), [(11, True), (12, False)])
def test_a_disrupted_reload_is_lost(face, loaded):
    fight = call(begin(ann(), orc(weapons="Crossbow")), "Ann", "Orc", 1, 3).do("load", "Orc")
    fight.do("end-round", rolls=dice(Orc={"disruption": face}))
    assert (fight.preview("attack", "Orc", target="Ann").warning is None) == loaded


def test_a_distracted_shooter_misses_unless_they_react_or_are_calling_a_shot_too():
    def distracted():
        return call(begin(ann(), orc(weapons="Bow", fortitude=6)), "Ann", "Orc", 1, 3)  # 6 − 3 + 10

    assert harm(distracted().do("attack", "Orc", target="Ann", rolls=dice(Orc={"disruption": 14})), "Ann") == (20, 0)
    assert harm(swing(distracted(), "Orc", "Ann", 1, 2, others={"Orc": {"disruption": 13}}), "Ann") == (18, 0)
    assert harm(call(distracted(), "Orc", "Ann", 1, 2), "Ann") == (18, 0)


def test_a_killing_blow_needs_an_immobile_target_and_makes_half_its_damage_injuries():
    fight = begin(ann(), orc())
    fight.refuses("needs an immobile target", "called-shot", "Ann", target="Orc", aim="kill")
    assert harm(call(fight.do("adjust", target="Orc", immobile=True), "Ann", "Orc", 18, 5, aim="kill")) == (18, 3)


@pytest.mark.parametrize(
    ("lines", "evades"), [({}, 4), ({"armor": "Helmet"}, 5), ({"armor": "Full helmet"}, 6), ({"hide": 3}, 7)]
)
def test_a_knockout_blow_is_evaded_with_help_from_headgear_or_hide(lines, evades):
    for face, after in ((evades, (15, 0)), (evades + 1, (16, 1))):
        fight = begin(ann(), orc(**lines))
        fight.refuses("unaware, surprised, covered or immobilized", "called-shot", "Ann", target="Orc", aim="knockout")
        assert (
            harm(call(fight, "Ann", "Orc", 1, 5, aim="knockout", unaware=True, others={"Orc": {"evasion": face}}))
            == after
        )


@pytest.mark.parametrize(("damage", "after"), [(5, (17, 2)), (1, (20, 1))])
def test_two_pool_points_make_a_knockout_two_injuries_but_never_more_than_the_damage(damage, after):
    fight = begin(warrior(), orc()).do("pool", "Ann", knockout=1)
    assert (
        harm(call(fight, "Ann", "Orc", 1, damage, aim="knockout", unaware=True, others={"Orc": {"evasion": 20}}))
        == after
    )


def test_a_caster_moves_less_whichever_comes_first():
    begin(ann()).do("move", "Ann", distance=6).refuses("too far to cast", "cast", "Ann")
    begin(ann()).do("cast", "Ann").refuses("5 feet of movement left", "move", "Ann", distance=6)


def test_a_caster_resists_a_called_shot_with_half_their_movement():
    fight = begin(ann(), orc())
    call(fight, "Ann", "Orc", 1, 2, effect="Drops it", casting=True, others={"Orc": {"reaction": 4 - 2 + 5 + 1}})
    assert "Orc suffers: Drops it" in fight.log()


def test_poison_comes_with_any_called_shot():
    fight = begin(ann(weapons="Dagger (carries poison)"), orc()).do("adjust", target="Orc", asleep=True)
    assert "Orc suffers: poison" in call(fight, "Ann", "Orc", 1, 2, aim="kill", others={"Orc": {"reaction": 20}}).log()
