"""Effects are data with an end, and the core expires them."""

from msgspec.structs import replace

from rules.core.basics import limits
from rules.core.basics.errors import TooLarge
from rules.core.basics.messages import msg
from rules.core.basics.text import same_name
from rules.core.game.scene import Scene
from rules.core.model.fight import C, Combatant, Effect, Fight, Moment
from rules.core.rolls.tally import Tally


def add(bearer: Combatant, effect: Effect) -> None:
    """It replaces an earlier one of its kind, or for one of the GM's own, of its name."""
    bearer.effects = [other for other in bearer.effects if _identity(other) != _identity(effect)]
    if effect.kind == "custom" and sum(other.kind == "custom" for other in bearer.effects) >= limits.EFFECTS:
        raise TooLarge(msg("{who} already has the limit of {limit} effects.", who=bearer.who, limit=limits.EFFECTS))
    bearer.effects.append(effect)


def _identity(effect: Effect) -> tuple[str, str]:
    return effect.kind, same_name(str(effect.label)) if effect.kind == "custom" else ""


def find(bearer: Combatant, kind: str) -> Effect | None:
    for effect in bearer.effects:
        if effect.kind == kind:
            return effect
    return None


def remove(bearer: Combatant, kind: str) -> None:
    bearer.effects = [effect for effect in bearer.effects if effect.kind != kind]


def on_turn(fight: Fight[C], effect: Effect, moment: Moment, whose: Combatant) -> Effect:
    """Makes the effect end at that moment of their next turn. A turn under way does not count."""
    effect.moment, effect.whose = moment, whose.id
    effect.count += moment == "turn-end" and fight.turn.who == whose.id
    return effect


def for_this_turn(fight: Fight[C], effect: Effect) -> Effect:
    """Where nobody has a turn of their own, it ends with the round."""
    effect.moment, effect.whose = ("turn-end", fight.turn.who) if fight.turn.who else ("round-end", None)
    effect.count = 1
    return effect


def for_rounds(fight: Fight[C], effect: Effect) -> Effect:
    """A round's length is measured from the present turn, where the game has turns."""
    effect.moment, effect.whose = ("turn-start", fight.turn.who) if fight.turn.who else ("round-end", None)
    return effect


def add_modifiers(tally: Tally, bearer: Combatant, name: str, unit: str = "") -> Tally:
    """Adds a term for each of the bearer's effects that changes the value of that name."""
    for effect in bearer.effects:
        if name in effect.modifiers:
            tally.add(effect.label, effect.modifiers[name], unit)
    return tally


def tick(scene: Scene[C], moment: Moment, whose: str | None = None) -> list[tuple[str, Effect]]:
    """Returns the effects that it counted down, as they were, each with its bearer's id."""
    counted = []
    for bearer in scene.fight.combatants:
        for effect in list(bearer.effects):
            if effect.moment == moment and effect.whose == whose:
                counted.append((bearer.id, replace(effect)))
                effect.count -= 1
                if effect.count <= 0:
                    bearer.effects.remove(effect)
                    if effect.kind == "custom" and not bearer.left:
                        scene.tell(msg("{effect} ends for {who}.", effect=effect.label, who=bearer.who))
    return counted


def untick(fight: Fight[C], moment: Moment, whose: str, counted: list[tuple[str, Effect]]) -> None:
    """For a moment that will come again. What has been added since is not cut short, and what was lifted stays so."""
    for bearer in fight.combatants:
        for effect in bearer.effects:
            effect.count += effect.moment == moment and effect.whose == whose
        bearer.effects += [effect for bearer_id, effect in counted if bearer_id == bearer.id and effect.count == 1]
