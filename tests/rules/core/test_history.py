from rules.core.basics.errors import Forbidden, Refused
from rules.core.basics.messages import english
from rules.core.model.fight import GM
from rules.core.views.fight_view import view
from tests.support.fights import Fight, foe, hero


def duel(**options):
    return Fight(hero("Ann", weapons="Longsword"), foe("Cur"), **options).begin()


def test_undo_names_the_action_and_leaves_it_struck_out():
    fight = duel().do("attack", "Ann", target="Cur", dice=[4, 3])
    assert english(view(fight.table, GM).undo.label) == "Attack · Ann"
    fight.do("undo")
    assert (fight["Cur"]["health"], fight.last_roll()["struck"]) == (6, True)
    fight.do("redo")
    assert (fight["Cur"]["health"], fight.last_roll()["struck"], fight.last_roll()["faces"]) == (3, False, [4, 3])


def test_undo_and_redo_go_through_the_whole_fight():
    fight = duel()
    for _ in range(6):
        fight.do("end-turn")
    for _ in range(7):
        fight.do("undo")
    assert fight.json()["phase"] == "setup"
    for _ in range(7):
        fight.do("redo")
    assert (fight.round, fight.turn) == (4, "Ann")
    fight.refuses("nothing to redo", "redo")


def test_a_new_action_ends_redo_but_a_free_roll_does_not():
    fight = duel().do("end-turn").do("undo").do("roll", "Ann", dice=[1, 2]).do("redo")
    assert (fight.turn, fight.last_roll()["struck"]) == ("Cur", False)
    fight.do("undo").do("pass", "Ann").refuses("nothing to redo", "redo")


def test_undo_takes_back_an_action_with_its_answers():
    fight = Fight(foe("Cur", weapons="Longsword"), hero("Ann"), live=True).begin()
    fight.do("attack", "Cur", target="Ann", dice=[4, 3]).do("answer", choices={"Ann": {"harm": {"injuries": 1}}})
    fight.do("undo")
    assert (fight["Ann"]["injuries"], fight["Ann"]["health"], fight.json()["questions"]) == (0, 6, [])


def test_dice_stay_in_the_log_when_an_unfinished_action_is_undone():
    fight = Fight(foe("Cur", weapons="Longsword"), hero("Ann"), live=True).begin()
    fight.do("attack", "Cur", target="Ann", dice=[4, 3]).do("undo")
    assert (fight.last_roll()["faces"], fight.last_roll()["struck"]) == ([4, 3], True)


def test_undo_restores_an_effect_that_had_expired():
    fight = duel().do("effect", target="Ann", name="Blessed", defense=2).do("end-turn").do("end-turn")
    assert fight["Ann"]["defense"] == 6
    assert fight.do("undo")["Ann"]["defense"] == 8


def test_undo_leaves_a_players_habits_alone():
    fight = duel(live=True).do("end-turn").do("habits", "Ann", own_dice=True).do("undo").do("test", "Ann")
    assert (fight.turn, fight.json()["questions"][0]["who"]) == ("Ann", "Ann")


def test_a_second_tap_on_undo_is_refused():
    fight = duel().do("end-turn").do("end-turn")
    shown = view(fight.table, GM).undo.action
    assert fight.do("undo", action=shown).turn == "Cur"
    fight.refuses("Something else has happened", "undo", action=shown, error=Refused)


def test_undo_is_the_gms_and_stops_at_the_set_up():
    fight = Fight(hero("Ann"))
    fight.refuses("nothing to undo", "undo")
    fight.begin().refuses("Only the GM", "undo", by=fight.seat("Ann"), error=Forbidden)
