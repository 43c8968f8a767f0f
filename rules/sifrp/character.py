"""A character's sheet, and what changes about them in a fight."""

from functools import lru_cache
from typing import TypeAlias

from msgspec import Struct

from rules.core.actions import Use
from rules.core.fight import Fight
from rules.core.scene import Scene
from rules.core.turns import TurnTaker
from rules.sifrp.abilities import ORDINARY_RANK
from rules.sifrp.armor import ARMOR, Armor
from rules.sifrp.weapons import FIST, Weapon, read_weapon


class Sheet(Struct, frozen=True, kw_only=True, omit_defaults=True):
    ranks: dict[str, int] = {}
    specialties: dict[str, dict[str, int]] = {}
    armor: str = "Clothing"
    weapons: tuple[str, ...] = ()  # as written
    tier: str = ""
    destiny: int = 0
    typed: dict[str, int] = {}  # derived values that the sheet gives outright
    notes: dict[str, str] = {}


class Character(TurnTaker, kw_only=True, omit_defaults=True):
    sheet: Sheet
    damage: int = 0
    injuries: int = 0
    wounds: int = 0
    fatigue: int = 0
    corrections: dict[str, int] = {}  # how far the GM has moved each derived value
    main_hand: str = ""
    off_hand: str = ""
    both_hands: bool = False
    mounted: bool = False
    lesser_actions: int = 2
    attacked: bool = False
    dropped: list[str] = []
    surprises: list[str] = []
    fate: str = ""
    victor: str | None = None

    def rank(self, ability: str) -> int:
        return self.sheet.ranks.get(ability, ORDINARY_RANK)

    def bonus_dice(self, ability: str, specialty: str) -> int:
        return self.sheet.specialties.get(ability, {}).get(specialty, 0)

    @property
    def armor(self) -> Armor:
        return ARMOR[self.sheet.armor]

    @property
    def weapons(self) -> dict[str, Weapon]:
        return _by_name(self.sheet.weapons)

    @property
    def held(self) -> dict[str, Weapon]:
        weapons = self.weapons
        return {name: weapons[name] for name in (self.main_hand, self.off_hand) if name in weapons}

    @property
    def tier(self) -> str:
        return self.sheet.tier or ("primary" if self.player else "tertiary")


@lru_cache(maxsize=1024)
def _by_name(written: tuple[str, ...]) -> dict[str, Weapon]:
    """Everyone has fists. A second weapon of a kind is "Dagger 2"."""
    weapons: dict[str, Weapon] = {}
    for weapon in map(read_weapon, written):
        twins = sum(other.name == weapon.name for other in weapons.values())
        weapons[f"{weapon.name.en} {twins + 1}" if twins else weapon.name.en] = weapon
    weapons.setdefault("Fist", FIST)
    return weapons


Combat: TypeAlias = Fight[Character]
CombatUse: TypeAlias = Use[Character]
CombatScene: TypeAlias = Scene[Character]
