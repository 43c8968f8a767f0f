"""Whoever strikes has first got there. Everyone moves 12 yards in a round."""

import random

import pytest

from rules.core.basics.messages import english
from rules.core.forecast.rehearsal import Rehearsal
from rules.core.model.fight import GM, PUBLIC
from rules.core.space import positions
from rules.core.views.offers import form
from tests.support.fights import hero
from tests.support.world_of_empire import Melee, ann, cur

MISS = {"attack": [2]}


def begun(yards, *entrants):
    return Melee(*entrants, start=False).do("start", distance=yards)


def gap(fight, one="Ann", other="Cur"):
    state = fight.table.fight
    return positions.distance(state, state.find(one, GM), state.find(other, GM))


@pytest.mark.parametrize("option", ["attack", "grab", "trip", "close", "shield-bash", "maneuver", "flourish"])
def test_a_typed_distance_beyond_a_move_is_refused(option):
    Melee().refuses("13 yards away", option, "Ann", target="Cur", distance=13)


def test_a_blow_makes_its_move_and_leaves_cover_and_height():
    fight = begun(9).do("adjust", target="Ann", above=True, cover="half cover")
    assert "Attack 10 " in fight.tally("attack", "Ann", target="Cur")
    assert "moving 9 yards" in fight.note("attack", "Ann", target="Cur")
    log = fight.strike(attack=2).log()
    assert "Ann moves 9 yards toward Cur" in log
    assert "2 + sheet 10 = 12" in log
    assert (gap(fight), fight["Ann"]["target_rating"]) == (0, 18 + 4)


def test_a_typed_distance_holds_and_is_logged_only_once_it_is_declared():
    fight = begun(40).do("attack", "Ann", target="Cur", distance=5)
    assert (gap(fight), "as typed" in fight.log(PUBLIC)) == (40, False)
    fight.do("guard", "Cur")
    assert (gap(fight), "Ann is 5 yards from Cur, as typed." in fight.log(PUBLIC)) == (5, True)


def test_a_shot_at_an_unknown_distance_leaves_it_unknown():
    assert gap(Melee(ann(weapons="Longbow"), cur()).strike(attack=2)) is None


def test_range_is_read_as_the_shot_is_loosed():
    fight = begun(40, ann(weapons="Longbow", initiative=5), cur()).do("attack", "Ann", target="Cur")
    assert "range 2 =" in fight.do("move", "Cur", target="Ann", run=True).play(Ann=MISS).log()  # 16 yards


def test_there_are_no_odds_against_someone_out_of_reach():
    opened = form(begun(13).table, GM, "attack", "Ann", {"target": "Cur"})
    assert (opened.preview.odds, [target.odds for target in opened.targets]) == ([], [[]])
    assert "13 yards away" in english(opened.preview.warning)


def test_someone_who_is_down_cannot_close_a_gap():
    begun(5).do("adjust", target="Ann", posture="prone").refuses("stand up", "attack", "Ann", target="Cur")


def test_a_blow_at_a_distant_foe_is_no_way_out_of_a_melee():
    fight = Melee(ann(), cur(), cur("Imp")).strike(attack=2)
    fight.refuses("takes a Dodge", "attack", "Ann", target="Imp", distance=5)


def test_whoever_is_engaged_before_their_count_does_not_get_there():
    fight = begun(10, ann(initiative=5), cur(), cur("Imp")).do("attack", "Ann", target="Imp")
    log = fight.do("attack", "Cur", target="Ann").play(Cur=MISS).log()
    assert ("Ann attacks" in log, gap(fight, other="Imp") > 0) == (False, True)


def test_a_blow_is_lost_by_someone_felled_before_they_set_off():
    fight = begun(10).do("attack", "Cur", target="Ann").do("guard", "Ann").do("adjust", target="Cur", posture="knees")
    assert "Cur attacks" not in fight.play().log()


def test_later_swings_share_the_rounds_movement():
    fight = Melee(ann(), cur(pain_level=1), cur("Imp", weapons="Longbow", initiative=1))
    fight.do("attack", "Imp", target="Ann", distance=10)
    fight.do("attack", "Ann", target="Cur", distance=10, swings="2", then="Imp")
    fight.play(Ann={"attack": [20], "damage": [5, 5], "location": [15]}, Imp=MISS, Cur={"fumble": [30]})
    assert (fight["Cur"]["fate"], "Ann attacks Imp" in fight.log()) == ("dead", False)


def test_a_return_swing_pays_for_its_move():
    fight = begun(8).do("parry", "Ann", target="Cur").play(Ann={"strike": [1], **MISS})
    assert (gap(fight), "moves 8 yards" in fight.log()) == (0, True)


def test_first_aid_needs_reach_and_is_no_melee():
    fight = Melee(ann(), hero("Bob", damage_resistance=20, pain_level=99), cur())
    fight.do("damage", target=["Bob"], level=2, type="slashing", location="chest")
    fight.refuses("30 yards away", "first-aid", "Ann", target="Bob", distance=30)
    fight.do("first-aid", "Ann", target="Bob", distance=6).play(Ann={"first-aid": [19]}, GM={"difficulty": [1]})
    assert fight.values("Bob", "bleeding", "target_rating") == (0, 18)


@pytest.mark.parametrize(("posture", "rating"), [("standing", 18 + 5), ("knees", 18 + 2)])
def test_a_charging_bash_runs_until_it_falls(posture, rating):
    fight = begun(20).do("shield-bash", "Cur", target="Ann", charging=True)
    assert fight.do("adjust", target="Cur", posture=posture)["Cur"]["target_rating"] == rating


def test_left_to_themselves_fighters_run_up_and_charge_while_archers_shoot():
    table, played = begun(40, ann(weapons="Longbow", attack=-20), cur()).table, []

    class Watched(Rehearsal):
        def play(self, move, actor=None):
            apart = positions.distance(self.fight, *self.fight.combatants)
            super().play(move, actor)
            played.append((actor and actor.name, move.action, apart))

    dice = random.Random(1)
    Watched(table.game, table.fight.copy(), lambda sides: dice.randint(sides // 2, sides - 1), {}).fight_on()
    assert [it for it in played if it[0]][:4] == [
        ("Cur", "move", 40),
        ("Ann", "attack", 40),
        ("Cur", "charge", 16),
        ("Ann", "attack", 16),
    ]


def test_a_foe_a_step_away_is_in_the_same_melee():
    fight = begun(10, ann(), cur(), cur("Imp")).strike(attack=2)
    fight.refuses("already in melee", "charge", "Ann", target="Imp")
    assert "Ann attacks Imp" in fight.do("attack", "Ann", target="Imp").play(Ann=MISS).log()


def test_a_fumbled_blow_cannot_hit_a_distant_ally():
    fight = begun(10, ann(), hero("Bob"), cur()).strike(attack=1, fumble=[29])
    assert (fight["Bob"]["wound_levels"], fight["Ann"]["posture"]) == ([], "prone")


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


def test_dodging_away_ends_facing():
    fight = Melee(ann(), cur(), cur("Rat")).do("face", "Ann", target=["Cur", "Rat"])
    fight.do("attack", "Cur", target="Ann").do("attack", "Rat", target="Ann").play(
        Cur={"attack": [2]}, Rat={"attack": [2]}
    )
    assert (fight["Ann"]["defense"], fight.do("dodge", "Ann", choice="disengage").play()["Ann"]["defense"]) == (15, 20)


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
