"""The round, surprise, attacks, damage, and the checks at the round's end."""

import pytest

from rules.core.basics.messages import english
from rules.core.model.fight import GM, PUBLIC
from rules.core.views.fight_view import view
from tests.support.fights import hero
from tests.support.gods_and_monsters import ann, begin, call, dice, gather, needs, orc, reaction, swing, warrior

OWN_DICE = {"own_dice": True}


def levels(fight, name="Ann"):
    return tuple(fight[name][key] for key in ("verve", "survival", "injuries"))


def ready(fight):
    return [combatant["name"] for combatant in fight.public["combatants"] if combatant["ready"]]


def surprised(*entrants):
    return gather(*entrants).do("start", surprise="heroes", rolls=dice(Ann={"surprise": 20}))


def test_everyone_acts_once_in_any_order_and_the_public_sees_who_has():
    fight = begin(orc(), ann(), orc("Spy", hidden=True))
    assert (ready(fight), fight.turn) == (["Ann", "Orc"], None)
    assert ready(swing(fight, "Orc", "Ann", 20)) == ["Ann"]
    fight.refuses("already acted", "attack", "Orc", target="Ann")
    assert (ready(fight.do("end-turn", "Ann")), fight.round) == ([], 1)
    assert (ready(fight.do("end-round")), fight.round) == (["Ann", "Orc"], 2)


def test_each_actor_has_an_open_action_of_their_own():
    fight = begin(ann(), hero("Bo", weapons="Club d6"), orc(), live=True)
    for name in ("Ann", "Bo"):
        fight.do("attack", name, by=fight.seat(name), target="Orc", extra=OWN_DICE)
    fight.refuses("Waiting for Ann", "defend", "Ann")
    fight.refuses("Waiting for Ann", "end-round")
    swing(fight, "Orc", "Ann", 20).do("answer", rolls=dice(Bo={"attack": 2})).do(
        "answer", rolls=dice(Ann={"attack": 3})
    )
    fight.do("answer", rolls=dice(Ann={"damage": 4})).do("answer", rolls=dice(Bo={"damage": 5}))
    assert (fight["Orc"]["survival"], ready(fight)) == (11, [])


def test_a_hit_stands_while_its_damage_is_rolled_whatever_the_target_does():
    fight = begin(ann(), orc(), live=True).do("attack", "Ann", target="Orc", extra=OWN_DICE)
    fight.do("answer", rolls=dice(Ann={"attack": 11})).do("defend", "Orc").do("answer", rolls=dice(Ann={"damage": 4}))
    assert fight["Orc"]["survival"] == 16


@pytest.mark.parametrize(("face", "survival"), [(9, 17), (10, 20)])
def test_an_attack_hits_at_or_under_its_number(face, survival):
    fight = begin(ann(attack=1), orc(defense=3))
    assert swing(fight, "Ann", "Orc", face, 3 if face == 9 else None)["Orc"]["survival"] == survival


def test_a_natural_one_or_twenty_is_nothing_special():
    assert swing(begin(ann(), orc(defense=11)), "Ann", "Orc", 1)["Orc"]["survival"] == 20
    assert swing(begin(ann(attack=9), orc()), "Ann", "Orc", 20, 1)["Orc"]["survival"] == 19


def test_several_attacks_and_a_bite_in_place_of_two_claws():
    wolf = orc(attacks=2, weapons="Claws d4, Bite d8 (whole action)")
    fight = swing(begin(ann(), wolf), "Orc", "Ann", 20)
    fight.refuses("no attack left", "attack", "Orc", weapon="Bite")
    fight.refuses("already acted", "defend", "Orc")
    assert ready(swing(fight, "Orc", "Ann", 20)) == ["Ann"]
    assert ready(swing(fight.do("end-round"), "Orc", "Ann", 20, weapon="Bite")) == ["Ann"]


@pytest.mark.parametrize(("strength", "face", "dealt"), [(18, 3, 7), (3, 2, 1)])
def test_strength_adds_to_damage_which_is_at_least_one(strength, face, dealt):
    fight = begin(ann(strength=strength, weapons="Mace"), orc())
    assert swing(fight, "Ann", "Orc", 1, face)["Orc"]["survival"] == 20 - dealt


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


@pytest.mark.parametrize(("forewarned", "asleep", "face"), [(False, False, 10), (True, False, 14), (False, True, 4)])
def test_surprise_is_a_perception_roll(forewarned, asleep, face):
    for rolled in (face, face + 1):
        fight = gather(ann(perception=10), orc()).do("adjust", target="Ann", asleep=asleep)
        fight.do("start", surprise="heroes", forewarned=forewarned, rolls=dice(Ann={"surprise": rolled}))
        assert fight["Ann"]["surprised"] == (rolled > face)


def test_the_surprised_cannot_act_at_first_and_are_hampered_until_they_shake_it_off():
    fight = surprised(ann(fortitude=8), orc())
    fight.refuses("cannot act in this round", "attack", "Ann", target="Orc")
    assert needs(fight, "Orc", "Ann") == 13
    fight.do("end-round", rolls=dice(Ann={"shake_off": 9}))
    assert (needs(fight), needs(fight, "Orc", "Ann"), reaction(fight, "Ann", "fortitude")) == (8, 13, 5)
    for action in ("called-shot", "cast", "take-aim"):
        fight.refuses(
            "no spell, spirit or special maneuver", action, "Ann", **({} if action == "cast" else {"target": "Orc"})
        )
    assert needs(fight.do("end-round", rolls=dice(Ann={"shake_off": 8}))) == 11


def test_two_rounds_out_of_the_fight_end_surprise():
    still = dice(Ann={"shake_off": 20})
    fight = surprised(ann(), orc()).do("end-round", rolls=still).do("keep-away", "Ann").do("end-round", rolls=still)
    assert not fight.do("keep-away", "Ann").do("end-round")["Ann"]["surprised"]


def test_defending_is_worth_two_for_the_round():
    fight = begin(ann(), orc()).do("defend", "Ann")
    assert (needs(fight, "Orc", "Ann"), needs(fight.do("end-round"), "Orc", "Ann")) == (9, 11)


def test_moving_is_free_up_to_ones_movement_and_those_who_flee_are_there_until_the_round_ends():
    fight = begin(ann(), orc()).do("move", "Ann", distance=6)
    fight.refuses("4 feet of movement left", "move", "Ann", distance=5)
    assert ready(fight) == ["Ann", "Orc"]
    swing(fight.do("flee", "Ann"), "Orc", "Ann", 11, 3).do("end-round")
    assert (fight["Ann"]["survival"], fight["Ann"]["condition"]) == (17, "Fled")


@pytest.mark.parametrize(
    ("sheet", "field", "needed"),
    [(ann, "unfamiliar", 7), (ann, "off_hand", 8), (warrior, "unfamiliar", 9), (warrior, "off_hand", 9)],
)
def test_unfamiliar_and_off_hand(sheet, field, needed):
    assert needs(begin(sheet(attack=0), orc()), **{field: True}) == needed


def test_an_effect_lasts_its_rounds():
    fight = begin(ann(), orc()).do("effect", target="Ann", name="Blessed", count=2, attack=2)
    assert [needs(fight), needs(fight.do("end-round")), needs(fight.do("end-round"))] == [13, 13, 11]


def test_a_mojo_bid_costs_only_the_shortfall_and_does_not_hold_up_play():
    fight = swing(begin(warrior(attack=0, mojo=5), orc(), live=True), "Ann", "Orc", 14)
    swing(fight, "Orc", "Ann", 20).do("bid", "Ann", mojo=5, rolls=dice(Ann={"damage": 6}))
    assert (fight["Orc"]["survival"], fight["Ann"]["mojo"], fight["Ann"]["experience"]) == (14, 2, 75)
    fight.refuses("no missed attack", "bid", "Ann", mojo=1)


def test_a_bid_that_falls_short_costs_nothing_and_only_warriors_bid_on_attacks():
    fight = swing(begin(warrior(attack=0, mojo=5), orc()), "Ann", "Orc", 14, choices={"Ann": {"mojo": 2}})
    assert (fight["Orc"]["survival"], fight["Ann"]["mojo"]) == (20, 5)
    swing(begin(ann(archetype="thief"), orc()), "Ann", "Orc", 12).refuses("no missed attack", "bid", "Ann")


def test_play_stops_for_a_bid_when_a_player_would_fall():
    fight = begin(warrior(survival=1, fortitude=9, mojo=9), live=True).do("damage", target="Ann", amount=3)
    fight.do("end-round", rolls=dice(Ann={"consciousness": 10}) | {"Ann": {"consciousness": [10], "death": [1, 12]}})
    assert fight.choices() == [(0, "9"), (3, "9 → 6")]
    fight.do("answer", choices={"Ann": {"mojo": 3}}).do("answer", choices={"Ann": {"mojo": 2}})
    assert (fight["Ann"]["out"], fight["Ann"]["mojo"], fight.round) == (False, 4, 2)


def test_a_point_of_mojo_rouses_someone_knocked_out_by_injuries():
    fight = begin(ann(archetype="thief", survival=5)).do("damage", target="Ann", amount=1, injuries=1)
    fight.do("end-round", rolls=dice(Ann={"consciousness": 20})).do("rouse", "Ann")
    assert (fight["Ann"]["condition"], fight["Ann"]["mojo"]) == ("Half-conscious", 11)


def test_a_reaction_takes_difficulty_steps_and_retries():
    assert reaction(gather(ann(reason=12)), "Ann", "reason", difficulty=-4, retries=2) == 4


@pytest.mark.parametrize(
    ("mine", "theirs", "words"), [(4, 5, "Ann wins"), (5, 4, "Orc wins"), (4, 4, "Neither"), (5, 5, "Neither")]
)
def test_a_contest_is_won_only_by_succeeding_while_the_other_fails(mine, theirs, words):
    rolls = dice(Ann={"contest": mine}, Orc={"contest": theirs})
    assert words in begin(ann(), orc()).do("contest", "Ann", target="Orc", rolls=rolls).log()


def test_the_loser_of_an_armed_contest_takes_an_injury_for_each_damage_die():
    rolls = dice(Ann={"contest": 1, "damage": [3, 4]}, Orc={"contest": 20})
    fight = begin(ann(weapons="Great sword"), orc()).do("contest", "Ann", target="Orc", weapons=True, rolls=rolls)
    assert (levels(fight, "Orc"), ready(fight)) == ((0, 15, 2), ["Orc"])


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
