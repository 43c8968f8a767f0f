"""Where two rules meet."""

import pytest

from rules.core.views.offers import form
from tests.support.fights import Fight, foe, hero
from tests.support.sifrp import duel, has, pool, rolled, swing


def named_tests(fight, use):
    return [
        option.value
        for option in form(fight.table, fight.seat("Ann"), "spend-destiny", "Ann", {"use": use}).fields[1].options
    ]


def test_destiny_cannot_change_the_dice_of_a_roll_given_as_a_total():
    fight = swing(duel("", "Mace", destiny=1), 5)
    assert named_tests(fight, "bonus-die") == ["next"]
    assert fight.do("burn-destiny", "Ann", use="plus-five", test="last")["Cur"]["health"] == 97


def test_with_real_dice_only_the_added_die_is_thrown():
    fight = swing(duel("", "Mace", destiny=1, live=True).do("habits", "Ann", own_dice=True), [4, 1])
    assert fight.do("spend-destiny", "Ann", test="last").json()["questions"][0]["dice"]["count"] == 1
    assert fight.do("answer", rolls={"Ann": {"attack": [3]}}).last_roll()["faces"] == [4, 3, 1]


def test_a_roll_can_still_be_reworked_after_a_free_test_or_an_undo():
    fight = swing(duel("", "Mace", destiny=1), [3, 2]).do("test", "Cur", dice=7).do("end-turn").do("undo")
    assert fight.do("burn-destiny", "Ann", use="plus-five", test="last")["Cur"]["health"] == 97


def test_luck_on_one_arrow_leaves_the_other_alone():
    fight = swing(duel("", "Hunting Bow", benefits="Double Shot, Lucky"), [1, 1, 6, 1], "double-shot", target=["Cur"])
    first = form(fight.table, fight.seat("Ann"), "benefit", "Ann", {}).fields[1].options[-1].value
    assert fight.do("benefit", "Ann", test=first, rolls={"Ann": {"second-roll": [2, 2]}}).last_roll()["faces"] == [6, 1]


def test_a_steeds_injury_heals():
    def hurt():
        fight = duel(mount="Courser", destiny=1, cur={"weapons": "Club 4"}).do("end-turn")
        return swing(fight, 9, actor="Cur", target="Ann", at_steed=True, choices={"Ann": {"harm": {"injuries": 1}}})

    rested = hurt().do("end-fight").do("time-passes", days=1, rolls={"Ann": {"steed-recovery": 7}})
    assert rested.table.fight.combatants[0].steed.injuries == 0
    assert "attack" in hurt().do("heal", target=["Ann"], injuries=1, steed=True).do("end-turn").allowed("Ann")


def test_hidden_numbers_give_no_odds_against_several_and_no_modifiers():
    fight = duel(mount="Courser", cur={"armor": "Mail"}, options={"enemy_numbers": "hidden"})
    assert fight.preview("trample", "Ann", by=fight.seat("Ann"), target=["Cur"]).odds == []
    assert "armor" not in fight.do("test", "Cur", ability="Agility", dice=7).log(fight.seat("Ann"))


def test_a_test_against_someone_hidden_cannot_be_named():
    fight = duel(destiny=1, others=[hero("Spy", hidden=True)]).do("end-turn")
    assert named_tests(swing(fight, [1, 2], actor="Cur", target="Spy"), "hinder") == ["next"]


def test_someone_hidden_who_offers_terms_is_seen_and_directs_only_the_hidden():
    fight = duel(others=[foe("Spy", hidden=True)]).do("end-turn").do("end-turn")
    assert not fight.do("yield", "Spy", fate="ransom", target="Ann")["Spy"]["hidden"]
    fight = Fight(foe("Cur"), foe("Spy", hidden=True), tactics=True).do("tactics", "Spy")
    assert "tactics" not in fight.do("start", rolls={"Spy": {"tactics": 12}, "Cur": {"initiative": 7}}).log(
        fight.seat()
    )


def test_stepping_in_takes_nothing_from_the_turn_that_it_goes_ahead_of():
    fight = duel(cur={"armor": "Mail"}).do("delay", "Ann").do("fatigue", "Cur").do("fatigue", "Cur", use="armor")
    fight.do("step-in", "Ann").do("pass", "Ann")
    assert (fight["Cur"]["defense"], fight.do("pass", "Cur").turn) == (6, "Cur")


def test_a_stun_that_was_shaken_off_stays_off_when_someone_steps_in():
    fight = duel(others=[hero("Bo")]).do("reorder", target="Bo", before="Cur").do("adjust", target="Cur", helpless=True)
    fight.do("knockout", "Ann", target="Cur", dice=8, rolls={"Cur": {"rounds": [6]}}).do("end-turn")
    assert not has(fight.do("delay", "Bo", rolls={"Cur": {"wake": 12}}).do("step-in", "Bo"), "Cur", "stunned")


def test_a_bought_action_gives_no_second_attack_in_the_round():
    fight = swing(duel().do("fatigue", "Cur"), 2, actor="Cur", target="Ann").do("end-turn")
    fight.refuses("already attacked", "attack", "Cur", target="Ann")


def test_a_delayer_who_uses_a_bought_action_can_still_step_in():
    assert duel().do("delay", "Ann").do("fatigue", "Ann").do("move", "Ann").do("step-in", "Ann").turn == "Ann"


def test_two_can_hold_one_and_the_penalty_counts_once():
    fight = duel("", "Net", others=[hero("Bo", "Fighting 4", weapons="Whip")], cur={"defense": 1})
    swing(swing(fight, 2).do("end-turn").do("end-turn"), 6, actor="Bo")
    assert (rolled(fight, "Will", 9, "Cur"), has(fight.do("let-go", "Bo"), "Cur", "entangled")) == (4, True)


def test_someone_held_cannot_slip_away_or_be_pushed():
    fight = swing(duel(destiny=1).do("end-turn"), 8, actor="Cur", target="Ann", grab=True).do("end-turn")
    assert "forced back" not in fight.do("maneuver", "Ann", target="Cur", dice=8).log()
    fight.do("battlefield", visibility="shadowy").refuses("cannot move", "spend-destiny", "Ann", use="hide")


def test_a_fumbled_disarm_is_also_a_critical_failure():
    fight = duel("", "Mace", cur={"weapons": "Mace"}, options={"fumbles": True})
    assert (
        fight.do("disarm", "Ann", target="Cur", rolls={"Ann": {"disarm": [1, 1], "scatter": [1, 1]}})["Ann"]["in_hand"]
        == []
    )


def test_a_free_attack_that_impales_stops_the_move():
    fight = duel(
        health=99,
        cur={"abilities": "Fighting 4 (Spears 1B)", "weapons": "Boar Spear"},
        options={"free_attacks": "passive"},
    )
    assert "Ann moves" not in swing(fight, 2).do("move", "Ann", rolls={"Cur": {"impale": 9}}).log()


def test_nobody_charges_from_within_their_own_reach():
    fight = swing(duel("", "Longsword", options={"advanced_reach": True}), 2).do("end-round")
    fight.refuses("already engaged", "charge", "Ann", target="Cur")


def test_a_daze_shortens_a_turn_that_was_put_off():
    fight = duel("Bludgeons 1B", "Mace", benefits="Bludgeon Fighter II", others=[hero("Bo")])
    fight.do("delay", "Ann").do("delay", "Cur").do("step-in", "Ann")
    swing(fight, 6, technique="Bludgeon Fighter II").do("end-turn").do("end-turn")
    fight.refuses("only a lesser action", "pass", "Cur")


def test_a_hazard_spares_nobody_who_has_yielded():
    assert duel().do("yield", "Ann").do("hazard", target=["Ann"], amount=30)["Ann"]["fate"] == "death"


def test_someone_who_yielded_on_terms_can_break_their_word():
    assert (
        not duel()
        .do("yield", "Ann", fate="ransom", choices={"Cur": {"terms": "ransom"}})
        .do("fight-on", "Ann")["Ann"]["out"]
    )


def test_a_found_shield_adds_to_a_typed_defense():
    assert duel(defense=9, destiny=1).do("spend-destiny", "Ann", use="find", item="Shield")["Ann"]["defense"] == 11


@pytest.mark.parametrize(("state", "dice"), [({}, (2, 2)), ({"prone": True}, (3, 3))])
def test_trample_gains_on_a_prone_target(state, dice):
    fight = duel(mount="Courser").do("adjust", target="Cur", health=99, **state)
    assert pool(fight, "trample", target=["Cur"]) == dice
