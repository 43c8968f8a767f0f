"""Close combat pays for its move. Everyone has 10 feet a round, which covers 4 yards."""

import pytest

from rules.core.basics.messages import english
from rules.core.forecast.rehearsal import Rehearsal
from rules.core.model.fight import GM
from rules.core.space import positions
from rules.core.views.offers import form
from tests.support.fights import hero
from tests.support.gods_and_monsters import ann, begin, call, dice, gather, needs, orc, swing


def apart(yards, *entrants):
    return gather(*(entrants or (ann(), orc()))).do("start", distance=yards)


def gap(fight, one="Ann", other="Orc"):
    state = fight.table.fight
    return positions.distance(state, state.find(one, GM), state.find(other, GM))


@pytest.mark.parametrize(
    ("action", "fields"),
    [("attack", {}), ("called-shot", {}), ("called-shot", {"aim": "immobilize"}), ("contest", {"weapons": True})],
)
def test_what_is_out_of_reach_is_refused_and_has_no_odds(action, fields):
    fight = apart(5)
    fight.refuses("Orc is 5 yards away", action, "Ann", target="Orc", **fields)
    opened = form(fight.table, GM, action, "Ann", {"target": "Orc", **fields})
    assert (opened.preview.odds, [target.odds for target in opened.targets]) == ([], [[]])
    assert "5 yards away" in english(opened.preview.warning)


def test_an_attack_spends_the_movement_that_it_needs():
    fight = apart(2)
    assert "after moving 6 feet" in english(fight.preview("attack", "Ann", target="Orc").note)
    assert ("Ann moves 6 feet toward Orc" in swing(fight, "Ann", "Orc", 20).log(), gap(fight)) == (True, 0)
    fight.refuses("4 feet of movement left", "move", "Ann", distance=5)


def test_movement_already_made_is_not_there_for_the_attack():
    apart(8).do("move", "Ann", target="Orc").refuses("4 yards away", "attack", "Ann", target="Orc")


def test_moving_a_foot_at_a_time_gets_no_farther():
    fight = apart(20)
    for _ in range(10):
        fight.do("move", "Ann", target="Orc", distance=1)
    assert gap(fight) == 16


def test_moving_away_opens_a_known_distance():
    assert gap(apart(20).do("move", "Ann", distance=9)) == 23


def test_a_typed_distance_holds_and_is_logged():
    fight = swing(apart(40), "Ann", "Orc", 1, 3, distance=0)
    assert (fight["Orc"]["survival"], "Ann is 0 yards from Orc, as typed." in fight.log()) == (17, True)


def test_a_shot_at_an_unknown_distance_leaves_it_unknown():
    assert gap(swing(begin(ann(weapons="Bow"), orc()), "Ann", "Orc", 20)) is None


def test_someone_held_cannot_go_to_another_foe():
    fight = call(begin(ann(), hero("Bob"), orc()), "Ann", "Orc", 1, aim="immobilize", others={"Orc": {"evasion": 20}})
    fight.refuses("Orc cannot move", "attack", "Orc", target="Bob", distance=2)


def test_tying_up_needs_reach():
    fight = call(
        apart(4, ann(), hero("Bob", movement=3), orc()),
        "Ann",
        "Orc",
        1,
        aim="immobilize",
        others={"Orc": {"evasion": 20}},
    )
    fight.do("end-round", rolls=dice(Ann={"hold": 1}, Orc={"hold": 20}))
    fight.refuses("4 yards away", "tie-up", "Bob", target="Orc")


def test_there_are_no_odds_against_someone_wholly_behind_cover():
    fight = begin(ann(weapons="Bow"), orc()).do("position", "Orc", cover="full")
    assert needs(fight) == 11 - 2
    assert fight.do("shelter", "Orc").preview("attack", "Ann", target="Orc").odds == []


def test_a_group_stands_where_its_leader_did_and_its_members_where_it_does():
    fight = apart(40, ann(), orc(), orc("Imp")).do("form-group", target=["Orc", "Imp"], name="Band")
    fight.refuses("40 yards away", "attack", "Band", target="Ann")
    fight.do("move", "Band", target="Ann", distance=12).do("disband", target="Band")
    assert (gap(fight), gap(fight, other="Imp")) == (36, 36)


def test_left_to_themselves_fighters_close_and_archers_shoot():
    table, played = apart(40, ann(weapons="Club, Bow", survival=99), orc(movement=30)).table, []

    class Watched(Rehearsal):
        def play(self, move, actor=None):
            super().play(move, actor)
            played.append((actor and actor.name, move.action, positions.distance(self.fight, *self.fight.combatants)))

    Watched(table.game, table.fight.copy(), lambda sides: sides, {}).fight_on()
    assert [it[1:] for it in played if it[0] == "Ann"][:3] == [("draw", 40), ("attack", 30), ("attack", 20)]
    assert [it[1:] for it in played if it[0] == "Orc" and it[1] != "end-turn"][:4] == [
        ("move", 30),
        ("move", 20),
        ("move", 10),
        ("attack", 0),
    ]


@pytest.mark.parametrize(("ground", "needed"), [("high", 11), ("mounted", 12)])
def test_a_move_leaves_cover_and_high_ground_behind_but_not_the_saddle(ground, needed):
    fight = begin(ann(), orc(weapons="Bow")).do("position", "Ann", cover="full", ground=ground)
    fight.do("move", "Ann", distance=3)
    assert (needs(fight), needs(fight, "Orc", "Ann")) == (needed, 11)


def test_the_odds_of_an_attack_that_must_come_down_from_high_ground_leave_it_out():
    fight = apart(2).do("position", "Ann", ground="high")
    assert (needs(fight), needs(fight, distance=0)) == (11, 12)
    assert "Ann misses" in swing(fight, "Ann", "Orc", 12).log()


def test_moving_is_barred_once_no_movement_is_left():
    assert "move" not in apart(20).do("move", "Ann", distance=10).allowed("Ann")


def test_an_attack_that_waits_for_its_die_pays_no_more_when_the_target_moves():
    fight = apart(2)
    fight.live = True
    fight.do("attack", "Ann", target="Orc", extra={"own_dice": True}).do("move", "Orc", distance=9)
    assert "Ann moves 6 feet toward Orc" in fight.do("answer", rolls=dice(Ann={"attack": 20})).log()
