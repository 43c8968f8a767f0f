"""What the views leave out. The bytes that browsers receive are tested with the web application."""

import json

import pytest

from rules.core.basics.errors import Malformed
from rules.core.model.fight import PUBLIC
from rules.core.views.offers import form
from tests.support.fights import Fight, foe, hero


def ambush(**options):
    lurker = foe("Lurker", weapons="Longsword", hidden=True)
    return Fight(hero("Ann"), lurker, foe("Cur"), foe("Sniper", hidden=True), **options).begin()


def everything(fight, seat):
    return json.dumps(fight.json(seat))


def test_a_hidden_name_gets_the_error_of_an_unknown_one():
    fight, errors = ambush(), []
    for name in ("Lurker", "Zed", fight["Lurker"]["id"]):
        with pytest.raises(Malformed) as raised:
            fight.do("attack", "Ann", by=fight.seat("Ann"), target=name)
        errors.append(str(raised.value).replace(name, "X"))
    assert len(set(errors)) == 1


def test_hidden_combatants_are_in_no_target_list():
    fight = ambush()
    assert [target.name for target in form(fight.table, fight.seat("Ann"), "attack", "Ann", {}).targets] == ["Cur"]


def test_a_hidden_turn_is_the_last_visible_turn_still_going():
    fight = ambush()
    before = fight.public
    fight.do("end-turn").do("move", "Lurker").do("roll", "Lurker", dice=[1, 2])
    assert (fight.turn, fight.public) == ("Lurker", before)
    assert fight.do("end-turn").public["revision"] == before["revision"] + 1


def test_the_round_does_not_turn_for_a_hidden_combatant():
    fight = Fight(foe("Lurker", hidden=True), hero("Ann")).begin().do("end-turn")
    before = fight.public
    fight.do("end-turn")
    assert (fight.round, fight.turn, fight.public) == (2, "Lurker", before)
    assert fight.do("end-turn").public["round"] == 2


def test_no_hidden_step_moves_a_players_revision():
    fight = ambush(die=lambda sides: 1)
    before = fight.json(fight.seat("Ann"))
    fight.do("add", sheet="Name: Shade", hidden=True).do("effect", target="Lurker", name="Ready")
    fight.do("damage", target="Sniper", amount=2).do("reorder", target="Sniper", before="Ann").do("undo")
    fight.do("remove", target="Lurker").do("roll", secret=True).do("test", "Ann", secret=True)
    assert fight.json(fight.seat("Ann")) == before


def test_numbers_do_not_count_the_hidden():
    fight = Fight(foe("Rat", count=2, hidden=True), foe("Rat", count=2))
    assert fight.names(PUBLIC) == ["Rat 1", "Rat 2"]
    last = fight["Rat 4"]["id"]
    fight.do("reveal", target="Rat 4")
    assert (sorted(fight.names(PUBLIC)), fight["Rat 3"]["id"]) == (["Rat 1", "Rat 2", "Rat 3"], last)


def test_attacking_reveals_unless_the_gm_declines():
    fight = ambush().do("end-turn").do("attack", "Lurker", target="Ann", dice=[4, 3])
    assert (fight.public["turn"], "Lurker strikes Ann" in fight.log(PUBLIC)) == ("Lurker", True)
    fight.do("undo")
    assert "Lurker" not in everything(fight, PUBLIC)
    fight.do("attack", "Lurker", target="Ann", dice=[4, 3], stay_hidden=True)
    assert "Ann takes 3 damage" in fight.log(PUBLIC)
    assert "Lurker" not in everything(fight, fight.seat("Ann"))


def test_old_lines_stay_secret_after_a_reveal_and_become_secret_on_hiding():
    fight = ambush().do("end-turn").do("pass", "Lurker").do("reveal", target="Lurker").do("pass", "Cur")
    assert "Lurker passes" not in fight.log(PUBLIC)
    assert "Cur passes" in fight.log(PUBLIC)
    fight.do("hide", target="Cur").do("end-fight").do("new-fight")
    assert "Cur" not in everything(fight, PUBLIC)


def test_a_tie_with_a_hidden_foe_is_settled_out_of_sight():
    faces = iter([3, 3, 1, 1, 6, 6])
    fight = Fight(hero("Ann"), foe("Lurker", hidden=True), live=True, die=lambda sides: next(faces))
    fight.do("habits", "Ann", own_dice=True).do("start").do("answer", rolls={"Ann": {"initiative": [4, 2]}})
    assert (fight.names(), fight.json()["questions"]) == (["Lurker", "Ann"], [])
    assert "tie-break" not in fight.log(fight.seat("Ann"))


def test_a_hidden_player_character_sees_themselves():
    fight = Fight(hero("Ann", hidden=True), hero("Bo")).begin().do("move", "Ann")
    assert (fight.json(fight.seat("Ann"))["turn"], "Ann moves" in fight.log(fight.seat("Ann"))) == ("Ann", True)
    assert "Ann" not in everything(fight, fight.seat("Bo"))


def test_a_secret_roll_is_between_the_player_and_the_gm():
    fight = Fight(hero("Ann"), hero("Bo"))
    ann, public, count = fight.seat("Ann"), fight.public, fight.json(fight.seat("Ann"))["revision"]
    fight.do("roll", "Ann", by=ann, dice=[5, 6], secret=True, note="Pickpocket")
    assert "Pickpocket" in fight.log(ann)
    assert "Pickpocket" in fight.log()
    assert "Pickpocket" not in everything(fight, fight.seat("Bo"))
    assert (fight.public, fight.json(ann)["revision"]) == (public, count + 1)


def test_enemy_health_has_a_few_steps_and_nothing_finer():
    fight = Fight(hero("Ann"), foe("Ogre", health=40)).begin().do("adjust", target="Ogre", health=39)
    before = fight.public
    assert fight.do("adjust", target="Ogre", health=21).public == before
    assert "health" not in before["combatants"][1]
    words = [
        fight.do("adjust", target="Ogre", health=left).public["combatants"][1]["condition"] for left in (40, 21, 20, 0)
    ]
    assert words == ["Unhurt", "Hurt", "Reeling", "Down"]


@pytest.mark.parametrize(
    ("setting", "odds", "defense", "health"),
    [("hidden", False, False, False), ("odds", True, True, False), ("open", True, True, True)],
)
def test_what_the_gm_lets_players_see_of_enemies(setting, odds, defense, health):
    fight = Fight(hero("Ann", weapons="Longsword"), foe("Ogre", health=40, defense=7), enemy_numbers=setting).begin()
    ann = fight.seat("Ann")
    assert bool(fight.preview("attack", "Ann", by=ann, target="Ogre").odds) == odds
    log = fight.do("attack", "Ann", target="Ogre", dice=[4, 3]).log(ann)
    assert ("Defense 7" in log, "3 damage" in log, "37" in log) == (defense, defense, health)
    assert ("health" in fight.public["combatants"][1]) == health


def test_a_fight_that_someone_hidden_opens_looks_like_any_other():
    fight = Fight(foe("Lurker", hidden=True), hero("Ann")).begin()
    assert (fight.public["turn"], fight.public["round"], "Round 1" in fight.log(PUBLIC)) == ("Ann", 1, True)
    fight.refuses("Waiting for the GM", "pass", "Ann", by=fight.seat("Ann"))


def test_the_gms_secret_test_for_a_player_never_reaches_them():
    fight = Fight(hero("Ann"), foe("Cur"), live=True, die=lambda sides: 3).begin()
    ann = fight.do("habits", "Ann", own_dice=True).do("pass", "Ann").seat("Ann")
    before = fight.json(ann)
    fight.do("roll", "Ann", secret=True).do("test", "Ann", secret=True, extra={"own_dice": True})
    assert fight.json(ann) == before
    fight.refuses("no open action", "cancel", by=ann)
    assert fight.do("answer", rolls={"Ann": {"test": 5}}).json(ann) == before


def test_a_label_given_during_an_open_question_does_not_shift():
    fight = Fight(foe("Rat", count=3, hidden=True, weapons="Bite 3"), hero("Ann"), live=True).begin()
    attacker = fight.do("end-turn").do("end-turn")["Rat 3"]["id"]
    fight.do("attack", "Rat 3", target="Ann", dice=6).do("reveal", target="Rat 2")
    assert fight["Rat 1"]["id"] == attacker


def test_an_undone_reveal_stays_out_of_the_log_in_later_fights():
    fight = ambush().do("reveal", target="Lurker").do("undo").do("end-fight").do("new-fight")
    assert "Lurker" not in everything(fight, PUBLIC)


def test_overruling_an_attack_on_someone_hidden_is_secret_too():
    fight = ambush().do("attack", "Cur", target="Lurker", dice=2, extra={"overrule": True})
    assert "overrules" not in fight.log(PUBLIC)
