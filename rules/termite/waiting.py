"""Wait: an action held until someone does something."""

from collections.abc import Callable

from rules.core.common.corrections import place_by_initiative
from rules.core.common.roster import set_hidden
from rules.core.messages import msg
from rules.termite import blows, legality, profiles, rolls, scores, strikes
from rules.termite.character import Character, CombatScene, Wait


def around(scene: CombatScene, actor: Character, trigger: str, deed: Callable[[], None]) -> None:
    """Does the deed, between those who react just before it and those who react just after."""
    waiters = [
        (other, other.wait)
        for other in scene.fight.combatants
        if other.wait
        and other.standing
        and (other.wait.watched, other.wait.trigger) == (actor.id, trigger)
        and not actor.hidden
    ]
    late = []
    for waiter, wait in waiters:
        first = reacts_first(scene, waiter, wait, actor)
        # Someone who is still out of reach is struck as they arrive.
        distant = trigger == "move" and legality.problem(
            scene.fight, blows.plain_blow(scene.fight, waiter, actor), may_step=False
        )
        if first and not (wait.strikes and distant):
            act(scene, waiter, wait, actor)
        else:
            late.append((waiter, wait))
    if actor.standing:
        deed()
    for waiter, wait in late:
        act(scene, waiter, wait, actor)


def reacts_first(scene: CombatScene, waiter: Character, wait: Wait, other: Character) -> bool:
    fight, name = scene.fight, "Presence" if profiles.of(scene.fight).social else "Agility"
    set_hidden(scene, waiter, False)
    total = scores.rating(waiter, name, "Level").add(msg("bonus"), rolls.bonus(fight, waiter.score(name)))
    total.add(msg("their bonus"), -rolls.bonus(fight, other.score(name))).add(msg("steps"), -wait.steps)
    waiter.wait = None
    if (other.initiative or 0) - 1 > (waiter.initiative or 0):
        waiter.initiative = (other.initiative or 0) - 1
        place_by_initiative(fight, waiter)
    return bool(rolls.check(scene, waiter, "reaction", msg("Reaction"), total).successes)


def act(scene: CombatScene, waiter: Character, wait: Wait, other: Character) -> None:
    blow = blows.plain_blow(scene.fight, waiter, other)._replace(steps=wait.steps)
    if waiter.out:
        return
    if not wait.strikes:
        scene.tell(msg("{who} acts now.", who=waiter.who), sums=[wait.note])
    elif reason := legality.problem(scene.fight, blow, may_step=False):
        scene.tell(msg("{who}: {test}", who=waiter.who, test=reason))
    elif other.standing:
        strikes.strike(scene, blow)
        waiter.focus = None
