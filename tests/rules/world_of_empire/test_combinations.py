"""Where two rules meet."""

import pytest

from rules.core.model.fight import PUBLIC
from tests.support.fights import hero
from tests.support.world_of_empire import NO_FUMBLE, Melee, ann, cur, wounding

MISS, HIT = {"attack": [6]}, {"attack": [19]}
WINS, LOSES = {"position": [19]}, {"position": [2]}


def positioned(*others):
    """Ann has taken position with Cur in front."""
    fight = Melee(ann(), cur(), *others or [cur("Rat")]).do("maneuver", "Ann", target="Cur", maneuver="take-position")
    return fight.play()


def test_position_is_not_taken_against_a_friend():
    Melee(ann(), hero("Bo"), cur()).refuses("an opponent", "maneuver", "Ann", target="Bo", maneuver="take-position")


def test_the_next_opponent_steps_up_when_the_one_in_front_leaves():
    fight = positioned().do("desperate-dodge", "Cur").play(Cur={"position": [19]}, GM={"difficulty": [1]})
    assert fight.do("attack", "Rat", target="Ann").play(Rat=MISS).log().count("Rat attacks Ann") == 1


def test_striking_at_someone_else_gives_up_the_position():
    fight = positioned().do("attack", "Ann", target="Rat").play(Ann=MISS)
    assert "Rat attacks Ann" in fight.do("attack", "Rat", target="Ann").play(Rat=MISS).log()


@pytest.mark.parametrize("ann_first", [True, False])
def test_taking_position_does_not_stop_a_blow_that_ties_with_it(ann_first):
    entrants = [ann(initiative=10), cur(), cur("Rat")]
    fight = Melee(*entrants[:: 1 if ann_first else -1]).do("attack", "Rat", target="Ann")
    fight.do("maneuver", "Ann", target="Cur", maneuver="take-position").play(Ann=WINS, Rat={"attack": [2]} | LOSES)
    assert "Rat attacks Ann" in fight.log()


def test_those_shut_out_do_not_crowd_the_one_in_front():
    fight = Melee(ann(), cur(), cur("Rat"), cur("Dog"))
    for name in ("Cur", "Rat", "Dog"):
        fight.do("attack", name, target="Ann")
    fight.do("maneuver", "Ann", target="Cur", maneuver="take-position")
    fight.play(Ann={"position": [19, 19]}, Cur=MISS, Rat=LOSES, Dog=LOSES)
    assert "Cur attacks Ann · Club | 6 + sheet 10 = 16" in fight.log()


def test_the_weapon_comes_back_to_hand_after_close_combat():
    fight = Melee().strike("grab", attack=19).do("attack", "Cur", target="Ann").do("wrestle", "Ann", choice="free")
    fight.play(Ann={"might": [9]}, Cur={"might": [1], "attack": [2]})
    assert fight.values("Cur", "close_combat", "in_hand") == (False, "Club")


def test_a_grabbed_archer_punches_at_no_range_and_a_parry_is_lost_inside():
    fight = Melee(ann(), cur(weapons="Longbow")).do("attack", "Cur", target="Ann", distance=10)
    fight.strike("grab", attack=19, fields={"parry": True}, cur={"attack": [2]})
    assert "2 + Coordination 6 = 8 | against 16: Speed 6 + close combat 12 − Grab 2 |" in fight.log()


def test_a_hidden_attacker_is_not_given_away_by_target_rating():
    fight = Melee(ann(), cur(), cur("Zed", hidden=True)).do("attack", "Zed", target="Ann", stay_hidden=True)
    assert fight.play(Zed={"attack": [2]})["Ann"]["target_rating"] == 18


def test_close_combat_brings_the_hidden_into_sight():
    fight = Melee(ann(), cur("Zed", hidden=True)).do("grab", "Zed", target="Ann", stay_hidden=True).play(Zed=HIT)
    assert "Zed and Ann are in close combat" in fight.log(PUBLIC)


def shot_from(yards):
    return Melee(ann(), cur(weapons="Longbow")).do("attack", "Cur", target="Ann", distance=yards)


def test_a_blow_reaches_as_far_as_a_move_and_a_charge_twice_that():
    assert shot_from(12).do("attack", "Ann", target="Cur")["Ann"]["declared"] == ["attack"]
    shot_from(13).refuses("13 yards away", "attack", "Ann", target="Cur")
    assert shot_from(24).do("charge", "Ann", target="Cur")["Ann"]["declared"] == ["charge"]
    shot_from(25).refuses("25 yards away", "charge", "Ann", target="Cur")


def test_nobody_swings_back_at_a_distant_archer():
    assert "return swing" not in shot_from(100).do("dodge", "Ann", target="Cur").play(Cur=MISS).log()


def test_shooting_does_not_take_an_archer_out_of_a_melee():
    assert shot_from(10).strike(attack=6, cur=MISS)["Cur"]["target_rating"] == 18 + 4


def test_declaring_for_many_closes_the_distance():
    fight = Melee(ann(weapons="Longbow", initiative=5), cur()).do("attack", "Ann", target="Cur", distance=30)
    assert fight.do("declare", target=["Cur"])["Cur"]["declared"] == ["move"]


def test_a_charge_is_lost_by_someone_tripped_first():
    fight = Melee().do("charge", "Cur", target="Ann").strike("trip", attack=19)
    assert "Cur attacks" not in fight.log()


def test_those_who_are_down_neither_move_nor_charge():
    fight = Melee().do("adjust", target="Cur", posture="prone")
    fight.refuses("stand up first", "move", "Cur", choice="flee")
    fight.refuses("no state to run", "shield-bash", "Cur", target="Ann", charging=True)


def test_a_draft_that_is_no_longer_allowed_becomes_guard_unless_the_gm_overruled():
    fight = Melee()
    fight.do("charge", "Ann", by=fight.seat("Ann"), target="Cur").do("adjust", target="Ann", posture="prone")
    assert "Ann declares: Guard" in fight.play().log()
    fight.do("charge", "Ann", target="Cur", extra={"overrule": True})
    assert "Ann attacks Cur" in fight.play(Ann={"attack": [9]}).log()


def test_dodging_away_ends_facing():
    fight = Melee(ann(), cur(), cur("Rat")).do("face", "Ann", target=["Cur", "Rat"])
    fight.do("attack", "Cur", target="Ann").do("attack", "Rat", target="Ann").play(
        Cur={"attack": [2]}, Rat={"attack": [2]}
    )
    assert (fight["Ann"]["defense"], fight.do("dodge", "Ann", choice="disengage").play()["Ann"]["defense"]) == (15, 20)


def test_only_the_gm_improvises_exhaustion_back():
    fight = Melee()
    fight.refuses("from 0", "improvise", "Ann", by=fight.seat("Ann"), note="Breathe", cost=-2)


def test_a_maneuver_works_with_a_bow_in_hand():
    fight = Melee(ann(weapons="Longbow"), cur()).do("maneuver", "Ann", target="Cur", maneuver="bind")
    assert fight.play(Ann=WINS, Cur=LOSES)["Cur"]["defense"] == 15


def test_a_shield_bash_gets_past_extra_effort():
    fight = Melee().do("attack", "Cur", target="Ann", effort_defense=2)
    assert "against 20:" in fight.strike("shield-bash", attack=6, cur={"attack": [6]}).log()


def test_no_dodge_follows_a_pause():
    Melee().do("pause", "Cur").refuses("only option", "dodge", "Cur")


def test_a_kick_gets_nothing_from_the_rapier():
    fight = Melee(hero("Ann", coordination=8, weapons="Rapier", style="Weapon 3"), cur())
    assert fight.tally("trip", "Ann", target="Cur").startswith("Attack 6 ")  # 8 − 2


def test_a_thrown_weapon_leaves_the_hand():
    fight = Melee(ann(weapons="Thrown knife, Mace, Thrown knife"), cur())
    assert fight.strike(attack=2, fields={"distance": 5})["Ann"]["in_hand"] == "Thrown knife 2"
    fight.refuses("picked up", "attack", "Ann", target="Cur", weapon="Thrown knife")


def test_closing_waits_for_an_opponent_who_is_waiting_too():
    fight = Melee(ann(), cur(), hero("Bo", initiative=5)).do("guard", "Bo").do("flourish", "Cur", target="Bo")
    assert {tick for tick, _ in fight.do("close", "Ann", target="Cur").count()} == {5}


def test_a_blow_that_ties_keeps_its_damage_when_its_maker_falls():
    fight = Melee(ann(initiative=10, pain_level=1), cur(pain_level=1)).do("attack", "Cur", target="Ann")
    fight.strike(attack=15, cur={"attack": [15], **wounding(10)}, **wounding(10))
    assert (fight["Ann"]["wound_levels"], fight["Cur"]["wound_levels"]) == ([2], [2])


def resting():
    return Melee(ann(), hero("Bo", pain_level=10), start=False)


@pytest.mark.parametrize(
    ("entries", "fatigue"),
    [
        ([{"days": 2, "activity": "march", "miles": 24}], 0),
        ([{"hours": 1, "activity": "march", "miles": 3}] * 8, 4 * 12),
        ([{"hours": 3, "activity": "riding"}] * 4, 3),
        ([{"hours": 8, "activity": "march", "miles": 12}] * 2, 8),
        ([{"minutes": 59}, {"minutes": 1, "activity": "backbreaking-labor"}], 0),
        ([{"days": 1, "activity": "hard-labor"}], 8 * 3 - 5 * 2),
    ],
)
def test_fatigue_does_not_depend_on_how_time_is_split(entries, fatigue):
    fight = resting()
    for entry in entries:
        fight.do("time-passes", target=["Ann"], **entry)
    assert fight["Ann"]["fatigue"] == fatigue


def test_a_fight_breaks_sleep():
    fight = resting().do("adjust", target="Ann", fatigue=6).do("time-passes", hours=3, activity="sleep")
    fight.do("start").do("end-fight").do("time-passes", hours=2, activity="sleep")
    assert fight["Ann"]["fatigue"] == 3  # only the half that rest heals


LEADS = {"Bo": {"leadership": [19]}, "GM": {"difficulty": [1]}}


def test_leadership_is_once_a_round_and_offsets_only_the_morale_lost_so_far():
    fight = resting().do("start").do("adjust", target="Ann", morale=3).do("leadership", "Bo", rolls=LEADS)
    fight.refuses("this round", "leadership", "Bo", rolls=LEADS)
    assert fight.do("adjust", target="Ann", morale=8)["Ann"]["minuses"] == 5


def test_the_incapacitated_must_will_themselves_to_lead():
    fight = resting().do("adjust", target="Ann", morale=3).do("adjust", target="Bo", fatigue=15)
    assert fight.do("leadership", "Bo", rolls={"Bo": {"will": [19]}, "GM": {"difficulty": [1]}})["Ann"]["minuses"] == 3


def test_someone_unconscious_without_a_wound_can_be_tended():
    assert "tend" in resting().do("adjust", target="Bo", fatigue=20).offered("Ann")


def test_an_antidote_taken_before_slows_the_poison_too():
    rolls = {"Ann": {"poison": [1]}, "GM": {"difficulty": [10]}}
    fight = resting().do("poison", target=["Ann"], virulence=66, antidote=1, rolls=rolls).do("start")
    assert fight.play(Ann={"fumble": [NO_FUMBLE]})["Ann"]["minuses"] == 6 - 2


def test_a_tables_columns_go_by_their_headings():
    rows = "Our armor\nMin Might,name,coordination,protection,exhaustion,movement,initiative,price\n2,Hide,0,4,0,0,0,9"
    fight = resting().do("table-armor", rows=rows).do("add", sheet="Name: Cur\nArmor: Hide")
    assert fight["Cur"]["protection"] == 4
    fight.refuses("“protection” is missing", "table-armor", rows=rows.replace("protection", "worth"))


def test_a_corrected_defense_still_follows_the_fight():
    fight = Melee().do("adjust", target="Ann", defense=25)
    assert fight.do("effect", target="Ann", name="Mud", defense=-2)["Ann"]["defense"] == 25 - 2
