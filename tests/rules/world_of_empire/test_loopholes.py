"""What must not be had more cheaply than the chapter sells it."""

import pytest

from rules.core.basics.errors import Malformed
from tests.support.world_of_empire import Melee, ann, cur, wounding

WIN, LOSE = [19], [1]


def engaged(*entrants):
    return Melee(*entrants).do("attack", "Cur", target="Ann").play(Cur={"attack": [2]})


def test_a_melee_is_left_by_dodging_and_not_by_moving_or_shooting():
    fight = engaged(ann(weapons="Longbow"), cur())
    fight.refuses("takes a Dodge", "move", "Ann", choice="flee")
    fight.refuses("takes a Dodge", "attack", "Ann", target="Cur", distance=13)


def test_a_blow_cannot_follow_someone_who_has_outrun_it():
    fight = Melee(ann(weapons="Longbow"), cur()).do("attack", "Ann", target="Cur", distance=5).play(Ann={"attack": [2]})
    fight.do("attack", "Cur", target="Ann").do("move", "Ann", choice="away", run=True)
    assert fight.play()["Ann"]["wound_levels"] == []


def test_a_parry_takes_up_a_melee_weapon():
    fight = Melee(ann(weapons="Longbow, Rapier"), cur()).do("guard", "Cur").do("parry", "Ann", weapon="Rapier")
    assert fight["Ann"]["in_hand"] == "Rapier"


def test_the_faked_cannot_act_against_the_faker_by_naming_nobody():
    fight = engaged().do("maneuver", "Cur", target="Ann", maneuver="fake")
    fight.play(Cur={"position": WIN}, Ann={"position": LOSE})
    assert "Faked" in str(fight.do("parry", "Ann", maneuver="bind").play().json()["count"])


def test_a_kick_needs_no_weapon():
    fight = Melee(ann(initiative=5), cur()).do("trip", "Ann", target="Cur").do("strike-weapon", "Cur", target="Ann")
    fight.play(Cur={"attack": [25], "strike": [3], "disarm": WIN}, Ann={"disarm": LOSE, "attack": [29]})
    assert fight["Cur"]["posture"]


def test_the_incapacitated_roll_willpower_for_a_desperate_dodge_before_any_blow():
    fight = Melee(ann(pain_level=10, willpower=99, initiative=5), cur()).do("adjust", target="Ann", fatigue=15)
    fight.do("attack", "Cur", target="Ann").do("desperate-dodge", "Ann")
    fight.play(Cur={"attack": [20]}, Ann={"will": WIN, "position": WIN}, GM={"difficulty": [1, 1]})
    assert (fight["Ann"]["wound_levels"], "scrambles out" in fight.log()) == ([], True)


def test_shock_comes_to_those_who_fled_and_when_the_gm_calls_for_it():
    rolls = {"Ann": {"shock": LOSE}, "GM": {"difficulty": [5]}}  # 1 + 6 + 7 against 5 + 14
    fled = Melee().do("adjust", target="Ann", fatigue=14).do("move", "Ann", choice="flee").play()
    assert fled.do("end-fight", rolls=rolls)["Ann"]["shock"] == "minor"
    later = Melee(start=False).do("adjust", target="Ann", fatigue=14)
    assert later.do("shock", target=["Ann"], rolls=rolls)["Ann"]["shock"] == "minor"


def test_the_table_hears_of_a_blow_at_a_bare_spot():
    fight = Melee().strike(attack=20, fields={"aim": "chest", "bare": True}, damage=[1, 1])
    assert fight.log().count("at a spot with no armor") == 2


def test_an_opponent_who_is_not_faced_cannot_be_deflected():
    fight = Melee(ann(), cur(), cur("Imp")).do("attack", "Ann", target="Cur", deflect=True)
    fight.do("guard", "Cur").do("strike-weapon", "Imp", target="Ann")
    fight.play(
        {"Ann": {"facing": 1}}, Ann={"attack": [2], "disarm": LOSE}, Imp={"attack": [15], "strike": [3], "disarm": WIN}
    )
    assert fight["Ann"]["in_hand"] == "Fist or kick"


def test_a_close_waits_for_a_return_swing_which_can_stop_it():
    fight = Melee().do("parry", "Cur", target="Ann").do("close", "Ann", target="Cur")
    fight.play(Cur={"strike": [1], "attack": [6 + 1], **wounding([4, 4])}, Ann={"attack": [29]})
    assert (fight["Ann"]["wound_levels"], fight["Ann"]["close_combat"]) == ([1], False)


def test_an_effect_on_damage_reaches_missiles():
    fight = Melee(ann(weapons="Sling 1d6 bashing (range 2)"), cur()).do(
        "effect", target=["Ann"], name="Blessed", damage=5
    )
    assert "1d6+5" in fight.note("attack", "Ann", target="Cur")


def test_a_second_style_is_not_dropped_in_silence():
    with pytest.raises(Malformed, match="one style"):
        Melee(ann(style="Weapon 3, Weapon and Shield 2"))
