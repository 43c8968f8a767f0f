"""The tactic of a forecast, and of autoplay."""

from collections.abc import Iterator

from rules.core.messages import msg
from rules.core.tactics import TARGETING, Move, choose_target
from rules.gods_and_monsters import ranged
from rules.gods_and_monsters.attacks import can_be_attacked
from rules.gods_and_monsters.character import Character, Combat

ASSUMPTIONS = (
    TARGETING,
    msg("They attack with what is in hand, move up when out of reach, and load when they must."),
    msg("Archers take up another weapon once a foe is upon them."),
    msg("Nobody casts a spell, bids mojo, uses the combat pool or flees."),
)


def moves(fight: Combat, actor: Character) -> Iterator[Move]:
    if not (target := choose_target(fight, actor, can_be_attacked)):
        return
    weapons, pressed = actor.weapons, bool(ranged.close_opponents(fight, actor))
    own = list(weapons)[: len(actor.sheet.weapons)]

    def preference(name: str) -> tuple[bool, bool, bool]:
        return name not in own, pressed and weapons[name].use == "fired", name != actor.in_hand

    for name in sorted(weapons, key=preference):
        yield Move("attack", {"target": target.id, "weapon": name})
        if weapons[name].use == "fired" and ranged.not_ready(fight, actor, name):
            yield Move("load", {"weapon": name})
    yield Move("move", {"target": target.id})
