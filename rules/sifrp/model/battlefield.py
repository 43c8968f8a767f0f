"""Battlefield qualities, as they bear on one character."""

from collections.abc import Iterable

from rules.core import Feature, Option, Value, msg
from rules.core.rolls.tally import Term
from rules.sifrp.model import conditions, traits
from rules.sifrp.model.character import Character, Combat, CombatUse

SHADOWY, DARKNESS = 1, 2
VISIBILITY = {"lit": msg("Lit"), "shadowy": msg("Shadowy"), "darkness": msg("Darkness")}
COVER = ("obstacle", "bystanders")
AREAS = ("visibility", "treacherous", "vehicle", "other")
"""What one can move about in. Moving leaves every other kind behind."""
UNITS = {"test_dice": "D", "bonus_dice": "B", "modifier": ""}

_UNEXPLAINED = msg("circumstances")
_GLOOM = [*VISIBILITY.values()]
_DICE_A_LEVEL = {"Agility": 1, "Athletics": 1, "Awareness": 1, "Fighting": 1, "Thievery": 1, "Marksmanship": 2}


def of_kind(fight: Combat, *kinds: str) -> list[Feature]:
    return [feature for feature in fight.features if feature.kind in kinds]


def known(use: CombatUse, *kinds: str) -> list[Feature]:
    """Those that the seat may choose among."""
    return [it for it in use.fight.features if (not kinds or it.kind in kinds) and (use.seat.gm or not it.hidden)]


def readers(feature: Feature) -> list[Character] | None:
    """For a log line that names it."""
    return [] if feature.hidden else None


def label_of(feature: Feature) -> Value:
    return msg("something") if feature.hidden else feature.label


def _explained(label: Value, causes: Iterable[Feature]) -> Value:
    """A hidden quality has its effect, under a label that tells nothing."""
    return _UNEXPLAINED if any(feature.hidden for feature in causes) else label


def find(fight: Combat, feature_id: str) -> Feature | None:
    return next((feature for feature in fight.features if feature.id == feature_id), None)


def remove(fight: Combat, feature: Feature) -> None:
    fight.features.remove(feature)
    for character in fight.combatants:
        character.within = [other for other in character.within if other != feature.id]


def areas_of(fight: Combat, character: Character) -> list[str]:
    return [feature.id for feature in of_kind(fight, *AREAS) if feature.id in character.within]


def areas_beside(fight: Combat, comer: Character, other: Character) -> list[str]:
    """Where someone ends who runs up to the other. Only the GM puts anyone in a hidden area."""
    there = (feature for feature in of_kind(fight, *AREAS) if feature.id in other.within)
    return [feature.id for feature in there if not feature.hidden or feature.id in comer.within]


def around(fight: Combat, character: Character, *kinds: str, entering: Iterable[str] = ()) -> list[Feature]:
    """One that Destiny has turned on the character comes once more."""
    if not fight.features:
        return []
    features, within = of_kind(fight, *kinds), [*character.within, *entering]
    ignored, worsened = (conditions.subjects(character, kind) for kind in ("ignoring quality", "beset"))
    present = [feature for feature in features if feature.broad or feature.id in within]
    present += [feature for feature in features if feature.id in worsened]
    return [feature for feature in present if feature.id not in ignored]


def gloom(fight: Combat, character: Character, entering: Iterable[str] = ()) -> int:
    """0 is lit. Destiny can make it worse than darkness."""
    sources = around(fight, character, "visibility", entering=entering)
    level = max((feature.numbers["gloom"] for feature in sources), default=0)
    level += len(sources) - len({feature.id for feature in sources})
    if conditions.has(character, "dazzled"):
        level = max(level, DARKNESS)
    if level and (conditions.has(character, "clear sight") or level <= traits.total(character, "night sight")):
        return 0
    return level


def test_terms(fight: Combat, character: Character, ability: str) -> list[Term]:
    terms = []
    if level := gloom(fight, character):
        terms.append(
            Term(
                _explained(_GLOOM[min(level, DARKNESS)], around(fight, character, "visibility")),
                -level * _DICE_A_LEVEL.get(ability, 0),
                "D",
            )
        )
    for feature in around(fight, character, "other"):
        if feature.subject in ("", ability):
            terms += [
                Term(_explained(feature.label, [feature]), feature.numbers.get(name, 0), unit)
                for name, unit in UNITS.items()
            ]
    return terms


def treacherous(fight: Combat, character: Character, entering: Iterable[str] = ()) -> int:
    """The extra yards of Movement that each yard costs."""
    if conditions.has(character, "sure footing"):
        return 0
    ground = around(fight, character, "treacherous", "vehicle", entering=entering)
    return sum(feature.numbers.get("cost", 1) for feature in ground) + (gloom(fight, character, entering) >= DARKNESS)


def cover(fight: Combat, character: Character) -> list[tuple[Value, int]]:
    if not (shelters := around(fight, character, *COVER)):
        return []
    more = [kind for kind in ("crouching", "better cover") if conditions.has(character, kind)]
    label = _UNEXPLAINED if all(feature.hidden for feature in shelters) else msg("cover")
    return [(label, 5), *((conditions.CONDITIONS[kind].label, 5) for kind in more)]


def known_cover(use: CombatUse) -> bool:
    return any(feature in known(use) for feature in around(use.fight, use.actor, *COVER))


def bystanders(fight: Combat, character: Character) -> Feature | None:
    return next(iter(around(fight, character, "bystanders")), None)


def height_over(fight: Combat, character: Character, other: Character) -> Value:
    """What to call the advantage, if there is one."""
    heights = around(fight, character, "high")
    return _explained(msg("higher ground"), heights) if heights and not around(fight, other, "high") else ""


def places(features: Iterable[Feature]) -> list[Option]:
    return [Option(it.id, it.label, (it.label,) if isinstance(it.label, str) else (it.kind,)) for it in features]
