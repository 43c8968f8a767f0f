"""Called shots, holds, quickdraw, height, covered and helpless targets, and the combat pool."""

import pytest

from tests.support.fights import hero
from tests.support.gods_and_monsters import ann, begin, call, dice, gather, needs, orc, reaction, swing, warrior


def harm(fight, name="Orc"):
    return fight[name]["survival"], fight[name]["injuries"]


def test_unseen_targets():
    assert needs(begin(ann(), orc()), unseen=True) == 8
    assert needs(begin(ann(weapons="Bow"), orc()).do("adjust", target="Orc", unseen=True)) == 5


def test_high_ground_helps_attack_or_for_a_round_defense():
    fight = begin(ann(), orc()).do("position", "Ann", ground="high")
    assert (needs(fight), needs(fight, "Orc", "Ann")) == (12, 11)
    assert (needs(fight.do("position", "Ann", favor="defense")), needs(fight, "Orc", "Ann")) == (11, 10)
    swing(fight.do("end-round"), "Ann", "Orc", 12, 1).refuses("already counted", "position", "Ann", favor="defense")


def test_a_mount_is_high_ground_only_against_medium_opponents():
    fight = begin(ann(), orc(), orc("Ogre", size="large")).do("position", "Ann", ground="mounted")
    assert (needs(fight), needs(fight, target="Ogre")) == (12, 11)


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


def test_drawing_takes_an_action_and_a_quickdraw_an_evasion_roll():
    def armed():
        return begin(ann(weapons="Club d6, Mace"), orc())

    armed().do("draw", "Ann").refuses("already acted", "attack", "Ann", target="Orc")
    assert harm(swing(armed(), "Ann", "Orc", 11, 2, weapon="Mace", others={"Ann": {"quickdraw": 4}})) == (18, 0)
    fight = armed().do("attack", "Ann", target="Orc", weapon="Mace", rolls=dice(Ann={"quickdraw": 5}))
    fight.do("end-round", rolls=dice(Ann={"shake_off": 20}))
    assert (fight["Ann"]["surprised"], harm(swing(fight, "Ann", "Orc", 8, 2, weapon="Mace"))) == (True, (18, 0))


def grabbed(evasion=20, attacker=None, **lines):
    fight = begin(attacker or ann(), hero("Bo"), orc(**lines))
    return call(fight, "Ann", "Orc", 8, aim="immobilize", others={"Orc": {"evasion": evasion}})


def struggle(fight, holder, victim, **more):
    return fight.do("end-round", rolls=dice(Ann={"hold": holder}, Orc={"hold": victim} | more.pop("orc", {})), **more)


@pytest.mark.parametrize(("size", "face", "held"), [("large", 8, False), ("large", 9, True), ("fine", 4, False)])
def test_a_larger_target_evades_a_grab_at_two_for_each_size(size, face, held):
    fight = grabbed(face, ann(size="small"), size=size)
    assert (fight["Orc"]["held"], harm(fight), fight["Ann"]["defense"]) == (held, (20, 0), -2)


@pytest.mark.parametrize("faces", [(4, 4), (5, 5)])
def test_a_drawn_hold_lets_neither_do_anything_though_the_victim_had_that_round(faces):
    fight = struggle(swing(grabbed(), "Orc", "Bo", 20), *faces)
    for name, target in (("Ann", "Orc"), ("Orc", "Ann")):
        fight.refuses("locked in a hold", "attack", name, target=target)
    fight.refuses("rolls 1d20 for “hold”", "end-round")


def test_the_larger_gets_four_for_each_size_in_the_hold():
    assert struggle(grabbed(size="tiny"), 12, 5)["Orc"]["pinned"]
    assert not struggle(grabbed(size="tiny"), 13, 5)["Orc"]["pinned"]


def test_whoever_breaks_the_hold_may_attack_at_once_at_six():
    fight = struggle(grabbed(), 5, 4, orc={"attack": 19, "damage": 3}, choices={"Orc": {"counter": True}})
    assert (fight["Orc"]["held"], harm(fight, "Ann")) == (False, (17, 0))  # 11 + 6, and her called shot's 2


def test_the_immobilized_are_at_six_worse_and_roll_no_more():
    fight = struggle(grabbed(evasion=20, reason=9, fortitude=9), 4, 10).do("end-round")
    assert (reaction(fight, "Orc", "fortitude"), reaction(fight, "Orc", "reason"), needs(fight, "Bo")) == (3, 9, 20)
    fight.refuses("immobilized limbs", "attack", "Orc", target="Ann")
    fight.refuses("must let go", "attack", "Ann", target="Bo")


def test_a_holder_who_uses_a_weapon_is_back_to_a_mere_hold():
    assert swing(struggle(grabbed(), 4, 5), "Ann", "Orc", 20, 1, weapon="Fist")["Orc"]["pinned"]
    fight = swing(struggle(grabbed(), 4, 5), "Ann", "Orc", 20, 1)
    assert (fight["Orc"]["pinned"], fight["Orc"]["held"]) == (False, True)


def test_an_ally_ties_up_the_immobilized_and_a_hold_ends_with_the_holder():
    fight = struggle(grabbed(), 4, 5).do("tie-up", "Bo")
    assert (fight["Orc"]["immobile"], fight["Orc"]["held"]) == (True, False)
    assert not grabbed().do("release", "Ann")["Orc"]["held"]
    assert not grabbed().do("remove", target="Ann")["Orc"]["held"]


def covering():
    return gather(ann(), orc(), orc("Imp")).do("take-aim", "Ann", target=["Orc", "Imp"]).do("start")


def test_covering_gives_one_free_attack_at_four_and_one_more_damage():
    fight = swing(covering(), "Ann", "Orc", 15, 3)
    assert (harm(fight), needs(fight, target="Imp"), fight["Ann"]["acted"]) == ((16, 0), 11, False)


@pytest.mark.parametrize(("target", "coverer", "free"), [(4, 5, False), (4, 4, True), (5, 5, True), (5, 4, True)])
def test_a_covered_target_who_attacks_first_can_only_take_away_the_freeness(target, coverer, free):
    fight = swing(covering(), "Orc", "Ann", 20, others={"Orc": {"contest": target}, "Ann": {"contest": coverer}})
    assert (harm(swing(fight, "Ann", "Orc", 15, 3)), fight["Ann"]["acted"]) == ((16, 0), not free)


def test_someone_already_fighting_cannot_be_covered():
    swing(begin(ann(), orc()), "Orc", "Ann", 20).refuses("already fighting", "take-aim", "Ann", target="Orc")


def test_only_the_largest_of_covered_unaware_and_immobile_counts():
    fight = covering().do("adjust", target="Orc", unaware=True, defense=5)
    assert (needs(fight), needs(fight.do("adjust", target="Orc", asleep=True))) == (10, 16)


def test_the_unaware_stay_so_for_the_round_in_which_they_are_attacked():
    fight = swing(begin(ann(), orc()).do("adjust", target="Orc", unaware=True), "Ann", "Orc", 20)
    assert (needs(fight), needs(fight.do("end-round"))) == (15, 11)


def test_the_unconscious_are_immobile_and_lose_their_agility():
    fight = begin(ann(), orc(agility=18, armor="Plate")).do("adjust", target="Orc", out=True)
    assert needs(fight, action="called-shot") == 11 + 10 - 3 - 7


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


def test_the_pool_trades_attack_for_one_round():
    fight = begin(warrior(level=4), orc()).do("pool", "Ann", damage=2, defense=1, movement=1)
    assert (needs(fight), needs(fight, "Orc", "Ann"), fight["Ann"]["movement"]) == (11, 10, 11)
    swing(fight, "Ann", "Orc", 11, 3).refuses("set before acting", "pool", "Ann")
    assert (harm(fight), needs(fight.do("end-round"))) == ((15, 0), 15)


def test_the_pool_holds_twice_the_level_and_no_more_than_the_attack_bonus():
    begin(warrior(attack=9), orc()).refuses("pool holds 4", "pool", "Ann", damage=5)
    begin(warrior(), orc()).refuses("takes 3 of attack bonus, and Ann has 2", "pool", "Ann", damage=3)
    begin(ann(), orc()).refuses("Only a warrior", "pool", "Ann")


def test_an_unaware_foe_pays_for_an_extra_attack_on_them_alone():
    fight = begin(warrior(), orc(), orc("Imp")).do("adjust", target="Orc", unaware=True).do("pool", "Ann", attacks=1)
    fight.refuses("a bonus that this attack does not have", "attack", "Ann", target="Imp")
    assert harm(swing(swing(fight, "Ann", "Orc", 13, 2), "Ann", "Orc", 13, 2)) == (16, 0)


def test_points_carry_between_rounds_and_lapse_with_the_fight():
    fight = begin(warrior(), orc()).do("pool", "Ann", save=2).do("end-round").do("end-round")
    assert needs(fight.do("pool", "Ann", damage=3)) == 12
    fight.do("end-round").do("pool", "Ann", save=2).do("end-round").do("end-fight").do("start")
    assert needs(fight.do("pool", "Ann", damage=2)) == 11


@pytest.mark.parametrize(("points", "die"), [(1, "d4"), (3, "d8"), (6, "d12")])
def test_unarmed_damage_points_raise_the_die(points, die):
    fight = begin(warrior(level=6, weapons="Fist"), orc()).do("pool", "Ann", damage=points)
    assert fight.preview("attack", "Ann").note.items[0].values["dice"] == die


def test_pool_points_help_a_quickdraw_and_shaking_off_surprise():
    fight = begin(warrior(weapons="Club, Mace", evasion=4, fortitude=4, willpower=4), orc())
    fight.do("pool", "Ann", quickdraw=1, shake_off=1)
    assert harm(swing(fight, "Ann", "Orc", 1, 2, weapon="Mace", others={"Ann": {"quickdraw": 5}})) == (18, 0)
    fight.do("adjust", target="Ann", surprised=True).do("end-round", rolls=dice(Ann={"shake_off": 5}))
    assert not fight["Ann"]["surprised"]


def test_a_player_covers_only_those_known_to_be_unprepared():
    fight = begin(ann(), orc())
    fight.refuses("Only the Guide can rule", "take-aim", "Ann", by=fight.seat("Ann"), target="Orc")
    fight.do("adjust", target="Orc", surprised=True).do("take-aim", "Ann", by=fight.seat("Ann"), target="Orc")
    assert needs(fight) == 11 + 4 + 2


def test_a_hidden_coverer_or_attacker_gives_nothing_away():
    fight = begin(ann(weapons="Crossbow"), orc(), orc("Spy", hidden=True)).do("take-aim", "Spy", target="Ann")
    swing(fight.do("end-round"), "Spy", "Ann", 20, stay_hidden=True)
    assert harm(call(fight, "Ann", "Orc", 8, 2, by=fight.seat("Ann"))) == (18, 0)


def test_a_bonus_against_one_foe_buys_no_defense_and_spent_movement_is_not_refunded():
    fight = begin(warrior(level=4), orc()).do("adjust", target="Orc", asleep=True)
    fight.refuses("takes 8 of attack bonus, and Ann has 4", "pool", "Ann", defense=8)
    fight.do("pool", "Ann", movement=4).do("move", "Ann", distance=14).refuses("set before acting", "pool", "Ann")


def test_a_sleeper_who_is_hurt_wakes_as_the_round_ends():
    fight = swing(begin(ann(), hero("Bo"), orc(defense=5)).do("adjust", target="Orc", asleep=True), "Ann", "Orc", 1, 1)
    assert (needs(fight, "Bo"), needs(fight.do("end-round"), "Bo")) == (16, 6)


def test_the_bound_are_as_hampered_as_the_immobilized_who_cannot_defend():
    fight = struggle(grabbed(fortitude=9), 4, 10)
    fight.refuses("cannot move", "defend", "Orc")
    assert reaction(fight.do("tie-up", "Bo"), "Orc", "fortitude") == 3


def test_two_who_grab_each_other_have_one_hold():
    assert struggle(call(grabbed(), "Orc", "Ann", 1, aim="immobilize"), 4, 5)["Orc"]["pinned"]


def test_a_caster_moves_less_whichever_comes_first():
    begin(ann()).do("move", "Ann", distance=6).refuses("too far to cast", "cast", "Ann")
    begin(ann()).do("cast", "Ann").refuses("5 feet of movement left", "move", "Ann", distance=6)


def test_a_players_armed_contest_needs_a_running_fight():
    fight = gather(ann(), orc())
    fight.refuses("has not started", "contest", "Ann", by=fight.seat("Ann"), target="Orc", weapons=True)


def test_a_tail_needs_no_drawing_and_a_short_bow_is_a_bow():
    fight = begin(ann(weapons="Short bow d6"), orc(weapons="Claws d6, Tail d8"))
    assert (needs(fight, distance=21), harm(swing(fight, "Orc", "Ann", 1, 8, weapon="Tail"), "Ann")) == (10, (12, 0))
