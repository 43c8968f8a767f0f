import pytest

from rules.core.basics.errors import Malformed
from rules.core.basics.messages import Voice, english
from rules.core.model.fight import GM
from rules.core.views.offers import card, form
from rules.games import GAMES
from rules.world_of_empire.tables import stand_ins
from tests.support.fights import foe, hero
from tests.support.world_of_empire import Melee, ann, cur, wounding

STATS = "Might 8, Coordination 8, Speed 7, Initiative 9, Fortitude 8, Willpower 7"


def sheet(stats=STATS, **lines):
    return Melee(hero("Ann", stats=stats, **lines), cur())


def totals(fight):
    return fight.values("Ann", "attack", "defense", "initiative")


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ({}, (8, 19, 9)),
        ({"skills": "Combat Position 3"}, (8, 21, 10)),
        ({"style": "Weapon 3", "weapons": "Broadsword"}, (12, 24, 17)),
        ({"style": "Weapon and Shield 3", "weapons": "Broadsword", "shield": "Round"}, (11, 30, 17)),
        ({"style": "Weapon and Shield 3", "weapons": "Broadsword"}, (12, 21, 17)),
        ({"style": "Two Weapons 3", "weapons": "Short sword, Short sword"}, (12, 26, 16)),
        ({"style": "Two Weapons 3", "weapons": "Short sword, Dagger"}, (12, 23, 16)),
        ({"weapons": "Mace", "armor": "Chain"}, (6, 19, 9)),
        ({"weapons": "Mace", "attributes": "Left-handed"}, (9, 19, 11)),
        ({"weapons": "Quarterstaff, Round Shield"}, (9, 22, 16)),
        ({"weapons": "Longbow", "skills": "Longbow 3, Attentiveness 2", "armor": "Studded leather"}, (11, 19, 15)),
        ({"weapons": "Broadsword", "attack": 3, "defense": 4, "initiative": 5}, (3, 4, 5)),
    ],
)
def test_attack_defense_and_initiative(lines, expected):
    assert totals(sheet(**lines)) == expected


def test_a_strange_weapon_costs_a_level_of_weapon_and_shield_and_its_own_defense():
    fight = sheet(style="Weapon and Shield 3", weapons="Battle axe, Rapier", shield="Buckler").do("guard", "Cur")
    assert totals(fight)[:2] == (11, 26)
    assert totals(
        fight.do("attack", "Ann", target="Cur", weapon="Rapier").do("end-turn", rolls={"Ann": {"attack": [2]}})
    )[:2] == (11 - 1 + 2, 26 - 2)


def test_the_weapon_style_is_for_one_category():
    fight = sheet(style="Weapon 3", weapons="Broadsword, Short sword, Mace")
    attacks = [
        english(fight.preview("attack", "Ann", weapon=name).tally).split(" · ")[0] for name in ("Short sword", "Mace")
    ]
    assert attacks == ["Attack 12", "Attack 8"]


@pytest.mark.parametrize(
    ("might", "expected"), [(9, (5, 19, 10, 9)), (14, (6, 19, 11, 10)), (8, (5, 19, 10, 9)), (5, (3, 17, 8, 7))]
)
def test_might_eases_armor_and_too_little_costs_four_stats(might, expected):
    fight = sheet(STATS.replace("Might 8", f"Might {might}"), armor="Plate")
    assert fight.values("Ann", "attack", "defense", "exhaustion", "movement") == expected


def test_derived_resistance_and_pain():
    assert sheet(attributes="Pain Resistant 2").values("Ann", "damage_resistance", "pain_level") == (15, 12)


@pytest.mark.parametrize(
    ("stats", "weapon", "damage"),
    [
        ("Might 6", "Mace", "2d6"), ("Might 5", "Broadsword", "2d6+1"), ("Might 9", "Mace", "2d6+3"),
        ("Might 3", "Mace", "2d6−2"), ("Might 3", "Dagger", "1d6−1"), ("Might 13", "Dagger", "1d6+4"),
        ("Might 12", "Longbow", "2d6+1"), ("Might 12, Coordination 8", "Thrown knife", "1d6+2"),
        ("Might 12", "Cleaver 2d6+1 slashing", "2d6+1"),
    ],
)  # fmt: skip
def test_the_might_bonus_and_its_cap(stats, weapon, damage):
    assert english(sheet(stats, weapons=weapon).preview("attack", "Ann").note).split()[0] == damage


def test_a_spanish_stat_block_and_the_form_agree():
    game = GAMES["world-of-empire"]
    (read,) = game.sheets.read(
        "Nombre: Ana\nCaracterísticas: Fuerza 8, Iniciativa 9\nEstilo: Arma y escudo 2\n"
        "Armas: Espada ancha, Arco largo\n"
        "Escudo: redondo\nHabilidades: Cirujano 2 (14), Arco largo 3, Cocina 4\nAtributos: Zurdo\nDefensa: 25"
    )
    assert (read.stat("Base Initiative"), read.sheet.shield, read.sheet.ratings, read.sheet.notes) == (
        9,
        "Round",
        {"Chirurgeon": 14},
        "Cocina 4",
    )
    again = game.sheets.read_form({field.name: field.default for field in game.sheet_fields(read)})
    assert [field.default for field in game.sheet_fields(again)] == [field.default for field in game.sheet_fields(read)]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("Weapons: Brodsword", "Did you mean “Broadsword”"),
        ("Weapons: Cleaver 2d6", "none of these: slashing"),
        ("Armor: Mithril", "has no “Mithril”"),
        ("Style: Kung Fu 3", "none of these: Weapon"),
        ("Stats: Charm 3", "no stat “Charm”"),
        ("Might: lots", "whole number"),
        ("Damage Resistance: 0", "from 1 to"),
    ],
)
def test_a_bad_line_is_named(line, words):
    with pytest.raises(Malformed, match=f"Line 2: .*{words}"):
        GAMES["world-of-empire"].sheets.read(f"Name: Ann\n{line}")


@pytest.mark.parametrize("opponent", GAMES["world-of-empire"].stock.opponents, ids=lambda it: it.name.en)
def test_each_opponent_can_be_added(opponent):
    assert Melee(ann()).do("add", opponent=opponent.name.en)[opponent.name.en]["defense"] > 15


def test_stand_in_equipment_says_so_until_the_table_has_its_own():
    fight = Melee(foe("Cur", weapons="Mace"))
    assert "stand-in" in english(card(fight.table, GM, "Cur").details[0].note)
    fight.do(
        "table-weapons",
        rows=stand_ins.HOUSE.stand_in("weapons").replace("Mace,bashing,2d6,6,0", "Mace,bashing,2d6,6,4"),
    )
    assert (fight["Cur"]["attack"], "stand-in" in english(card(fight.table, GM, "Cur").details[0].note)) == (10, False)
    assert fight.do("table-weapons", restore=True)["Cur"]["attack"] == 6


def test_a_tables_own_weapon_can_go_on_a_sheet_and_then_cannot_be_taken_out():
    fight = Melee(ann()).do("table-weapons", rows=stand_ins.HOUSE.stand_in("weapons") + "\nGlaive,slashing,3d6,5,3")
    assert fight.do("add", sheet="Name: Cur\nWeapons: Glaive")["Cur"]["attack"] == 9
    fight.refuses("Cur's sheet: There is no weapon “Glaive”", "table-weapons", restore=True)


@pytest.mark.parametrize("rows", ["desde;hasta;lugar\n1;30;cabeza\n", "1\t29\thead\n\n30\t30\thead\t\t"])
def test_a_pasted_location_table_decides_where_blows_land(rows):
    fight = Melee().do("table-locations", rows=rows).strike(attack=15, **wounding(5))
    assert fight["Cur"]["wound_locations"] == ["head"]


@pytest.mark.parametrize(
    ("table", "old", "new", "words"),
    [
        ("locations", "5,9,", "6,9,", r"Row 3 \(6, 9, upper leg\): There is a gap before it: no row has 5"),
        ("locations", "5,9,", "4,9,", r"Row 3 \(4, 9, upper leg\): It overlaps another row at 4"),
        ("locations", "\n30,30,head", "", r"Row 10 \(29, 29, face\): There is a gap after it"),
        ("locations", "stomach", "spleen", "Row 4 .*“spleen” is none of these"),
        ("fumbles", "9,13,", "9,12,", "Row 4 .*gap before it"),
        ("wounds", "\nkill chest,0,0,0,10,25,45,70,90", "", "the row “kill chest” is missing"),
        ("wounds", ",70,90", ",70", "Row 9 .*no figure for level 8"),
        ("wounds", "days bashing,1", "days bashing,0", "Row 11 .*from 1 to"),
        ("weapons", "Rapier", "Dagger", "Row 5 .*overlaps another row of the same name"),
        ("weapons", "2d8,6", "lots,6", "Row 8 .*is not a roll"),
        ("missiles", "2,-2,2", "2,2,2", "Row 2 .*per 10 yards"),
        ("armor", "Chain,5,", "Chain,5,0,0,", "Row 5 .*more than the table's 7 columns"),
        ("shields", ",15", "", "Row 2 .*damage it can take"),
        ("targets", "base,18\n", "", "the row “base” is missing"),
    ],
)
def test_a_bad_table_is_refused_with_its_row_named(table, old, new, words):
    Melee().refuses(words, f"table-{table}", rows=stand_ins.HOUSE.stand_in(table).replace(old, new))


@pytest.mark.parametrize(
    "name", ["attack", "defense", "protection", "exhaustion", "minuses", "pain_level", "initiative"]
)
@pytest.mark.parametrize("value", [1, 30])
def test_any_value_reads_as_the_gm_sets_it(name, value):
    assert (
        Melee().do("adjust", target="Ann", **{name: 7}).do("adjust", target="Ann", **{name: value})["Ann"][name]
        == value
    )


def test_a_tables_own_target_ratings_still_read_with_rows_for_the_dark():
    fight = Melee().do("table-targets", rows=stand_ins.HOUSE.stand_in("targets") + "\ndark,2\nvery dark,4")
    assert fight.do("battlefield", light="dark")["Cur"]["target_rating"] == 18


@pytest.mark.parametrize(
    "name", ["locations", "wounds", "fumbles", "weapons", "missiles", "armor", "shields", "targets"]
)
def test_a_table_shown_in_spanish_reads_back_the_same(name):
    fight = Melee(start=False)
    shown = form(fight.table, GM, f"table-{name}", None, {}).fields[0].shown
    spanish = Voice("es").say(shown)
    assert english(shown) == stand_ins.HOUSE.stand_in(name) != spanish
    assert vars(stand_ins.HOUSE.read({name: spanish})) == vars(stand_ins.HOUSE.read({}))
    assert fight.do(f"table-{name}", rows=spanish).table.fight.house_tables == {}


def test_a_row_written_in_spanish_keeps_its_own_name():
    rows = stand_ins.HOUSE.stand_in("weapons") + "\nhacha,cortante perforante,d8,2,0,0,0,0,9,hacha,a-dos-manos hacha"
    fight = Melee(start=False).do("table-weapons", rows=rows).table.fight
    weapon = stand_ins.of(fight).weapons["hacha"]
    assert (weapon.types, weapon.category, weapon.traits) == (("slashing", "thrusting"), "axe", {"two-handed", "axe"})


def test_a_tables_columns_go_by_their_headings():
    rows = "Our armor\nMin Might,name,coordination,protection,exhaustion,movement,initiative,price\n2,Hide,0,4,0,0,0,9"
    fight = Melee(ann(), start=False).do("table-armor", rows=rows).do("add", sheet="Name: Cur\nArmor: Hide")
    assert fight["Cur"]["protection"] == 4
    fight.refuses("“protection” is missing", "table-armor", rows=rows.replace("protection", "worth"))


def test_a_second_style_is_not_dropped_in_silence():
    with pytest.raises(Malformed, match="one style"):
        Melee(ann(style="Weapon 3, Weapon and Shield 2"))
