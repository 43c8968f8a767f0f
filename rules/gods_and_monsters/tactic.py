"""The tactic of a forecast, and of autoplay."""

from collections.abc import Iterator

from rules.core import TARGETING, Move, choose_target, msg, positions
from rules.gods_and_monsters.attacks import legality, loading
from rules.gods_and_monsters.model.character import Character, Combat
from rules.gods_and_monsters.movement import moving

ASSUMPTIONS = (
    TARGETING,
    msg("They attack with what is in hand, move up when out of reach, and load when they must."),
    msg("Whoever has a missile draws it against a distant foe, and takes up another weapon once a foe is upon them."),
    msg("Nobody casts a spell, bids mojo, uses the combat pool or flees."),
)


def moves(fight: Combat, actor: Character) -> Iterator[Move]:
    weapons, pressed = actor.weapons, moving.close_opponents(fight, actor)
    if not (
        target := choose_target(
            fight, actor, lambda foe: legality.can_be_attacked(foe) and (not pressed or foe in pressed)
        )
    ):
        return
    own = list(weapons)[: len(actor.sheet.weapons)]

    def preference(name: str) -> tuple[bool, bool, bool]:
        return name not in own, bool(pressed) and weapons[name].use == "fired", name != actor.in_hand

    gap, ordered = positions.distance(fight, actor, target) or 0, sorted(weapons, key=preference)
    far = moving.out_of_reach(fight, actor, target, gap)
    advance = [Move("move", {"target": target.id})] if gap and moving.feet_left(fight, actor) else []
    for name in ordered:
        weapon = weapons[name]
        if weapon.use == "thrown" and gap > weapon.range:
            yield from advance
        if far and weapon.use in ("fired", "thrown") and name != actor.in_hand:
            yield Move("draw", {"weapon": name})
        yield Move("attack", {"target": target.id, "weapon": name})
        if weapon.use == "fired" and loading.not_ready(fight, actor, name):
            yield Move("load", {"weapon": name})
    yield from advance
