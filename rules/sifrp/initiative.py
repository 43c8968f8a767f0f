"""Initiative: groups, ties, and those who join late."""

from functools import partial
from itertools import groupby

from rules.core.actions import Action
from rules.core.messages import Value, msg
from rules.sifrp.character import Character, Combat, CombatScene
from rules.sifrp.pools import Pool

Team = list[Character]
"""Like combatants who share one roll, made by the first of them."""

_MOST_RETESTS = 20  # two who have no die to keep would tie for ever


def _pool(scene: CombatScene, character: Character) -> Pool:
    return Pool(scene.fight, character, "Agility", "Quickness")


def _teams(scene: CombatScene, characters: list[Character]) -> list[Team]:
    teams: dict[object, Team] = {}
    for character in characters:
        pool = _pool(scene, character)
        likeness = (character.group, character.hidden, character.initiative, pool.dice, pool.total)
        alone = character.player or not scene.fight.options["group_initiative"]
        alone = alone or (likeness in teams and scene.has_faces(character, "initiative"))
        teams.setdefault(character.id if alone else likeness, []).append(character)
    return list(teams.values())


def _name(team: Team) -> Value:
    return team[0].who if len(team) == 1 else msg("{who} and {n} more", who=team[0].who, n=len(team) - 1)


def _test(scene: CombatScene, team: Team, *, tie: bool = False, unseen: bool = False) -> int:
    pool = _pool(scene, team[0])
    result = pool.roll(
        scene, "initiative", msg("Initiative: breaking a tie") if tie else msg("Initiative"), unseen=unseen
    )
    text = msg("{who}: tie-break", who=_name(team)) if tie else msg("{who}: initiative", who=_name(team))
    pool.tell(scene, text, result, kind="initiative", secret_to=[] if unseen else None)
    return result.total


def _roll(scene: CombatScene, teams: list[Team]) -> None:
    """A number that the GM has typed stands in for the roll."""
    rolling = [team for team in teams if team[0].initiative is None]
    for team, total in zip(rolling, scene.together(partial(_test, scene, team) for team in rolling), strict=True):
        for member in team:
            member.initiative = total


def _standing(team: Team) -> tuple[int, int]:
    return team[0].initiative or 0, team[0].bonus_dice("Agility", "Quickness")


def _break_tie(scene: CombatScene, tied: list[Team], retests: int = _MOST_RETESTS) -> list[Team]:
    if len(tied) == 1 or not retests:
        return tied
    # A tie that exists only because of someone hidden is settled out of sight.
    unseen = sum(not team[0].hidden for team in tied) < 2
    totals = scene.together(partial(_test, scene, team, tie=True, unseen=unseen) for team in tied)
    levels = [
        [team for team, total in zip(tied, totals, strict=True) if total == level]
        for level in sorted(set(totals), reverse=True)
    ]
    return _settle_ties(scene, levels, retests - 1)


def _settle_ties(scene: CombatScene, levels: list[list[Team]], retests: int = _MOST_RETESTS) -> list[Team]:
    settled = scene.together(partial(_break_tie, scene, level, retests) for level in levels)
    return [team for level in settled for team in level]


def set_order(scene: CombatScene) -> None:
    fight = scene.fight
    teams = _teams(scene, [character for character in fight.combatants if character.standing])
    _roll(scene, teams)
    levels = [list(level) for _, level in groupby(sorted(teams, key=_standing, reverse=True), _standing)]
    order = [member for team in _settle_ties(scene, levels) for member in team]
    fight.combatants = order + [character for character in fight.combatants if not character.standing]


def _join_order(scene: CombatScene) -> None:
    """Someone whose place has already passed waits for the next round."""
    fight = scene.fight
    if fight.phase != "running":
        return
    teams = _teams(scene, [other for other in fight.combatants if other.standing and other.initiative is None])
    late = {member.id for team in teams for member in team}
    _roll(scene, teams)
    order = [character for character in fight.combatants if character.id not in late]
    for team in teams:
        place = _place(scene, team, order)
        passed = any(other.id == fight.turn.who for other in order[place:])
        order[place:place] = team
        for member in team:
            member.acted = member.begun = passed
    fight.combatants = order


def _place(scene: CombatScene, team: Team, order: list[Character]) -> int:
    faced = set()
    for index, other in enumerate(order):
        if other.initiative is None or _standing([other]) < _standing(team):
            return index
        if _standing([other]) == _standing(team) and other.standing and other.group not in faced:
            faced.add(other.group)
            if _break_tie(scene, [[other], team])[0] is team:
                return index
    return len(order)


def awaited(fight: Combat) -> bool:
    """Whether someone has joined or risen since the order was set."""
    return fight.phase == "running" and any(other.standing and other.initiative is None for other in fight.combatants)


ACTIONS = [
    Action(
        name="initiative",
        label=msg("Roll initiative"),
        help=msg("For those who have no place in the order yet."),
        perform=_join_order,
        by="gm",
        offered=lambda use: awaited(use.fight),
    ),
]
