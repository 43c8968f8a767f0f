"""Surprise, and shaking it off."""

from functools import partial

from rules.core.fields import Field, Option
from rules.core.messages import msg
from rules.gods_and_monsters import scores
from rules.gods_and_monsters.character import Character, CombatScene, CombatUse
from rules.gods_and_monsters.rolls import check, target_number


def start_fields(use: CombatUse) -> list[Field]:
    sides = [Option(side, side) for side in dict.fromkeys(combatant.side for combatant in use.seen())]
    return [
        Field("surprise", msg("Which side rolls for surprise"), "choice", "", [Option("", msg("Neither")), *sides]),
        Field("forewarned", msg("They knew that the attackers were there"), "flag", False),
    ]


def roll_surprise(scene: CombatScene) -> None:
    unready = [other for other in scene.fight.combatants if other.standing and other.side == scene.text("surprise")]
    scene.together(partial(_notice, scene, character) for character in unready if not character.in_group)


def _notice(scene: CombatScene, character: Character) -> None:
    needed = target_number(character, "perception")
    needed.add(msg("forewarned"), 4 * scene.flag("forewarned")).add(msg("asleep"), -6 * character.asleep)
    if check(scene, character, "surprise", msg("Surprise"), needed, (msg("Surprised"), msg("Ready"))):
        character.asleep = False
    else:
        startle(character)


def startle(character: Character) -> None:
    character.surprised = character.now.stunned = True
    character.rounds_away = 0


def shake_off(scene: CombatScene, character: Character) -> None:
    """At the end of a round, so that success frees them for the whole of the next."""
    character.asleep = False
    character.rounds_away = character.rounds_away + 1 if character.now.away else 0
    if character.rounds_away >= 2:
        character.surprised = False
        scene.tell(msg("After two rounds out of the fight, {who} is no longer surprised.", who=character.who))
        return
    needed = target_number(character, "willpower", "fortitude", despite_surprise=True)
    needed.add(scores.POOL, character.now.pool.get("shake_off", 0))
    verdicts = (msg("Still surprised"), msg("No longer surprised"))
    character.surprised = not check(scene, character, "shake-off", msg("Shaking off surprise"), needed, verdicts)
