"""Two fights that differ only in a secret look the same to a player and to the TV, byte for byte."""

import re
from contextlib import nullcontext
from functools import cache

import pytest

from tests.support import insides
from tests.support.onlookers import Onlookers, fated_dice, first_difference
from tests.support.stage import Theatre

SHEETS = {
    "sifrp": ("Fighting: 4\nHealth: 60\nWeapons: Mace", "Agility: 5\nArmor: Mail\nWeapons: Longbow"),
    "termite": ("Attack: 14\nHealth: 60\nWeapons: Axe", "Agility: 16\nArmour: Hide\nWeapons: Bow"),
    "world-of-empire": ("Stats: Fortitude 30\nWeapons: Mace", "Stats: Speed 9\nArmor: Chain\nWeapons: Longbow"),
    "gods-and-monsters": ("Survival: 60\nWeapons: Mace", "Level: 4\nArmor: Chain\nWeapons: Bow"),
}
"""Everyone's stat block, and another."""
SCRATCHES = {
    "sifrp": ("health", 55, 54),
    "termite": ("health", 55, 54),
    "world-of-empire": ("minuses", 1, 2),
    "gods-and-monsters": ("survival", 55, 54),
}
"""Two states of health that have the same word."""
ORDER = {"Ana": 80, "Ciro": 60, "Beto": 40, "Dino": 20}
FOES = {"Ana": "Ciro", "Ciro": "Ana"}
"""The others only end their turns. A blow that ends a turn would be told before a hidden turn, and a delay shows."""
WATCHERS = ["Ana", None]


class Secret:
    """What a fight does beyond the common script. This one does nothing."""

    def before(self, stage, game):
        pass

    def meanwhile(self, stage, game):
        """After each public step."""


class Lurker(Secret):
    """It has a name that others have, so that their numbers could give it away."""

    def __init__(self, initiative, sheet=0, name="Lurker", busy=False):
        self.initiative, self.sheet, self.name, self.busy = initiative, sheet, name, busy

    def before(self, stage, game):
        stage.do("add", sheet=f"Name: {self.name}\n{SHEETS[game][self.sheet]}", hidden=True)
        self.id = next(row["id"] for row in stage.view()["combatants"] if row["id"] not in public_ids(stage))
        stage.api.send("adjust", fields={"target": self.id, "initiative": self.initiative})

    def meanwhile(self, stage, game):
        if self.busy:
            stage.do("roll", self.id).do("damage", target=self.id, amount=1).do("effect", target=self.id, name="Zz")
            stage.api.send("move", self.id, fields={"target": "Ana"})
            stage.settle()


class Doing(Secret):
    def __init__(self, do):
        self.meanwhile = lambda stage, game: do(stage)


class Scratch(Secret):
    def __init__(self, which):
        self.which = which

    def before(self, stage, game):
        stage.do("adjust", target="Dino", **{SCRATCHES[game][0]: SCRATCHES[game][self.which]})


class Flood(Secret):
    done = None

    def meanwhile(self, stage, game):
        if self.done is not stage:
            self.done = stage
            for _ in range(insides.LONG_RUN):
                stage.api.do("roll", fields={"secret": True})


def public_ids(stage):
    return {row["id"] for row in stage.view(None)["combatants"]}


def whisper_to_beto(stage):
    stage.do("say", text="Zz", target="Beto").api.do("say", by="Beto", fields={"text": "Yy", "whisper": True})


def roll_in_secret(stage):
    stage.do("roll", secret=True).do("roll", "Ana", secret=True).api.do("roll", by="Beto", fields={"secret": True})


NOTHING = Secret()
PAIRS = {
    "a hidden foe": (NOTHING, Lurker(30)),
    "a hidden foe with a seen one's name": (NOTHING, Lurker(30, name="Ciro")),
    "a hidden foe who acts last": (NOTHING, Lurker(10)),
    "a hidden foe's sheet and deeds": (NOTHING, Lurker(30, sheet=1, busy=True)),
    "a whisper": (NOTHING, Doing(whisper_to_beto)),
    "a secret roll": (NOTHING, Doing(roll_in_secret)),
    "a foe's exact health": (Scratch(1), Scratch(2)),
}


@pytest.fixture(scope="module")
def theatres(tmp_path_factory):
    return cache(lambda game: Theatre(tmp_path_factory.mktemp(game), game))


def set_up(theatre, secret):
    sheet = SHEETS[theatre.game][0]
    stage = theatre.cast(
        *("\n\n".join(f"Name: {name}\n{sheet}" for name in side) for side in (["Ana", "Beto"], ["Ciro", "Dino"]))
    )
    for name, initiative in ORDER.items():
        stage.api.send("adjust", fields={"target": name, "initiative": initiative})
    secret.before(stage, theatre.game)
    return stage


def hidden_turn(stage):
    turn = stage.view()["turn"]
    return turn and stage.api[turn]["id"] not in public_ids(stage)


def pass_hidden_turns(stage):
    while hidden_turn(stage):
        stage.do("end-turn")


@cache
def watch_a_fight(theatre, secret):
    """A round of blows, and the fight's end. The two fights are compared whenever the public turn has moved on."""
    with fated_dice():
        stage = set_up(theatre, secret)
        onlookers = Onlookers(stage, WATCHERS)
        onlookers.glance("set-up")
        stage.do("start")
        for name in [row["name"] for row in stage.view(None)["combatants"]]:
            pass_hidden_turns(stage)
            secret.meanwhile(stage, theatre.game)
            name = stage.view()["turn"] or name
            (onlookers.study if name == "Ana" else onlookers.glance)(f"{name} is to act")
            if name in FOES:
                seat = name if name in stage.players else "gm"
                reply = stage.api.send("attack", name, by=seat, fields={"target": FOES[name]})
                assert reply.status_code == 200, reply.text
                if name in WATCHERS:
                    onlookers.note("their attack", name, "its reply", reply.text)
            if stage.settle().view()["turn"] == name:
                stage.do("end-turn")
        pass_hidden_turns(stage)
        if stage.view()["round"] == 1:
            stage.next_round()
        onlookers.glance("the second round")
        stage.do("end-fight")
        onlookers.study("the fight is over")
        return onlookers.leave()


def check_same(one, other):
    difference = first_difference(one, other)
    assert not difference, difference


@pytest.mark.parametrize("secret", PAIRS)
@pytest.mark.parametrize("game", insides.GAME_IDS)
def test_a_secret_changes_nothing_that_others_are_sent(theatres, game, secret):
    check_same(*(watch_a_fight(theatres(game), it) for it in PAIRS[secret]))


def test_a_long_run_of_secrets_pushes_nothing_out_of_the_log(theatres):
    """The log is kept alike in every game."""
    check_same(*(watch_a_fight(theatres("termite"), it) for it in (NOTHING, Flood())))


@pytest.mark.parametrize("game", insides.GAME_IDS)
def test_the_onlookers_do_notice_what_is_no_secret(theatres, game):
    aloud = Doing(lambda stage: stage.do("say", text="Zz"))
    assert first_difference(watch_a_fight(theatres(game), NOTHING), watch_a_fight(theatres(game), aloud))


@pytest.mark.parametrize("game", insides.GAME_IDS)
def test_a_hidden_foe_who_acts_first_is_not_seen_to(theatres, game):
    """Ana's wait cannot be hidden, so the fights are compared once it is over, without counting revisions."""

    def watch(secret):
        with fated_dice():
            stage = set_up(theatres(game), secret).do("start")
            pass_hidden_turns(stage)
            onlookers = Onlookers(stage, WATCHERS)
            onlookers.study("the first turn")
            return [(*entry[:3], re.sub(r'"revision":\d+', "", entry[3])) for entry in onlookers.leave()]

    check_same(watch(NOTHING), watch(Lurker(90)))


@pytest.mark.parametrize("game", insides.GAME_IDS)
def test_a_hidden_turn_looks_like_a_question_to_the_gm(theatres, game):
    """Ana ends her turn. In a game where nobody hidden holds up play, there must be no pause at all."""

    def watch(secret, meanwhile=nullcontext):
        with fated_dice():
            stage = set_up(theatres(game), secret).do("start")
            if stage.view()["turn"]:
                stage.until_turn_of("Ana")
            onlookers = Onlookers(stage, ["Ana", "Beto", None])
            with meanwhile():
                stage.api.do("end-turn", "Ana", by="Ana")
            onlookers.study("the pause")
            return onlookers.leave(), hidden_turn(stage)

    hidden, paused = watch(Lurker(70))
    check_same(watch(NOTHING, insides.asking_the_gm if paused else nullcontext)[0], hidden)


def test_a_hidden_quality_of_the_battlefield_in_sifrp(theatres):
    class Pit(Secret):
        def before(self, stage, game):
            stage.do("quality", kind="obstacle", name="Zz", hidden=True)

    check_same(*(watch_a_fight(theatres("sifrp"), it) for it in (NOTHING, Pit())))


@pytest.mark.parametrize("who", ["Beto", "Ciro"])
def test_a_declaration_that_is_made_early_in_world_of_empire(theatres, who):
    def watch(action):
        with fated_dice():
            stage = set_up(theatres("world-of-empire"), NOTHING).do("start")
            onlookers = Onlookers(stage, WATCHERS)
            assert stage.view()["turn"] == "Dino"
            if action:
                fields = {"target": "Ana" if who == "Ciro" else "Dino"} if action == "attack" else {}
                stage.api.do(action, who, by=who if who in stage.players else "gm", fields=fields)
            onlookers.study("before their turn")
            return onlookers.leave()

    for action in ("attack", "dodge"):
        check_same(watch(None), watch(action))


KNIGHT = """Abilities: Animal Handling 2, Athletics 3, Deception 7, Endurance 7, Fighting 6
Armor: Half Plate
Weapons: Tourney Lance
Mount: Destrier"""


def watch_a_pass(theatre, answers, *, ridden, **options):
    """Beto rides against Ciro, and gives these answers while Ana watches."""
    with fated_dice():
        stage = theatre.cast(f"Name: Ana\n\nName: Beto\n{KNIGHT}", f"Name: Ciro\n{KNIGHT}", **options)
        stage.begin("joust", "Beto", target="Ciro")
        onlookers = Onlookers(stage, WATCHERS)
        for answer in answers:
            stage.api.do("answer", by="Beto", choices={"Beto": {"maneuver": [answer]}})
        onlookers.study("Beto has chosen")
        if ridden:
            stage.settle()
            onlookers.study("the pass is ridden")
        return onlookers.leave()


@pytest.mark.parametrize("answers", [[{"aggressive": 2}], ["yield"], ["cheat", "rider", "none"]], ids=str)
def test_a_sealed_maneuver_in_sifrp(theatres, answers):
    check_same(*(watch_a_pass(theatres("sifrp"), it, ridden=False) for it in (["none"], answers)))


@pytest.mark.parametrize("halved", [False, True])
def test_a_concealed_foul_in_sifrp(theatres, halved):
    fair, foul = ["none"], ["cheat", "rider", "none"]
    check_same(*(watch_a_pass(theatres("sifrp"), it, ridden=True, fouls_halve_armor=halved) for it in (fair, foul)))
