"""A group's losses: the hits that its Vanguard passes on, and whether it then holds."""

from rules.core import Choice, Tally, msg
from rules.termite.harm import injury
from rules.termite.model import profiles
from rules.termite.model.character import SCATTERED, WITHDRAWN, Character, CombatScene
from rules.termite.model.terms import name_of
from rules.termite.rolls import scores, tests

A_MEMBER = 5


def passes_on(scene: CombatScene, vanguard: Character, amount: int) -> bool:
    fight, group = scene.fight, vanguard.leads
    rest = scores.members(fight, vanguard)[::-1]  # the last to join go first, and the Leader last of all
    rest.sort(key=lambda it: (group and it.id == group.leader, it.player))
    if not (group and rest and amount):
        return False
    lost = rest[: 1 + -(-max(0, amount - scores.pool(fight, vanguard)) // A_MEMBER)]
    passing = Choice(True, msg("Pass it on"), msg("Members lost: {n}", n=len(lost)))
    taking = Choice(False, msg("Take it"), grave=injury.would_fall(fight, vanguard, amount))
    title = msg("{n} damage to the Vanguard", n=amount)
    if not scene.ask(vanguard, "pass", title, "", [taking, passing], safest=passing if taking.grave else taking):
        return False
    for member in lost:
        injury.take_out(scene, member, SCATTERED, msg("{who} is lost to the group.", who=member.who))
    band = [vanguard, *scores.members(fight, vanguard)]
    leader = next((it for it in band if it.id == group.leader), None)
    if 4 * (group.size - len(band)) >= group.size:
        bravery = sum(scores.passive(it, "Spirit", "Bravery").total for it in band) // len(band)
        if not holds(scene, leader or vanguard, bravery, leader):
            injury.take_out(scene, vanguard, WITHDRAWN, msg("{who}'s group routs.", who=vanguard.who))
    return True


def holds(scene: CombatScene, roller: Character, bravery: int, leader: Character | None) -> bool:
    if tests.check(scene, roller, "morale", msg("Morale"), Tally(name_of("Bravery"), bravery)).successes:
        return True
    skills = ("Command", "Charm") if profiles.of(scene.fight).social else ("Command",)
    total = leader and scores.rating(leader, "Presence", *skills)
    return bool(total and tests.check(scene, leader, "command", name_of("Command"), total).successes)
