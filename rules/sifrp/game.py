"""SIFRP as the core sees it."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from rules.core.actions import CHANGES, effect_modifier
from rules.core.common.fights import begin_first_round
from rules.core.fields import Arg, Field
from rules.core.game import Detail, Figure, Status
from rules.core.messages import Value, msg
from rules.core.statblocks import Line
from rules.core.turns import TURN_ACTIONS, TurnGame
from rules.sifrp import (
    attacks,
    corrections,
    defeat,
    derived,
    detection,
    display,
    form,
    hands,
    initiative,
    injuries,
    other_actions,
    statblock,
    turn,
)
from rules.sifrp.character import Character, Combat, CombatScene, CombatUse
from rules.sifrp.pools import GM_MODIFIERS


class Sifrp(TurnGame[Character]):
    id = "sifrp"
    name = msg("A Song of Ice and Fire Roleplaying")
    combatant = Character
    version = 1
    gauge_heading = msg("Health · Def")
    sheet_example = msg(
        "Name: Guard\nAbilities: Athletics 4, Endurance 3, Fighting 4 (Pole-Arms 1B)\nArmor: Mail\nWeapons: Halberd"
    )
    own_actions = (
        *attacks.ACTIONS,
        *other_actions.ACTIONS,
        *turn.ACTIONS,
        *defeat.ACTIONS,
        *injuries.ACTIONS,
        *initiative.ACTIONS,
        *TURN_ACTIONS,
    )
    own_options = (
        Field("group_initiative", msg("Foes added together share one initiative roll"), "flag", True),
        Field("keep_one_die", msg("Penalty dice always leave one die"), "flag", False),
        Field("free_draw", msg("Drawing a weapon is free"), "flag", False),
        Field("armor_lowers_defense", msg("The armor penalty lowers Defense"), "flag", True),
        Field("sprint_bulk_once", msg("Bulk counts only once against Sprint"), "flag", False),
    )
    effect_modifiers = (
        *(replace(field, section=CHANGES) for field in GM_MODIFIERS),
        effect_modifier("defense", msg("Defense")),
        effect_modifier("armor_rating", msg("Armor")),
        effect_modifier("damage", msg("Base damage")),
        effect_modifier("movement", msg("Movement")),
    )

    def read_sheet(self, lines: list[Line]) -> Character:
        return statblock.read_character(lines)

    def sheet_fields(self, combatant: Character | None) -> list[Field]:
        return form.sheet_fields(combatant)

    def write_sheet(self, values: Mapping[str, Arg]) -> str:
        return form.write_sheet(values)

    def replace_sheet(self, scene: CombatScene, combatant: Character, edited: Character) -> None:
        before, combatant.sheet = combatant.sheet, edited.sheet
        if before.weapons != edited.sheet.weapons:
            hands.take_up_arms(combatant)
        if before.notes.get("mount") != edited.sheet.notes.get("mount"):
            combatant.mounted = edited.mounted
        defeat.fit_to_sheet(scene, combatant)

    def status(self, fight: Combat, combatant: Character) -> Status:
        return display.status(fight, combatant)

    def figures(self, fight: Combat, combatant: Character) -> list[Figure]:
        return display.figures(fight, combatant)

    def details(self, fight: Combat, combatant: Character) -> list[Detail]:
        return display.details(fight, combatant)

    def values(self, fight: Combat, combatant: Character) -> dict[str, Any]:
        more = {"max_health": derived.full_health(combatant).total, "fate": combatant.fate}
        return super().values(fight, combatant) | more

    def budget(self, fight: Combat, combatant: Character) -> Value:
        return turn.budget(combatant)

    def adjustable(self, fight: Combat, combatant: Character) -> list[Field]:
        return corrections.adjustable(fight, combatant)

    def set_values(self, fight: Combat, combatant: Character, values: Mapping[str, Arg]) -> None:
        corrections.set_values(fight, combatant, values)

    def start_fields(self, use: CombatUse) -> list[Field]:
        return [detection.hiding_field(use)]

    def start(self, scene: CombatScene) -> None:
        detection.detect(scene)
        initiative.set_order(scene)
        begin_first_round(scene)

    def settle(self, scene: CombatScene) -> None:
        super().settle(scene)
        if initiative.awaited(scene.fight):
            scene.follow_with("initiative")

    def begin_turn(self, scene: CombatScene, combatant: Character) -> None:
        turn.begin(combatant)

    def spent(self, combatant: Character) -> bool:
        return not combatant.lesser_actions

    def finish(self, scene: CombatScene) -> None:
        for character in scene.fight.combatants:
            character.delaying = False
            turn.begin(character)
            if character.fate != defeat.DEATH:
                character.damage = 0
        scene.tell(msg("Damage clears. Injuries and wounds stay."))

    def recover(self, combatant: Character) -> None:
        super().recover(combatant)
        hands.take_up_arms(combatant)
        combatant.surprises = []
        if combatant.fate != defeat.DEATH:
            defeat.rise(combatant)
            combatant.damage = 0
