import pytest

from rules.core.basics.messages import english
from rules.core.common import ACTIONS
from rules.core.model.fight import PUBLIC
from rules.core.views.fight_view import view
from rules.games import GAMES
from tests.support.fights import Fight, foe, hero

CAVE = """game = "sifrp"
title = "The cave"
[[combatants]]
sheet = "Name: Bat"
count = 2
hidden = true
side = "beasts"
[[combatants]]
player = true
sheet = "Name: Ann"
[[steps]]
do = "quality"
with = { kind = "visibility" }
"""


@pytest.fixture
def fight():
    fight = Fight(hero("Ann", "Endurance 3"), foe("Cur"), foe("Spy")).do("battlefield", title="The ford").begin()
    return fight.do("hide", target="Spy").do("adjust", target="Ann", health=4, injuries=1).do("end-turn")


def test_no_game_has_an_action_with_a_common_ones_name():
    for game in GAMES.values():
        assert len(game.actions) == len(game.own_actions) + len(ACTIONS)


def test_a_paused_fight_comes_back_as_it_was(fight):
    before = fight.json()
    fight.do("pause-fight")
    assert (fight.names(), fight["Ann"]["health"], fight["Ann"]["injuries"], fight.round) == (["Ann"], 9, 1, 0)
    assert "Spy" not in fight.log(PUBLIC)
    after = fight.do("resume-fight", fight="The ford").json()
    assert [after[key] for key in ("title", "turn", "combatants")] == [
        before[key] for key in ("title", "turn", "combatants")
    ]
    assert "Spy" not in fight.log(PUBLIC)
    assert "Spy" in fight.do("reveal", target="Spy").log(PUBLIC)


def test_what_befell_the_party_meanwhile_comes_with_it(fight):
    fight.do("pause-fight").do("adjust", target="Ann", wounds=1).do("edit", "Ann", armor="Mail")
    fight.do("add", sheet="Name: Cur", player=True).do("resume-fight")
    assert [fight["Ann"][key] for key in ("health", "injuries", "wounds", "armor_rating")] == [4, 1, 1, 5]
    assert fight.do("rejoin", target="Cur 2", rolls={"Cur 2": {"initiative": 2}}).names() == [
        "Ann",
        "Cur",
        "Spy",
        "Cur 2",
    ]


def test_opening_an_encounter_pauses_the_fight_and_one_undo_takes_it_back(fight):
    shown = fight.do("encounter", file=CAVE).json()
    assert (shown["title"], len(shown["battlefield"])) == ("The cave", 1)
    assert [(it["name"], it["side"], it["hidden"]) for it in shown["combatants"]] == [
        ("Ann", "heroes", False),
        ("Bat 1", "beasts", True),
        ("Bat 2", "beasts", True),
    ]
    assert "Bat" not in str(fight.public)
    assert (fight.do("undo").turn, fight.table.fight.paused) == ("Cur", [])


def test_resuming_one_fight_pauses_the_other(fight):
    fight.do("encounter", file=CAVE).do("resume-fight")
    assert [it.title for it in fight.table.fight.paused] == ["The cave"]
    assert fight.do("resume-fight").names() == ["Ann", "Bat 1", "Bat 2"]


def test_an_encounter_that_cannot_be_opened_changes_nothing(fight):
    fight.refuses("for the game “termite”", "encounter", file=CAVE.replace("sifrp", "termite"))
    fight.refuses("Step 1: An encounter's steps", "encounter", file=CAVE.replace('"quality"', '"start"'))


def test_someone_struck_off_is_not_kept(fight):
    fight.do("remove", target="Ann").do("retire", target="Ann").do("end-fight").do("new-fight")
    assert fight.table.fight.combatants == []


def test_the_log_gives_a_change_of_sheet(fight):
    assert "Fighting 2 → 4" in fight.do("edit", "Ann", by=fight.seat("Ann"), fighting=4).log(PUBLIC)


def test_what_players_see_of_enemies_is_the_tables_and_no_other_fight_changes_it(fight):
    fight.do("options", enemy_numbers="open").do("pause-fight").do("options", enemy_numbers="hidden")
    assert fight.do("resume-fight").table.fight.options["enemy_numbers"] == "hidden"
    fight.do("encounter", file='game = "sifrp"\noptions = { enemy_numbers = "open", fatigue = true }')
    assert [fight.table.fight.options[name] for name in ("enemy_numbers", "fatigue")] == ["hidden", True]


def test_a_contest_among_the_party_is_paused_like_any_fight():
    fight = Fight(hero("Ann"), hero("Bo"))
    fight.do("contest", kind="race", rounds=5, rolls={"Ann": {"contest": 7}, "Bo": {"contest": 5}})
    fight.do("encounter", file=CAVE).do("resume-fight")
    assert [it.over for it in fight.table.fight.competitions] == [False]


def test_an_ally_who_came_meanwhile_can_be_brought_in_and_whoever_was_struck_off_stays_off(fight):
    fight.do("pause-fight").do("add", sheet="Name: Squire", side="heroes").do("add", sheet="Name: Bo", player=True)
    fight.do("remove", target="Ann").do("retire", target="Ann").do("resume-fight")
    fight.do("rejoin", target="Squire", rolls={"Squire": {"initiative": 2}})
    assert fight.names() == ["Cur", "Spy", "Squire"]


def latest(fight):
    return [english(event.text) for entry in view(fight.table, PUBLIC).latest for event in entry.events if event.roll]


def test_each_fight_shows_its_own_last_roll():
    fight = Fight(hero("Ann"), foe("Cur")).begin().do("attack", "Ann", target="Cur", dice=2)
    own = latest(fight)
    assert (len(own), latest(fight.do("pause-fight"))) == (1, [])
    fight.do("add", sheet="Name: Dog").begin().do("attack", "Ann", target="Dog", dice=2)
    assert latest(fight.do("end-fight").do("resume-fight")) == own


def test_a_paused_fight_can_be_discarded():
    fight = Fight(hero("Ann"), foe("Cur")).do("pause-fight").do("discard-fight")
    assert (fight.table.fight.paused, fight.names()) == ([], ["Ann"])
