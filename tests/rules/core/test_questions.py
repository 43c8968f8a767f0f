"""Real dice, open questions, and what may happen while one is open."""

import pytest
from msgspec.structs import replace

from rules.core.basics.errors import Forbidden, Malformed, Refused, ScriptError
from rules.core.basics.messages import english
from rules.core.model.fight import GM, PUBLIC
from rules.core.views.fight_view import view
from rules.games import GAMES
from tests.support.fights import Fight, foe, hero
from tests.support.jousts import riders

OWN_DICE = {"own_dice": True}


def duel(**options):
    # The brute's mace does 4, and Ann's Defense is 6 and her Health 9.
    brute = foe("Brute", "Athletics 4, Fighting 3", weapons="Mace")
    return Fight(brute, hero("Ann", "Endurance 3"), hero("Bo"), live=True, **options).begin()


def hit(fight, faces=(4, 4, 3)):
    """Two degrees: 8 damage."""
    return fight.do("attack", "Brute", target="Ann", dice=list(faces))


def harm(answer):
    return {"Ann": {"harm": answer}}


def test_the_roll_is_shown_while_the_victim_chooses():
    fight = hit(duel())
    assert fight.public["questions"] == [{"who": "Ann", "purpose": "harm"}]
    assert fight.last_roll()["faces"] == [4, 4, 3]
    fight.do("answer", by=fight.seat("Ann"), choices=harm({"injuries": 1}))
    assert (fight["Ann"]["health"], fight["Ann"]["injuries"], fight.json()["questions"]) == (4, 1, [])
    assert fight.log().count("Brute strikes Ann") == 1


def test_server_dice_are_not_thrown_again_when_the_answer_comes():
    faces = iter([4, 4, 3])
    fight = duel(die=lambda sides: next(faces))
    fight.do("attack", "Brute", target="Ann").do("answer", choices=harm({}))
    assert fight["Ann"]["health"] == 1


def test_only_the_victim_or_the_gm_answers():
    fight = hit(duel())
    question = {"question_id": fight.json()["questions"][0]["question_id"]}
    fight.refuses("not your character", "answer", by=fight.seat("Bo"), choices=harm({}), error=Forbidden)
    fight.refuses("for someone else", "answer", by=fight.seat("Bo"), extra=question, error=Forbidden)


def test_an_illegal_answer_lists_the_legal_ones():
    hit(duel()).refuses('Choose from: {}, {"injuries":1}', "answer", choices=harm({"injuries": 4}), error=Malformed)


def test_a_second_answer_to_one_question_is_refused():
    fight = hit(duel())
    question = {"question_id": fight.json()["questions"][0]["question_id"]}
    fight.do("answer", choices=harm({}), extra=question)
    fight.refuses("has been answered", "answer", choices=harm({}), extra=question, error=Refused)


def test_the_turn_waits_for_an_open_question_but_rolls_joining_and_corrections_do_not():
    fight = hit(duel(die=lambda sides: 1))
    fight.refuses("Waiting for Ann", "end-turn")
    fight.do("roll", "Bo", by=fight.seat("Bo"))
    fight.do("add", opponent="Guard").do("adjust", target="Bo", injuries=1)
    assert (fight["Guard"]["initiative"], fight["Bo"]["injuries"]) == (2 - 3, 1)
    fight.do("answer", choices=harm({}))
    assert (fight["Ann"]["health"], fight["Bo"]["injuries"]) == (1, 1)


def test_a_correction_changes_the_stakes_and_the_question_is_put_again():
    fight = hit(duel())
    first = fight.json()["questions"][0]["question_id"]
    fight.do("adjust", target="Ann", health=3)
    assert fight["Ann"]["health"] == 3
    assert fight.choices()[2] == ({"injuries": 2}, "3 → 1")
    fight.refuses("has changed", "answer", choices=harm({}), extra={"question_id": first})


def test_a_correction_holds_as_typed_over_what_the_open_action_has_already_done():
    fight = hit(duel())
    fight.do("adjust", target="Brute", lesser_actions=2, attacked=False).do("answer", choices=harm({"wound": True}))
    fight.do("pass", "Brute")
    assert fight.turn == "Ann"


def test_a_correction_that_turns_the_hit_into_a_miss_closes_the_question():
    fight = hit(duel()).do("adjust", target="Ann", defense=12)
    assert (fight.json()["questions"], fight["Ann"]["health"], fight.last_roll()["verdict"]) == ([], 9, "Miss")


def test_a_larger_pool_keeps_the_faces_that_fell_and_throws_only_the_missing_one():
    fight = hit(duel(die=lambda sides: 6)).do("effect", target="Brute", name="Rage", test_dice=1)
    assert fight.last_roll()["faces"] == [6, 4, 4, 3]


@pytest.mark.parametrize("removed", ["Brute", "Ann"])
def test_removing_either_party_ends_the_open_action_and_strikes_it_out(removed):
    fight = hit(duel()).do("remove", target=removed)
    assert fight.json()["questions"] == []
    assert fight.last_roll()["struck"]


def test_real_dice_say_who_rolls_what_and_why():
    fight = duel().do("attack", "Brute", target="Ann", extra=OWN_DICE)
    (question,) = fight.json()["questions"]
    assert (question["who"], question["text"]) == ("Brute", "Attack on Ann with Mace")
    assert question["dice"] == {"count": 3, "sides": 6, "keep": 3}
    fight.refuses("3 dice .* but 2 faces", "answer", rolls={"Brute": {"attack": [1, 2]}})
    fight.refuses("faces left over", "answer", rolls={"Brute": {"attack": [6, 6, 6, 6]}})
    fight.refuses("cannot show 7", "answer", rolls={"Brute": {"attack": [1, 2, 7]}})
    fight.do("answer", rolls={"Brute": {"attack": 5}})
    assert (fight.last_roll()["total"], fight.last_roll()["verdict"]) == (5, "Miss")


def test_a_roll_can_be_left_to_the_server_after_all():
    fight = duel(die=lambda sides: 1).do("attack", "Brute", target="Ann", extra=OWN_DICE).do("answer")
    assert fight.last_roll()["faces"] == [1, 1, 1]


def test_everyone_with_real_dice_is_asked_for_initiative_at_once():
    fight = Fight(hero("Ann"), hero("Bo"), foe("Cur"), live=True, die=lambda sides: 1)
    fight.do("habits", "Ann", own_dice=True).do("habits", "Bo", own_dice=True).do("start")
    assert [question["who"] for question in fight.json()["questions"]] == ["Ann", "Bo"]
    fight.do("answer", by=fight.seat("Bo"), rolls={"Bo": {"initiative": [6, 6]}})
    fight.do("answer", by=fight.seat("Ann"), rolls={"Ann": {"initiative": [3, 3]}})
    assert (fight.names(), fight.turn) == (["Bo", "Ann", "Cur"], "Bo")
    assert fight.do("undo").json()["phase"] == "setup"


def test_a_table_can_forbid_real_dice_to_players():
    fight = duel(real_dice=False)
    fight.refuses("does not allow real dice", "roll", "Ann", by=fight.seat("Ann"), dice=[6, 6], error=Forbidden)
    fight.refuses("does not allow real dice", "roll", "Ann", by=fight.seat("Ann"), extra=OWN_DICE, error=Forbidden)


def test_a_player_cancels_only_before_dice_have_fallen():
    fight = Fight(hero("Ann", weapons="Mace"), hero("Bo"), live=True).begin()
    ann = fight.seat("Ann")
    fight.do("attack", "Ann", by=ann, target="Bo", extra=OWN_DICE).do("cancel", by=ann)
    fight.do("attack", "Ann", by=ann, target="Bo", dice=[6, 6])
    fight.refuses("Only the GM can cancel", "cancel", by=fight.seat("Bo"), error=Forbidden)
    fight.do("cancel")
    assert (fight.last_roll()["struck"], fight["Bo"]["health"], fight.json()["questions"]) == (True, 6, [])


@pytest.mark.parametrize(("standing", "health", "injuries"), [("decline", 0, 0), ("safest", 3, 2)])
def test_standing_answers_keep_play_moving(standing, health, injuries):
    fight = hit(duel().do("habits", "Ann", answers=standing), (6, 5, 5))  # three degrees: 12 damage
    assert (fight["Ann"]["health"], fight["Ann"]["injuries"]) == (health, injuries)


def test_an_action_begun_under_other_rules_waits_for_the_gm():
    fight = hit(duel())
    play = fight.table.state.play
    play.open[0] = replace(play.open[0], version=GAMES["sifrp"].version - 1)
    fight.refuses("began under other rules", "answer", choices=harm({}))
    fight.do("resume").do("answer", choices=harm({}))
    assert fight["Ann"]["health"] == 1


def test_a_script_must_give_every_roll_and_leave_nothing_over():
    fight = Fight(hero("Ann"), foe("Cur")).begin()
    fight.refuses("Ann rolls 2 dice for “attack”", "attack", "Ann", target="Cur", error=ScriptError)
    fight.refuses("faces left over", "attack", "Ann", target="Cur", dice=[1, 1, 1], error=ScriptError)
    fight.refuses("choice left over", "attack", "Ann", target="Cur", dice=[1, 1], choices=harm({"wound": True}))


@pytest.mark.parametrize("correction", [{"attacked": True}, {"lesser_actions": 0}, {"health": 0}, {"hidden": True}])
def test_correcting_the_attacker_does_not_take_back_the_blow(correction):
    fight = hit(duel()).do("adjust", target="Brute", **correction).do("answer", choices=harm({}))
    assert fight["Ann"]["health"] == 1


def test_a_correction_is_not_set_again_over_later_play():
    fight = hit(duel()).do("roll", "Bo", extra=OWN_DICE)
    fight.do("adjust", target="Ann", health=3).do("heal", target="Ann", amount=5)
    assert fight["Ann"]["health"] == 8
    fight.do("answer", choices=harm({})).do("answer", rolls={"Bo": {"roll": 7}})
    assert (fight["Ann"]["health"], fight["Ann"]["out"]) == (0, True)


@pytest.mark.parametrize("ahead", [{"choices": {"Brute": {"fate": "death"}}}, {"rolls": {"Bo": {"atack": [1]}}}])
def test_what_was_sent_ahead_in_vain_does_not_block_the_answer(ahead):
    fight = duel().do("attack", "Brute", target="Ann", dice=11, **ahead)
    assert fight.do("answer", by=fight.seat("Ann"), choices=harm({}))["Ann"]["health"] == 1


def test_an_answer_too_large_to_store():
    duel().refuses("that large", "attack", "Brute", target="Ann", dice=11, choices={"Brute": {"fate": 10**30}})


def test_a_player_cannot_edit_their_way_out_of_dice_that_have_fallen():
    fight = hit(duel())
    fight.refuses("Waiting for Ann", "edit", "Ann", by=fight.seat("Ann"), agility=7)
    assert fight.do("edit", "Bo", by=fight.seat("Bo"), agility=7)["Bo"]["defense"] == 11


def test_a_fight_does_not_end_over_an_open_question():
    duel().do("damage", target="Ann", amount=20).refuses("Waiting for Ann", "end-fight")


def test_a_free_roll_with_real_dice_is_no_step_for_undo():
    fight = hit(duel()).do("roll", "Bo", extra=OWN_DICE).do("answer", choices=harm({})).do("undo")
    assert [question["who"] for question in fight.json()["questions"]] == ["Bo"]
    assert fight.do("answer", rolls={"Bo": {"roll": 7}}).do("redo")["Ann"]["health"] == 1


def sealed_by_ann():
    fight = riders(live=True, die=lambda sides: 3)
    fight.do("joust", "Ann", by=fight.seat("Ann"), target="Cur", extra=OWN_DICE)
    return fight.do("answer", by=fight.seat("Ann"), choices={"Ann": {"maneuver": "eyes-fixed"}})


def test_a_player_sees_their_own_sealed_choice_and_nobody_else_does():
    fight = sealed_by_ann()
    shown = [
        [english(label) for _, label in view(fight.table, seat).sealed] for seat in (fight.seat("Ann"), GM, PUBLIC)
    ]
    assert shown == [["Eyes Fixed"], [], []]


def test_only_the_gm_cancels_a_pass_once_the_seals_are_shown():
    fight = sealed_by_ann().do("answer", choices={"Cur": {"maneuver": "eyes-fixed"}})
    fight.refuses("Only the GM", "cancel", by=fight.seat("Ann"))


def test_only_the_gm_cancels_a_move_that_drew_a_hit_without_dice():
    fight = Fight(hero("Ann"), foe("Cur", "Fighting 3", weapons="Mace"), live=True, free_attacks="passive").begin()
    fight.do("attack", "Ann", target="Cur", dice=2).do("move", "Ann", by=fight.seat("Ann"))
    assert [question["who"] for question in fight.json()["questions"]] == ["Ann"]
    fight.refuses("Only the GM", "cancel", by=fight.seat("Ann"))
