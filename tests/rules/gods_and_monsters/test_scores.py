from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.basics.errors import FrayError, Malformed
from rules.games import GAMES
from rules.gods_and_monsters.equipment.weapons import WEAPONS, read_weapon
from tests.support.fights import foe, hero
from tests.support.gods_and_monsters import (
    GAME,
    ann,
    begin,
    bob,
    call,
    gather,
    needs,
    orc,
    reaction,
    swing,
)

RULES = GAMES[GAME]


def values(**lines):
    return gather(hero("Ann", **lines))["Ann"]


@pytest.mark.parametrize(
    ("score", "major", "minor"),
    [(1, -5, -3), (2, -4, -2), (3, -3, -2), (5, -2, -1), (6, -1, 0), (8, -1, 0), (9, 0, 0), (11, 0, 0), (12, 1, 0),
     (14, 1, 0), (15, 2, 1), (17, 3, 2), (18, 4, 2), (19, 5, 2), (20, 6, 3)],
)  # fmt: skip
def test_ability_modifiers(score, major, minor):
    person = values(agility=score, strength=score)
    assert (person["defense"], person["attack"], person["movement"]) == (major, minor, 10 + major + minor)


@pytest.mark.parametrize(
    ("archetype", "attack", "own"),
    [("warrior", 7, "fortitude"), ("thief", 3, "evasion"), ("sorcerer", 2, "reason"), ("prophet", 3, "willpower"),
     ("monk", 3, "perception")],
)  # fmt: skip
def test_archetypes_at_level_seven(archetype, attack, own):
    fight = gather(hero("Ann", archetype=archetype, level=7))
    assert (fight["Ann"]["attack"], reaction(fight, "Ann", own), reaction(fight, "Ann", "health")) == (attack, 11, 7)


def test_first_level_survival_verve_and_mojo():
    person = values(archetype="warrior", strength=18, intelligence=15, endurance=12)
    assert (person["survival"], person["verve"], person["mojo"]) == (6, 8, 16)
    assert (values()["survival"], values()["verve"], values()["mojo"]) == (5, 0, 0)


@pytest.mark.parametrize(
    ("armor", "defense"),
    [("Cloth", 1), ("Leather armor", 2), ("Banded leather", 3), ("Scale", 4), ("Chain mail", 5), ("Splint", 6),
     ("Plate", 7), ("Full plate", 8), ("Ceremonial plate", 9), ("Shield", 1), ("Leather, Large shield, Helmet", 4)],
)  # fmt: skip
def test_armor(armor, defense):
    assert values(armor=armor)["defense"] == defense


def test_a_full_helmet_costs_attack_and_perception():
    fight = gather(hero("Ann", armor="Full helmet"))
    assert (fight["Ann"]["defense"], fight["Ann"]["attack"], reaction(fight, "Ann", "perception")) == (1, -1, 3)


def test_a_shield_needs_a_free_hand_and_a_small_one_turns_one_foe_a_round():
    assert (values(weapons="Great sword, Shield")["defense"], values(weapons="Mace, Shield")["defense"]) == (0, 1)
    fight = swing(begin(ann(armor="Small shield"), orc(attacks=2), orc("Imp")), "Orc", "Ann", 20)
    assert (needs(fight, "Orc", "Ann"), needs(fight, "Imp", "Ann")) == (10, 11)


def test_typed_values_are_final():
    person = values(archetype="warrior", level=5, strength=18, agility=18, armor="Plate", attack="+1", defense=2)
    assert (person["attack"], person["defense"]) == (1, 2)


@pytest.mark.parametrize(
    ("size", "fortitude"),
    [
        ("fine", 4),
        ("tiny", 4),
        ("small", 4),
        ("medium", 4),
        ("large", 6),
        ("huge", 8),
        ("gigantic", 12),
        ("titanic", 20),
    ],
)
def test_the_eight_sizes(size, fortitude):
    assert reaction(gather(foe("Orc", size=size)), "Orc", "fortitude") == fortitude


def test_a_creatures_level_and_prime_reaction():
    fight = gather(foe("Orc", level="6+2", prime_reaction="perception"))
    scores = ("evasion", "perception", "health", "fortitude", "agility", "endurance")
    assert [reaction(fight, "Orc", score) for score in scores] == [7, 10, 9, 9, 13, 15]


@pytest.mark.parametrize(
    ("size", "weapon", "damage", "needed"),
    [("small", "Battleaxe", "d8", 11), ("large", "Battleaxe", "d12", 11), ("huge", "War hammer", "d12", 11),
     ("titanic", "Long sword", "3d6", 11), ("small", "Knife", "d2", 11), ("fine", "Knife", "1", 11),
     ("medium", "Mace (huge)", "d10−2", 9), ("small", "Battleaxe d10", "d10", 11)],
)  # fmt: skip
def test_weapons_follow_size(size, weapon, damage, needed):
    fight = begin(ann(size=size, weapons=weapon), orc())
    assert (fight.preview("attack", "Ann").note.items[0].values["dice"], needs(fight)) == (damage, needed)


@pytest.mark.parametrize(
    ("name", "survival", "attack", "defense", "movement"),
    [("Goblin", 3, 0, 1, 8), ("Skeleton", 5, 0, 3, 10), ("Orc", 11, 2, 1, 12), ("Wolf", 10, 1, 3, 16),
     ("Yeti", 18, 4, 3, 12), ("Ogre", 27, 5, 2, 12), ("Brown bear", 33, 3, 5, 16), ("Troll", 44, 8, 6, 16)],
)  # fmt: skip
def test_the_ready_made_creatures(name, survival, attack, defense, movement):
    creature = gather().do("add", opponent=name)[name]
    assert [creature[key] for key in ("survival", "attack", "defense", "movement")] == [
        survival,
        attack,
        defense,
        movement,
    ]


def test_every_weapon_is_read_in_both_languages():
    assert len(WEAPONS) == 28
    assert all(read_weapon(weapon.name.es) == read_weapon(name.upper()) == weapon for name, weapon in WEAPONS.items())


def test_a_spanish_sheet_is_the_same_sheet():
    spanish = "Nombre: A\nArquetipo: ladron\nNivel: 2\nTamaño: pequeño\nEvasión: 9\nBrío: 4\nArmadura: Cuero, Escudo"
    english = "Name: A\nArchetype: thief\nLevel: 2\nSize: small\nEvasion: 9\nVerve: 4\nArmor: Leather, Shield"
    assert RULES.sheets.read(spanish) == RULES.sheets.read(english)


@pytest.mark.parametrize(
    ("line", "words"),
    [("Weapons: Longsord", "Did you mean “Long sword”"), ("Size: big", "Choose from: Fine"),
     ("Level: two", "whole number"), ("Weapons: two claws d6", "Attacks: 2"),
     ("Armor: Chain, Plate", "second armor"), ("Weapons: Axe d1", "not a roll"), ("Survival: 0", "from 1 to 999"),
     ("Weapons: Mace (shiny)", "is not a size")],
)  # fmt: skip
def test_a_bad_line_is_named(line, words):
    with pytest.raises(Malformed, match=f"Line 2: .*{words}"):
        RULES.sheets.read(f"Name: A\n{line}")


FULL = "Name: A\nArchetype: monk\nVerve first: yes\nPrime reaction: reason\nArmor: Chain, Shield, Helmet\nNotes: Tall"


@pytest.mark.parametrize(
    "sheet", [FULL, *(opponent.sheet for opponent in RULES.stock.opponents)], ids=lambda sheet: sheet[6:10]
)
def test_the_form_holds_all_of_a_sheet(sheet):
    (character,) = RULES.sheets.read(sheet)
    assert RULES.sheets.read_form({field.name: field.default for field in RULES.sheet_fields(character)}) == character


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(
    key=st.sampled_from(["Weapons", "Armor", "Level", "Size", "Members", "Strength"]),
    words=st.lists(
        st.sampled_from(["Bow", "d", "6", "0", "(", ")", ",", " ", "+", "range ", "huge", "²"]) | st.text(max_size=2)
    ),
)
def test_any_text_is_read_or_refused_and_never_crashes(key, words):
    with suppress(FrayError):
        assert gather().do("add", sheet=f"Name: A\n{key}: {''.join(words)}").preview("attack", "A").title


@pytest.mark.parametrize(
    "name", ["survival", "verve", "injuries", "attack", "defense", "movement", "mojo", "max_survival"]
)
@pytest.mark.parametrize("value", [1, 30])
def test_any_value_reads_as_the_gm_sets_it(name, value):
    fight = gather(hero("Ann", archetype="warrior", armor="Plate")).do("adjust", target="Ann", **{name: 7})
    assert fight.do("adjust", target="Ann", **{name: value})["Ann"][name] == value


def test_the_older_figures_are_the_gms_to_change():
    assert needs(begin(ann(), orc(), to_hit=10, unfamiliar=1), unfamiliar=True) == 9


def test_a_called_shot_takes_up_a_small_shield():
    assert needs(call(begin(ann(), bob(), orc(armor="Small shield")), "Ann", "Orc", 20), "Bob") == 11
