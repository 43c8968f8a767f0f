"""The tactic of a forecast, and of autoplay."""

from collections.abc import Iterator

from rules.core import TARGETING, Arg, Move, choose_target, msg, positions
from rules.sifrp.model import conditions, hands, steeds
from rules.sifrp.model.character import Character, Combat
from rules.sifrp.space import reach

ASSUMPTIONS = (
    TARGETING,
    msg("They make standard attacks, and charge or sprint when known to be out of reach."),
    msg("Archers shoot and reload, and draw a blade once a foe is upon them."),
    msg("Whoever can takes the fewest injuries, or a wound, rather than fall."),
    msg("Nobody yields, flees or uses Destiny, and no victor kills the defeated."),
)


def _weapons(fight: Combat, actor: Character) -> Iterator[str]:
    """What is in hand comes first, unless it is a bow in a melee."""
    weapons, ready = actor.weapons, hands.ready_weapon(actor)
    pressed = bool(weapons[ready].range_step and positions.engaged_with(fight, actor))
    if not (pressed or ready == "Fist" or hands.is_shield(weapons[ready])):
        yield ready
    usable = [name for name, it in weapons.items() if not (it.stowed or hands.is_shield(it) or name == "Fist")]
    yield from sorted(usable, key=lambda name: pressed and bool(weapons[name].range_step))
    yield "Fist"


def moves(fight: Combat, actor: Character) -> Iterator[Move]:
    if actor.effects:
        if conditions.has(actor, "prone"):
            yield Move("stand-up")
        if any(conditions.has(actor, kind) for kind in ("pinned", "entangled", "trapped", steeds.ENTANGLED)):
            yield Move("get-free")
    if not actor.attacked and (target := choose_target(fight, actor)):
        for name in _weapons(fight, actor):
            weapon, apart = actor.weapons[name], positions.distance(fight, actor, target) or 0
            if name in actor.unloaded:
                yield Move("reload", {"weapon": name})
            blow: dict[str, Arg] = {"target": target.id, "weapon": name}
            if not weapon.range_step:
                yield Move("attack", blow, complete=True)
                if apart > reach.farthest(fight, weapon) and not hands.unusable(fight, actor, name):
                    yield Move("charge", blow, complete=True)
                    yield Move("sprint", {"target": target.id})
                    yield Move("move", {"target": target.id})
            elif actor.rank("Marksmanship") + reach.penalty(fight, weapon, apart).amount > 0:
                yield Move("attack", blow, complete=True)
            else:
                yield Move("move", {"target": target.id})
    for name in actor.unloaded:
        yield Move("reload", {"weapon": name})
