"""A table that the nets bring to a state through the API, and then look at through its pages."""

import json
import random
import re
import tomllib
from contextlib import contextmanager
from copy import copy
from uuid import uuid4

import tomli_w

from tests.support import insides
from tests.support.arena import ARENA, LURKER, PLACES
from tests.support.markup import parse
from tests.support.web import Api, make_app

GM = "gm"


class LoadedDie:
    """A seeded die, which can be made to fall high or low."""

    def __init__(self, seed):
        self.chance, self.bias = random.Random(seed), None

    def __call__(self, sides):
        return {"high": sides, "low": 1}.get(self.bias) or self.chance.randint(1, sides)

    @contextmanager
    def falling(self, bias):
        self.bias = bias
        try:
            yield
        finally:
            self.bias = None


class Theatre:
    """One server, on which a game's fights are staged."""

    mapped = False

    def __init__(self, folder, game, language="en"):
        self.game, self.language, self.die = game, language, LoadedDie(game)
        self.app = make_app(folder, self.die)

    def with_maps(self):
        """The same server, where a sample keeps its map and a cast stands in the arena."""
        other = copy(self)
        other.mapped = True
        return other

    def sample(self, which="", *, started=True, **options):
        file = tomllib.loads(insides.samples(self.game, self.language)[which])
        file["options"] = file.get("options", {}) | options
        file["steps"] = [step for step in file["steps"] if started or step["do"] != "start"]
        if not self.mapped and file.pop("map", None):
            for entrant in file["combatants"]:
                entrant.pop("at", None)
        # A file with a salt is a recording, whose title is one of its steps.
        file["steps"].insert(0, {"do": "battlefield", "with": {key: file[key] for key in ("title", "description")}})
        return Stage(self, file)

    def cast(self, heroes, foes, **options):
        """A fight that is being set up, from the two sides' stat blocks."""
        sides = [{"sheet": heroes, "side": "heroes", "player": True}, {"sheet": foes, "side": "foes"}]
        file = {"game": self.game, "options": options, "combatants": sides}
        if self.mapped:
            placed = [
                side | {"sheet": sheet, "at": at}
                for side in sides
                for sheet, at in zip(re.split(r"\n\s*\n(?=Name:)", side["sheet"]), PLACES[side["side"]], strict=False)
            ]
            file |= {"map": ARENA, "combatants": [*placed, LURKER]}
        return Stage(self, file)


class Stage:
    """A seat is "gm", a player character's name, or None for the TV."""

    def __init__(self, theatre, file):
        self.app, self.die, self.language = theatre.app, theatre.die, theatre.language
        self.api = Api(self._client(), tomli_w.dumps(file | {"salt": "salt"}))
        self.code, self._browsers = self.api.code, {}
        self.real_dice = file.get("options", {}).get("real_dice", True)
        self.players = [seat for seat in self.api.tokens if seat != GM]

    def _client(self):
        client = self.app.test_client()
        client.environ_base["HTTP_ACCEPT_LANGUAGE"] = self.language
        return client

    def browser(self, seat):
        if seat not in self._browsers:
            self._browsers[seat] = self._client()
            if seat:
                self._browsers[seat].get(self.api.link(seat))
        return self._browsers[seat]

    def address(self, seat):
        return f"/t/{self.code}" + {GM: "/gm", None: "/tv"}.get(seat, "")

    def page(self, seat):
        reply = self.browser(seat).get(self.address(seat))
        assert reply.status_code == 200, f"{seat}'s page gave {reply.status_code}"
        return parse(reply.text)

    def get(self, seat, address):
        return self.browser(seat).get(address, headers={"HX-Request": "true"})

    def post(self, seat, address, values):
        return self.browser(seat).post(address, data=values, headers={"HX-Request": "true"})

    def socket(self, seat, **more):
        role = {GM: "gm", None: "tv"}.get(seat, "player")
        auth = {"code": self.code, "role": role, "language": self.language, **more}
        sockets = self.app.extensions["socketio"]
        return sockets.test_client(self.app, auth=auth, flask_test_client=self.browser(seat))

    def card(self, name):
        """The GM's cards, with that combatant selected."""
        socket = self.socket(GM, chosen=self.id_of(name))
        parts = socket.get_received()[0]["args"][0]["parts"]
        socket.disconnect()
        return parse("".join(parts.values()))

    def id_of(self, name):
        return insides.Fork.of(self.app, self.code).id_of(name)

    def view(self, seat=GM):
        return self.api.view(seat)

    @property
    def waiting(self):
        return insides.is_waiting(self.app, self.code)

    @property
    def mapped(self):
        return insides.Fork.of(self.app, self.code).mapped

    def begin(self, action, actor=None, /, *, dice=None, **fields):
        """The GM's command, overruling what may be overruled. `dice` is "high" or "low"."""
        if "distance" in fields and self.mapped:
            x, y = self.api[actor]["at"]
            self.do("put", target=fields["target"], at=[x + fields.pop("distance") + 1, y - 1])
        with self.die.falling(dice):
            reply = self.api.send(action, actor, fields=fields, overrule=True)
        assert reply.status_code == 200, f"{action} {actor or ''} {fields}: {json.loads(reply.text)['error']}"
        return self

    def do(self, action, actor=None, /, *, dice=None, **fields):
        return self.begin(action, actor, dice=dice, **fields).settle(dice)

    def settle(self, dice=None):
        """Gives every question its first answer."""
        while self.waiting:
            asked = self.view()["questions"][0]
            first = [choice["value"] for choice in asked["choices"][:1]]
            choices = {asked["who"] or "GM": {asked["purpose"]: first}} if first else {}
            with self.die.falling(dice):
                self.api.do("answer", question_id=asked["question_id"], choices=choices)
        return self

    def start(self, **fields):
        """Where there is initiative, it is in the order in which they were given."""
        for place, combatant in enumerate(self.view()["combatants"]):
            self.api.send("adjust", fields={"target": combatant["id"], "initiative": 90 - place})
        return self.do("start", **fields)

    def until_turn_of(self, name):
        for _ in range(30):
            if self.view()["turn"] == name:
                return self
            self.do("end-turn")
        raise AssertionError(f"{name}'s turn never came")

    def next_round(self):
        return self.do("end-round")

    @contextmanager
    def and_back(self, by="undo"):
        """Whatever is done meanwhile is taken back."""
        before = insides.last_step(self.app, self.code)
        yield
        while insides.last_step(self.app, self.code) != before:
            # The page's route, since the API's reply would draw the whole fight.
            reply = self.post(GM, f"{self.address(GM)}/do", {"do": by, "id": uuid4().hex})
            assert reply.status_code < 300, reply.text
