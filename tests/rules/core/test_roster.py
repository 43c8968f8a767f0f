import pytest

from rules.core.basics.errors import Forbidden, Malformed, TooLarge
from rules.core.basics.messages import english
from rules.core.model.fight import PUBLIC
from tests.support.fights import Fight, foe, hero


def test_eight_guards_are_one_step_and_complete():
    fight = Fight().do("add", opponent="Guard", count=8)
    assert fight.names() == [f"Guard {number}" for number in range(1, 9)]
    assert {(guard["health"], guard["defense"], guard["side"]) for guard in fight.json()["combatants"]} == {
        (9, 6, "foes")
    }


def test_a_label_is_never_used_twice_and_never_shifts():
    fight = Fight(foe("Rat", count=3)).do("remove", target="Rat 2").do("add", sheet="Name: Rat")
    assert fight.names() == ["Rat 1", "Rat 3", "Rat 4"]
    assert Fight(foe("Rat"), foe("rat")).names() == ["Rat", "rat 2"]


def test_a_players_new_character_joins_the_party():
    fight = Fight(hero("Ann"))
    fight.do("add", by=fight.seat("Ann"), sheet="Name: Bo")
    assert (fight["Bo"]["player"], fight["Bo"]["side"]) == (True, "heroes")


@pytest.mark.parametrize("field", [{"hidden": True}, {"count": 5}, {"side": "foes"}])
def test_only_the_gm_sets_how_combatants_are_added(field):
    fight = Fight(hero("Ann"))
    fight.refuses("Only the GM can set", "add", by=fight.seat("Ann"), sheet="Name: Bo", error=Forbidden, **field)


def test_a_fault_in_one_pasted_block_adds_nobody():
    Fight().refuses("Line 4: There is no armor “Mial”", "add", sheet="Name: A\n\nName: B\nArmor: Mial")


def test_counts_past_a_limit_are_refused():
    fight = Fight(foe("Rat", count=100), foe("Bat", count=100))
    fight.refuses("at most 200 combatants", "add", sheet="Name: Cat", error=TooLarge)
    fight.refuses("from 1 to 100", "add", sheet="Name: Cat", count=101)
    fight.refuses("from 1 to 60 letters", "add", sheet="Name: " + "x" * 61)


def test_saving_a_sheet_changes_only_the_fields_given():
    fight = Fight(hero("Ann", "Athletics 4 (Run 2B)", armor="Mail", weapons="Superior Longsword, Shield", notes="Tall"))
    before = fight.table.fight.combatants[0].sheet
    fight.do("adjust", target="Ann", injuries=1).do("edit", "Ann", by=fight.seat("Ann"), agility=5)
    after = fight.table.fight.combatants[0].sheet
    assert after.ranks == {"Agility": 5, "Athletics": 4}
    assert (after.specialties, after.weapons, after.notes) == (before.specialties, before.weapons, before.notes)
    assert (fight["Ann"]["defense"], fight["Ann"]["injuries"]) == (5 + 4 + 2 - 3 + 2, 1)
    assert "Ann's sheet changes: Agility." in fight.log()


@pytest.mark.parametrize(
    ("words", "action", "actor", "fields"),
    [
        ("no action “atack”. Did you mean “attack”", "atack", "Ann", {}),
        ("Nobody in this fight is called “Zed”", "attack", "Zed", {}),
        ("“Target” is missing", "attack", "Ann", {}),
        ("Nobody in this fight is called “Zed”", "attack", "Ann", {"target": "Zed"}),
        ("no field “wepon” here. Did you mean “weapon”", "attack", "Ann", {"target": "Cur", "wepon": "Fist"}),
        ("“Weapon” cannot be “Pike”. Choose from: Fist", "attack", "Ann", {"target": "Cur", "weapon": "Pike"}),
        ("whole number from 0 to 999, not “far”", "attack", "Ann", {"target": "Cur", "distance": "far"}),
        ("whole number", "adjust", None, {"target": "Cur", "health": 1.5}),
        ("whole number", "adjust", None, {"target": "Cur", "health": True}),
        ("true or false", "adjust", None, {"target": "Cur", "out": 3}),
        ("needs an actor", "attack", None, {"target": "Cur"}),
    ],
)
def test_bad_input_names_its_cause(words, action, actor, fields):
    Fight(hero("Ann"), foe("Cur")).begin().refuses(words, action, actor, error=Malformed, **fields)


def test_the_gm_can_overrule_a_refusal_and_the_log_says_so():
    fight = Fight(foe("Cur"), hero("Ann", weapons="Longsword")).begin()
    attack = {"target": "Cur", "dice": [4, 3], "extra": {"overrule": True}}
    fight.refuses("Only the GM can overrule", "attack", "Ann", by=fight.seat("Ann"), error=Forbidden, **attack)
    fight.do("attack", "Ann", **attack)
    assert (fight["Cur"]["health"], fight.turn) == (3, "Cur")
    assert "The GM overrules: It is not Ann's turn." in fight.log()


@pytest.mark.parametrize("name", ["\0 \0", " ", "\u00a0"])
def test_a_name_must_have_letters(name):
    Fight(hero("Ann")).refuses("“Name” is missing", "adjust", target="Ann", name=name)


def test_a_fallen_ally_stays_with_the_party():
    fight = Fight(hero("Ann")).do("add", sheet="Name: Squire\nInjuries: 1", side="Heroes").begin()
    fight.do("damage", target="Squire", amount=6).do("end-fight").do("new-fight")
    assert (fight["Squire"]["out"], fight["Squire"]["injuries"]) == (False, 1)


def test_a_name_that_ends_in_a_number_counts_on():
    assert Fight(foe("Guard 1"), foe("Guard 1"), foe("Guard 1", count=2)).names() == [
        f"Guard {n}" for n in (1, 2, 3, 4)
    ]


@pytest.mark.parametrize(("typed", "side"), [("héroes", "heroes"), ("Heroes", "heroes"), ("ENEMIGOS", "foes")])
def test_a_suggested_side_is_that_side_in_either_language(typed, side):
    fight = Fight(hero("Ann"), foe("Cur")).do("add", sheet="Name: Dog", side=typed)
    assert (fight["Dog"]["side"], fight.do("adjust", target="Cur", side=typed)["Cur"]["side"]) == (side, side)


def test_the_removed_take_up_no_room():
    fight = Fight(hero("Ann"))
    for _ in range(7):
        fight.do("add", sheet="Name: Rat", count=100).do("remove", target=fight.names()[1:])
    assert len(fight.do("add", sheet="Name: Cat", count=100).do("rejoin", target="Rat 700").names()) == 102


def test_undo_names_a_players_new_character_and_keeps_it():
    fight = Fight(foe("Cur")).do("add", sheet="Name: Rat", count=3)
    assert english(fight.table.state.undo.label) == "Add combatants · Rat 1 and 2 more"
    fight.do("add", by=PUBLIC, sheet="Name: Ann\nAbilities: Endurance 5")
    assert english(fight.table.state.undo.label) == "a player's new character, Ann"
    assert fight.do("undo").do("undo").names() == ["Cur"]
    assert fight.do("add", sheet="Name: Dog").do("rejoin", target="Ann")["Ann"]["health"] == 15
