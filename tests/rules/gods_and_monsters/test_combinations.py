"""Where two rules meet."""

import pytest

from tests.support.fights import hero
from tests.support.gods_and_monsters import ann, begin, call, dice, gather, needs, orc, swing, warrior


def bob(**lines):
    return hero("Bob", **{"survival": 20, "weapons": "Club d6"} | lines)


def grab(fight, actor="Ann"):
    return call(fight, actor, "Orc", 1, aim="immobilize", others={"Orc": {"evasion": 20}})


def struggle(fight, ann, orc, **more):
    return fight.do("end-round", rolls=dice(Ann={"hold": ann}, Orc={"hold": orc}), **more)


def test_standing_by_an_ally_is_not_close_combat():
    fight = begin(ann(weapons="Crossbow"), bob(), orc(weapons="Bow"))
    fight.do("move", "Bob", target="Ann", distance=3).do("end-round")
    assert swing(fight, "Ann", "Orc", 1, 4)["Orc"]["survival"] == 16
    assert swing(fight, "Orc", "Ann", 20)["Bob"]["survival"] == 20


def test_the_unconscious_can_be_attacked_plainly():
    assert needs(begin(ann(), orc()).do("adjust", target="Orc", out=True)) == 20


def test_an_off_hand_weapon_needs_no_quickdraw_and_the_main_one_stays_in_hand():
    fight = swing(
        begin(warrior(weapons="Long sword, Dagger"), orc()), "Ann", "Orc", 1, 3, weapon="Dagger", off_hand=True
    )
    assert swing(fight.do("end-round"), "Ann", "Orc", 1, 5, weapon="Long sword")["Orc"]["survival"] == 12


def test_a_second_grab_does_not_free_the_immobilized():
    fight = struggle(grab(begin(ann(), bob(), orc())), 1, 20)
    fight.refuses("has hold of Orc", "called-shot", "Bob", target="Orc", aim="immobilize")


def test_the_immobilized_can_bite_at_minus_6():
    fight = struggle(grab(begin(ann(), orc(weapons="Axe d8, Bite d4"))), 1, 20)
    assert needs(fight, "Orc", "Ann", weapon="Bite") == 11 - 6
    assert swing(fight, "Orc", "Ann", 5, 3, weapon="Bite")["Ann"]["survival"] == 17


def test_a_holder_has_2_less_defense_until_the_hold_is_decided():
    fight = struggle(grab(begin(ann(), orc(), orc("Imp"))), 1, 1)
    assert needs(fight, "Imp", "Ann") == 13
    assert needs(struggle(fight, 1, 20), "Imp", "Ann") == 11


def test_the_bound_do_not_struggle():
    fight = grab(begin(ann(), orc()).do("adjust", target="Orc", immobile=True))
    assert fight.do("end-round", rolls=dice(Ann={"hold": 1}))["Orc"]["pinned"]


def test_mojo_can_make_good_the_attack_that_follows_a_broken_hold():
    fight = begin(warrior(mojo=10), orc())
    call(fight, "Orc", "Ann", 1, aim="immobilize", others={"Ann": {"evasion": 20}})
    fight.do("adjust", target="Orc", defense=3 - 2)
    fight.live = True
    fight.do(
        "end-round", rolls=dice(Ann={"hold": 1, "attack": 20}, Orc={"hold": 20}), choices={"Ann": {"counter": True}}
    )
    assert [asked["purpose"] for asked in fight.json()["questions"]] == ["mojo"]


def covering():
    return gather(warrior(), orc(), orc("Imp")).do("take-aim", "Ann", target=["Orc"]).do("start")


def test_the_pool_is_fixed_by_a_free_attack_and_covering_buys_no_other():
    covering().refuses("takes 4 of attack bonus", "pool", "Ann", attacks=1)
    swing(covering().do("pool", "Ann", damage=4), "Ann", "Orc", 20).refuses("before acting", "pool", "Ann", defense=2)


def test_attacking_someone_else_ends_the_covering():
    assert needs(swing(covering(), "Ann", "Imp", 20).do("end-round")) == 11 + 2


def test_the_extra_attack_on_the_unaware_needs_reach():
    fight = begin(warrior(weapons="Bow"), orc()).do("adjust", target="Orc", unaware=True).do("pool", "Ann", attacks=1)
    swing(fight, "Ann", "Orc", 20, distance=20).refuses("combat reach", "attack", "Ann", target="Orc", distance=20)
    assert swing(fight, "Ann", "Orc", 1, 2, distance=3)["Orc"]["survival"] == 18


def test_a_group_shoots_as_its_members_do_and_keeps_their_hands_full():
    archer = {"agility": 18, "strength": 3, "weapons": "Bow", "armor": "Large shield"}
    fight = begin(ann(**archer), bob(**archer), orc()).do("form-group", target=["Ann", "Bob"], name="Band")
    assert (needs(fight, "Band"), fight["Band"]["defense"]) == (11 + 2 + 1, 4 + 1)


def test_whoever_is_dying_between_fights_dies():
    fight = begin(ann(), orc()).do("end-fight")
    fight.do("damage", target=["Ann"], amount=35, rolls=dice(Ann={"consciousness": 20, "death": [1, 20]}))
    assert fight.do("new-fight").table.fight.combatants[0].fate == "dead"


@pytest.mark.parametrize("alert", [lambda it: call(it, "Ann", "Orc", 20), lambda it: swing(it, "Orc", "Ann", 20)])
def test_the_unaware_notice_a_called_shot_or_their_own_attack(alert):
    fight = begin(ann(), orc()).do("adjust", target="Orc", unaware=True)
    assert needs(alert(fight).do("end-round")) == 11


def test_a_called_shot_takes_up_a_small_shield():
    assert needs(call(begin(ann(), bob(), orc(armor="Small shield")), "Ann", "Orc", 20), "Bob") == 11


def test_a_caster_resists_a_called_shot_with_half_their_movement():
    fight = begin(ann(), orc())
    call(fight, "Ann", "Orc", 1, 2, effect="Drops it", casting=True, others={"Orc": {"reaction": 4 - 2 + 5 + 1}})
    assert "Orc suffers: Drops it" in fight.log()


def test_height_counts_once_and_not_against_a_rider():
    fight = begin(warrior(), orc()).do("position", "Ann", ground="high").do("position", "Orc", ground="mounted")
    assert (needs(fight), needs(fight, "Orc", "Ann")) == (13, 11)
    fight.do("pool", "Ann", defense=3).refuses("already counted", "position", "Ann", favor="defense")


def test_close_combat_keeps_a_warrior_from_leading():
    fight = swing(begin(warrior(), bob(), orc()), "Orc", "Ann", 20)
    fight.refuses("out of close combat", "lead", "Ann", target=["Bob"])


def test_an_ambush_in_the_middle_of_a_fight_costs_the_round():
    fight = begin(warrior(), bob(), orc()).do("surprise", target=["Ann"], rolls=dice(Ann={"surprise": 20}))
    assert ("attack" in fight.allowed("Ann"), "attack" in fight.allowed("Bob")) == (False, True)
    fight.refuses("is surprised", "pool", "Ann", defense=2)


def test_a_grab_is_made_with_the_hands():
    assert needs(begin(ann(weapons="Mace (large)"), orc()), action="called-shot", aim="immobilize") == 11 - 3


def test_poison_comes_with_any_called_shot():
    fight = begin(ann(weapons="Dagger (carries poison)"), orc()).do("adjust", target="Orc", asleep=True)
    assert "Orc suffers: poison" in call(fight, "Ann", "Orc", 1, 2, aim="kill", others={"Orc": {"reaction": 20}}).log()


def test_ones_own_throwing_weapon_is_for_close_combat_too():
    fight = begin(ann(weapons="Francisca d6 (thrown, range 3)"), orc(armor="", archetype="warrior"))
    fight.do("position", "Orc", cover="full")
    assert (needs(fight), needs(fight, distance=6)) == (11, 11 - 3 - 1)


def test_a_corrected_defense_still_follows_the_sheet():
    fight = begin(ann(), orc()).do("adjust", target="Ann", defense=3)
    assert fight.do("edit", "Ann", armor_body="Leather")["Ann"]["defense"] == 3 + 2


def test_a_contest_is_not_offered_with_nobody_to_contest():
    assert "contest" not in begin(ann()).allowed("Ann")
