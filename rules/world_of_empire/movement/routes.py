"""The way that a declaration takes across a map. It is found when it is declared, and again when its count comes."""

from rules.core import positions
from rules.core.model import points
from rules.core.model.fight import Thing
from rules.core.space.routes import Route
from rules.world_of_empire.derived import scores
from rules.world_of_empire.equipment import gear
from rules.world_of_empire.model.character import Character, Combat, Declaration


def beside(fight: Combat, character: Character, other: Character) -> bool:
    return positions.distance(fight, character, other) == 0 and positions.in_line(fight, character, other)


def to_reach(fight: Combat, character: Character, declaration: Declaration, goal: Character | Thing) -> Route | None:
    """A charge goes straight."""
    if isinstance(goal, Character):
        if positions.distance(fight, character, goal) is None:
            return None
        if goal.id == character.id or beside(fight, character, goal):
            return Route()
    return positions.route(fight, character, goal, straight=declaration.runs)


def to_destination(fight: Combat, character: Character, declaration: Declaration) -> Route:
    """If the place has since been taken or cut off, as near to it as can be."""
    (end,), via = points.parse(declaration.at), points.parse(declaration.via)
    return positions.route(fight, character, end, via=via, partway=True) or Route()


def of_move(fight: Combat, character: Character, declaration: Declaration, most: int) -> Route:
    """As much of a Move, or of dodging away, as `most` yards pay for."""
    way: Route | None = None
    if declaration.at:
        way = to_destination(fight, character, declaration)
    elif declaration.choice == "flee":
        way = positions.route_to_edge(fight, character)
    elif declaration.choice == "away" or declaration.main != "move":
        way = positions.route_away(fight, character, most)
    elif (target := fight.get(declaration.target)) and not target.left:
        way = positions.route(fight, character, target, partway=True)
    return positions.cut(fight, character, way or Route(), most)


def foes_by_distance(fight: Combat, character: Character) -> list[Character]:
    foes = (it for it in fight.combatants if it.standing and not it.hidden and it.side != character.side)
    return sorted(foes, key=lambda foe: positions.distance(fight, character, foe) or 0)


def shooter_at(fight: Combat, character: Character) -> Character | None:
    """The nearest foe who holds a missile weapon and has a line to the character."""
    armed = (it for it in foes_by_distance(fight, character) if gear.stance(fight, it).weapon.missile)
    return next((it for it in armed if positions.in_line(fight, it, character)), None)


def to_cover(fight: Combat, character: Character) -> Route | None:
    """Within a run, against whoever can shoot at them or else the nearest foe. None if they have it already."""
    if not (positions.mapped(fight) and character.standing):
        return None
    foe = shooter_at(fight, character) or next(iter(foes_by_distance(fight, character)), None)
    way = positions.route_to_cover(fight, character, foe, 2 * scores.movement(fight, character).total) if foe else None
    return way if way and way.points else None
