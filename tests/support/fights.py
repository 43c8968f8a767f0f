"""Builders that let a test read like the rule it proves."""

import pytest

from rules.core.basics.errors import FrayError
from rules.core.basics.messages import Voice, english
from rules.core.game.scene import Source
from rules.core.model.commands import Command
from rules.core.model.fight import GM, PUBLIC, Seat
from rules.core.model.fightfile import Entrant, FightFile
from rules.core.session.journal import set_up
from rules.core.views.api import view_json
from rules.core.views.fight_view import view
from rules.core.views.offers import form, offers
from rules.games import GAMES


def block(name, abilities="", **lines):
    lines = {"name": name, "abilities": abilities, **lines}
    return "\n".join(f"{key.replace('_', ' ')}: {value}" for key, value in lines.items() if value != "")


def hero(name, abilities="", *, hidden=False, **lines):
    return Entrant(block(name, abilities, **lines), "heroes", player=True, hidden=hidden)


def foe(name, abilities="", *, hidden=False, count=1, **lines):
    return Entrant(block(name, abilities, **lines), "foes", hidden=hidden, count=count)


class Fight:
    """A fight in which every die must be given, unless `die` is set.

    Questions take their defaults, or in a `live` fight stay open.
    """

    def __init__(self, *entrants, game="sifrp", live=False, die=None, map=None, **options):
        self.journal = set_up(FightFile(game, options=options, combatants=list(entrants), map=map), GAMES[game], "salt")
        self.live, self.die = live, die

    @property
    def table(self):
        return self.journal.table

    def do(self, action, actor=None, /, *, by=GM, rolls=None, choices=None, dice=None, extra=None, **fields):
        """`dice` is short for the actor's faces for the roll named after the action."""
        rolls = {actor: {action: dice}} | (rolls or {}) if dice is not None else rolls
        command = Command(
            do=action, actor=actor, fields=fields, rolls=rolls or {}, choices=choices or {}, **extra or {}
        )
        self.journal.play(command, Source(self.die, scripted=not self.live), by)
        return self

    def begin(self):
        """Starts with everyone in the order in which they were given."""
        for place, combatant in enumerate(list(self.table.fight.combatants)):
            self.do("adjust", target=combatant.id, initiative=500 - place)
        return self.do("start")

    def refuses(self, words, action, actor=None, /, *, error=FrayError, **how):
        before = self.table
        with pytest.raises(error, match=words):
            self.do(action, actor, **how)
        assert self.table is before

    def seat(self, *names):
        return Seat(characters=frozenset(self[name]["id"] for name in names))

    def json(self, seat=GM):
        return view_json(self.table, seat, Voice(), self.journal.log if not self.table.state.play.open else None)

    def __getitem__(self, name):
        return next(combatant for combatant in self.json()["combatants"] if combatant["name"] == name)

    def names(self, seat=GM):
        return [row.name for row in view(self.table, seat).rows]

    @property
    def turn(self):
        return self.json()["turn"]

    @property
    def round(self):
        return self.json()["round"]

    @property
    def public(self):
        return self.json(PUBLIC)

    def log(self, seat=GM):
        lines = (" | ".join([event["text"], *event["sums"], event["verdict"]]) for event in self.json(seat)["log"])
        return "\n".join(lines)

    def last_roll(self):
        return next(event for event in reversed(self.json()["log"]) if event["total"] is not None)

    def preview(self, action, actor, *, by=GM, **fields):
        return form(self.table, by, action, actor, fields).preview

    def pool(self, action, actor, **fields):
        """Dice thrown and dice kept."""
        dice = self.preview(action, actor, **fields).dice
        return dice and (dice.count, dice.keep)

    def offered(self, actor):
        return {offer.name for offer in offers(self.table, GM, actor)}

    def allowed(self, actor):
        return {offer.name for offer in offers(self.table, GM, actor) if not offer.refusal}

    def choices(self):
        return [(choice.value, english(choice.outcome)) for choice in view(self.table, GM).questions[0].choices]
