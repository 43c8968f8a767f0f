"""The free attack on someone who breaks off from a melee."""

from collections.abc import Sequence

from rules.core import Msg, Route, joined, msg, positions
from rules.termite.attacks import legality, lining_up, striking
from rules.termite.equipment import gear
from rules.termite.model import profiles
from rules.termite.model.character import Character, Combat, CombatScene
from rules.termite.movement import reach


def pursuers(fight: Combat, leaver: Character) -> list[Character]:
    """Enemies within reach who are not busy with someone else. Words reach everyone."""

    def busy(foe: Character) -> bool:
        other = fight.get(foe.last_target)
        if other is None or other is leaver or not other.standing or other.hidden:
            return False
        return not profiles.mapped(fight) or reach.within(fight, foe, other, reach.needed(fight, gear.held(fight, foe)))

    return [foe for foe in (reach.foes if profiles.of(fight).social else reach.foes_on)(fight, leaver) if not busy(foe)]


def left_behind(fight: Combat, mover: Character, paths: Sequence[Route]) -> list[Character]:
    """The pursuers whose reach these paths leave, one path after another."""
    foes: list[Character] = []
    for path in () if mover.hidden else paths:
        before, fight = pursuers(fight, mover), positions.supposing(fight, mover, path)
        foes += [it for it in before if not reach.threatens(fight, it, mover)]
    return foes


def warning(fight: Combat, leaver: Character, foes: list[Character]) -> Msg | None:
    able = [it.who for it in foes if not legality.other_problem(fight, lining_up.plain_blow(fight, it, leaver))]
    return msg("That gives a parting blow to {who}.", who=joined(able)) if able else None


def strike(scene: CombatScene, leaver: Character, foes: list[Character]) -> None:
    exposed = (1 if leaver.has("Fighting Retreat") else 2) if leaver.withdrawing else 4
    for foe in foes:
        blow = lining_up.plain_blow(scene.fight, foe, leaver)._replace(exposed=exposed)
        if leaver.standing and not legality.problem(scene.fight, blow):
            striking.strike(scene, blow)
