"""Battlefield qualities, as they bear on one character."""

from collections.abc import Iterable

from rules.core.fight import Feature
from rules.core.messages import Value, msg
from rules.core.tally import Term
from rules.sifrp import conditions, traits
from rules.sifrp.character import Character, Combat

SHADOWY, DARKNESS = 1, 2
VISIBILITY = {"lit": msg("Lit"), "shadowy": msg("Shadowy"), "darkness": msg("Darkness")}
COVER = ("obstacle", "bystanders")
AREAS = ("visibility", "treacherous", "vehicle", "other")
"""What one can move about in. Moving leaves every other kind behind."""
UNITS = {"test_dice": "D", "bonus_dice": "B", "modifier": ""}

_GLOOM = [*VISIBILITY.values()]
_DICE_A_LEVEL = {"Agility": 1, "Athletics": 1, "Awareness": 1, "Fighting": 1, "Thievery": 1, "Marksmanship": 2}


def of_kind(fight: Combat, *kinds: str) -> list[Feature]:
    return [feature for feature in fight.features if feature.kind in kinds]


def find(fight: Combat, feature_id: str) -> Feature | None:
    return next((feature for feature in fight.features if feature.id == feature_id), None)


def remove(fight: Combat, feature: Feature) -> None:
    fight.features.remove(feature)
    for character in fight.combatants:
        character.within = [other for other in character.within if other != feature.id]


def areas_of(fight: Combat, character: Character) -> list[str]:
    return [feature.id for feature in of_kind(fight, *AREAS) if feature.id in character.within]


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
        terms.append(Term(_GLOOM[min(level, DARKNESS)], -level * _DICE_A_LEVEL.get(ability, 0), "D"))
    for feature in around(fight, character, "other"):
        if feature.subject in ("", ability):
            terms += [Term(feature.label, feature.numbers.get(name, 0), unit) for name, unit in UNITS.items()]
    return terms


def treacherous(fight: Combat, character: Character, entering: Iterable[str] = ()) -> int:
    """The extra yards of Movement that each yard costs."""
    if conditions.has(character, "sure footing"):
        return 0
    ground = around(fight, character, "treacherous", "vehicle", entering=entering)
    return sum(feature.numbers.get("cost", 1) for feature in ground) + (gloom(fight, character, entering) >= DARKNESS)


def cover(fight: Combat, character: Character) -> list[tuple[Value, int]]:
    if not around(fight, character, *COVER):
        return []
    more = [kind for kind in ("crouching", "better cover") if conditions.has(character, kind)]
    return [(msg("cover"), 5), *((conditions.CONDITIONS[kind].label, 5) for kind in more)]


def bystanders(fight: Combat, character: Character) -> Feature | None:
    return next(iter(around(fight, character, "bystanders")), None)


def stands_above(fight: Combat, character: Character, other: Character) -> bool:
    return bool(around(fight, character, "high")) and not around(fight, other, "high")
