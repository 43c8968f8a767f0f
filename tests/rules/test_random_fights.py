import random
from contextlib import suppress

import pytest

from rules.core.basics.errors import FrayError
from rules.core.game.scene import Source
from rules.core.model.commands import Command
from rules.core.model.fight import GM, Seat
from rules.core.model.fightfile import Entrant, FightFile, read_fight_file
from rules.core.session.journal import play_steps, set_up
from rules.core.views.fight_view import view
from rules.core.views.offers import card, offers
from rules.games import GAMES
from rules.sifrp.benefits import drawbacks, fighters, general
from rules.sifrp.model.steeds import MOUNTS
from rules.sifrp.model.weapons import WEAPONS
from rules.termite.model.profiles import PROFILES
from tests.support.fights import block
from tests.support.random_fights import pick_command, play_at_random, random_options
from tests.support.random_maps import on_a_random_map, with_no_map

BRACKETS = {"": "", "ability": " (Fighting)", "specialty": " (Axes)", "weapon": " (Mace)", "limb": " (arm)"}


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_random_fight_never_crashes_or_sticks_and_undo_is_exact(game, seed):
    chance = random.Random(seed)
    file = read_fight_file(game.stock.sample())
    file = [with_no_map(file), on_a_random_map(chance, file), with_no_map(file), file][seed % 4]
    file.options = random_options(chance, game)
    play_at_random(chance, game, file, chance.randint(40, 120))


def champion(chance, number):
    weapons = chance.sample(sorted(WEAPONS), 3)
    specialties = {WEAPONS[name].specialty for name in weapons}
    abilities = [f"{name} {chance.randint(2, 6)}" for name in ("Athletics", "Endurance", "Fighting", "Marksmanship")]
    sheet = block(
        f"Champion {'ABCDEF'[number]}",
        ", ".join([*abilities, *(f"{name} 2B" for name in sorted(specialties))]),
        weapons=", ".join(weapons),
        armor=chance.choice(["", "Padded", "Mail", "Splint"]),
        mount=chance.choice(["", "", "", "Destrier", chance.choice(sorted(MOUNTS))]),
        benefits=", ".join(
            trait.name.en + BRACKETS[trait.takes]
            for trait in chance.sample((*general.TRAITS, *fighters.TRAITS, *drawbacks.TRAITS), 12)
        ),
        tier=chance.choice(["primary", "secondary", "tertiary"]),
        destiny=chance.randint(0, 5),
        health=30,
    )
    return Entrant(sheet, "heroes" if number % 2 else "foes", player=bool(number % 2), hidden=number == 4)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("options", ["off", "on", "mixed"])
def test_a_random_sifrp_fight_with_every_kind_of_gear_and_benefit(options, seed):
    chance, game = random.Random(f"{options} {seed}"), GAMES["sifrp"]
    switches = {field.name: options == "on" for field in game.own_options if field.kind == "flag"}
    file = FightFile("sifrp", combatants=[champion(chance, number) for number in range(6)], steps=[{"do": "start"}])
    file.options = random_options(chance, game) | ({} if options == "mixed" else switches)
    play_at_random(chance, game, on_a_random_map(chance, file) if seed % 3 == 1 else file, 150)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("sample", "conflict"), [("battle", "physical"), *(("court", kind) for kind in PROFILES)])
def test_a_random_termite_battle_or_conflict_of_any_kind(sample, conflict, seed):
    chance, game = random.Random(f"{sample} {conflict} {seed}"), GAMES["termite"]
    file = read_fight_file(game.stock.sample("es", sample))
    file.options = random_options(chance, game) | {"conflict": conflict}
    play_at_random(chance, game, file, 100)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_player_is_told_the_name_of_someone_who_has_never_been_seen(game):
    chance, file = random.Random(7), read_fight_file(game.stock.sample())
    source, journal, checked = Source(lambda sides: chance.randint(1, sides)), set_up(file, game, "salt"), 0
    play_steps(journal, file, source.die)
    for step in range(120):
        command, seat = pick_command(chance, journal.table)
        if step % 20 == 0:
            lurker = {"opponent": game.stock.opponents[0].name.en, "name": f"Zq{chr(97 + step // 20)}x", "hidden": True}
            command, seat = Command(do="add", fields=lurker), GM
        if command.do not in ("undo", "end-fight", "pause-fight"):
            with suppress(FrayError):
                journal.play(command, source, seat)
        table = journal.table
        unseen = [it.name for it in table.fight.present() if it.name.startswith("Zq") and not it.labelled]
        for player in (it for it in table.fight.present() if it.player):
            own = Seat(characters=frozenset([player.id]))
            told = repr([view(table, own), card(table, own, player.id), offers(table, own, player.id)])
            assert [name for name in unseen if name in told] == []
            checked += len(unseen)
    assert checked > 100
