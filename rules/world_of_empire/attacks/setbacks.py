"""What a maneuver or a fumble does to someone's next round."""

from rules.core import Effect, msg
from rules.world_of_empire.model.character import Character, CombatScene

_LABELS = {
    "bound": msg("bound"),
    "faked": msg("faked"),
    "off balance": msg("off balance"),
    "wide open": msg("wide open"),
    "grip slips": msg("grip slipping"),
}


def next_round(
    scene: CombatScene, character: Character, kind: str, *, by: Character | None = None, **modifiers: int
) -> None:
    """Being bound twice is no worse than once."""
    subject = by.id if by else ""
    character.next_round = [
        effect for effect in character.next_round if (effect.kind, effect.subject) != (kind, subject)
    ]
    effect = Effect(
        id=scene.new_id(), label=_LABELS[kind], kind=kind, modifiers=modifiers, moment="round-end", subject=subject
    )
    character.next_round.append(effect)


def bind(scene: CombatScene, character: Character) -> None:
    next_round(scene, character, "bound", attack=-5, defense=-5)
    character.front = ""
    scene.tell(msg("{who} is bound for the next round.", who=character.who))


def fake(scene: CombatScene, character: Character, by: Character) -> None:
    next_round(scene, character, "faked", by=by)
    character.front = ""
    scene.tell(msg("{who} is faked, and cannot act against {target} next round.", who=character.who, target=by.who))


def faked_by(character: Character, other_id: str) -> bool:
    return any(effect.kind == "faked" and effect.subject == other_id for effect in character.effects)
