import pytest

from rules.core.basics.errors import Forbidden, Refused
from rules.games import GAMES
from tests.support.fights import Fight, foe, hero


def trio(**options):
    return Fight(hero("Ann"), hero("Bo"), foe("Cur"), **options).begin()


def turns(fight, count):
    return [(fight.do("end-turn").round, fight.turn) for _ in range(count)]


def test_turns_go_round():
    assert turns(trio(), 4) == [(1, "Bo"), (1, "Cur"), (2, "Ann"), (2, "Bo")]


def test_a_second_tap_on_next_skips_nobody():
    fight = trio()
    tap = {"turn_id": fight.json()["turn_id"]}
    fight.do("end-turn", extra=tap).refuses("That turn has passed", "end-turn", extra=tap, error=Refused)


def test_a_command_for_this_turn_outlives_unrelated_ones():
    fight = trio()
    tap = {"turn_id": fight.json()["turn_id"]}
    assert fight.do("adjust", target="Cur", health=2).do("end-turn", extra=tap).turn == "Bo"


def test_a_player_ends_only_their_own_turn():
    fight = trio()
    fight.refuses("not Bo's turn", "end-turn", by=fight.seat("Bo"))
    fight.refuses("not your character", "end-turn", "Ann", by=fight.seat("Bo"), error=Forbidden)
    assert fight.do("end-turn", by=fight.seat("Ann")).turn == "Bo"


@pytest.mark.parametrize("how", [{"action": "remove"}, {"action": "adjust", "health": 0}])
def test_losing_the_last_in_the_order_on_their_turn_starts_one_new_round(how):
    fight = trio().do("end-turn").do("end-turn").do(how.pop("action"), target="Cur", **how)
    assert [(fight.round, fight.turn), *turns(fight, 2)] == [(2, "Ann"), (2, "Bo"), (3, "Ann")]
    assert fight.log().count("Round 2") == 1


def test_removing_someone_who_has_acted_does_not_move_the_turn():
    fight = trio().do("end-turn").do("remove", target="Ann")
    assert [fight.turn, *turns(fight, 2)] == ["Bo", (1, "Cur"), (2, "Bo")]


def test_someone_who_left_comes_back_as_they_were():
    fight = trio().do("adjust", target="Bo", injuries=1).do("remove", target="Bo").do("rejoin", target="Bo")
    assert (fight["Bo"]["injuries"], turns(fight, 1)) == (1, [(1, "Bo")])


def test_moving_rows_gives_nobody_two_turns_and_takes_none_away():
    fight = trio().do("end-turn").do("reorder", target="Ann").do("reorder", target="Cur", before="Bo")
    assert fight.names() == ["Cur", "Bo", "Ann"]
    assert turns(fight, 3) == [(1, "Cur"), (2, "Cur"), (2, "Bo")]
    assert fight["Ann"]["initiative"] == 500


def test_when_everyone_is_out_play_rests_until_someone_rises():
    fight = trio().do("damage", target=["Ann", "Bo", "Cur"], amount=6)
    assert (fight.turn, fight.do("end-turn").round) == (None, 1)
    assert fight.do("heal", target="Bo", amount=1).turn == "Bo"


def test_end_round_skips_the_turns_left_but_not_their_effects():
    fight = trio().do("effect", target="Cur", name="Dazed", ends="turn-end").do("end-round")
    assert (fight.round, fight.turn, fight["Cur"]["tags"]) == (2, "Ann", [])


@pytest.mark.parametrize(
    ("how", "turns_it_lasts"),
    [
        ({"ends": "rounds", "count": 2}, 6),
        ({"ends": "turn-start"}, 1),
        ({"ends": "turn-end"}, 2),
        ({"ends": "turn-start", "whose": "Cur"}, 2),
        ({"ends": "turn-end", "whose": "Ann"}, 4),
    ],
)
def test_when_an_effect_ends(how, turns_it_lasts):
    fight = trio().do("effect", target="Bo", name="Warded", defense=3, **how)
    for _ in range(turns_it_lasts):
        assert fight["Bo"]["defense"] == 9
        fight.do("end-turn")
    assert fight["Bo"]["defense"] == 6
    assert "Warded ends for Bo" in fight.log()


def test_an_effect_tied_to_someone_who_left_ends_when_their_turn_would_have_come():
    fight = trio().do("effect", target="Ann", name="Held", ends="turn-end", whose="Cur").do("remove", target="Cur")
    assert fight.do("end-turn")["Ann"]["tags"] == ["Held"]
    assert fight.do("end-turn")["Ann"]["tags"] == []


def test_editing_initiative_and_adding_someone_tick_nothing():
    fight = trio(die=lambda sides: 6).do("effect", target=["Ann", "Bo"], name="Held", ends="turn-start")
    fight.do("adjust", target="Bo", initiative=900).do("adjust", target="Ann", initiative=1).do("add", opponent="Wolf")
    assert (fight.names(), fight.turn) == (["Bo", "Cur", "Wolf", "Ann"], "Ann")
    assert fight["Ann"]["tags"] == fight["Bo"]["tags"] == ["Held"]


def test_an_effect_can_be_ended_early_and_none_outlasts_the_fight():
    fight = trio().do("effect", target=["Ann", "Bo"], name="Burning", ends="fight")
    assert fight.do("end-effect", target="Ann", effect="burning")["Ann"]["tags"] == []
    assert fight.do("end-fight")["Bo"]["tags"] == []


def test_setting_up_a_fight_never_destroys_one():
    fight = trio()
    fight.refuses("End this fight before", "new-fight")
    fight.refuses("already started", "start")
    fight.do("end-fight").do("new-fight", title="Next")
    assert (fight.names(), fight.json()["phase"]) == (["Ann", "Bo"], "setup")
    assert fight.do("undo").do("undo").turn == "Ann"


def test_an_effect_can_end_with_this_turn():
    fight = Fight(hero("Ann"), foe("Cur")).begin().do("effect", target="Cur", name="Dazzled", ends="this-turn")
    assert (fight["Cur"]["tags"], fight.do("end-turn")["Cur"]["tags"]) == (["Dazzled"], [])


@pytest.mark.parametrize("game", GAMES)
def test_an_effect_given_again_is_renewed(game):
    fight = Fight(foe("Cur"), game=game).do("effect", target="Cur", name="Blinded", count=5)
    assert fight.do("effect", target="Cur", name="blinded", count=2)["Cur"]["tags"][-1:] == ["blinded · 2 rounds"]
    assert len(fight.table.fight.combatants[0].effects) == 1
