"""Groups: a Leader, and a Vanguard who fights for the rest."""

from rules.core.basics.errors import Refused
from rules.core.basics.messages import joined, msg
from rules.core.common.corrections import place_by_initiative
from rules.core.common.roster import set_hidden
from rules.core.game import pickers
from rules.core.game.actions import Action
from rules.core.model.fields import Field
from rules.core.model.pending import Choice
from rules.core.rolls.tally import Tally
from rules.core.space import positions
from rules.termite.attacks import lining_up
from rules.termite.harm import injury
from rules.termite.model import profiles
from rules.termite.model.character import DEAD, SCATTERED, WITHDRAWN, Character, Combat, CombatScene, CombatUse, Group
from rules.termite.model.terms import name_of
from rules.termite.rolls import scores, tests

_GROUPS, MORALE = msg("Groups"), msg("Morale")
_A_MEMBER = 5


def front(fight: Combat, character: Character) -> Character:
    """Whoever takes the blows that are aimed at them."""
    return (fight.get(character.vanguard) if character.vanguard and character.standing else None) or character


def size(fight: Combat, character: Character) -> int:
    return 1 + len(scores.members(fight, character))


def scale(fight: Combat, attacker: Character, target: Character, amount: int) -> int:
    if attacker.leads and target.leads and attacker.leads.whole and target.leads.whole:
        return amount * size(fight, attacker) // size(fight, target)
    return amount


def passes_on(scene: CombatScene, vanguard: Character, amount: int) -> bool:
    fight, group = scene.fight, vanguard.leads
    rest = scores.members(fight, vanguard)[::-1]  # the last to join go first, and the Leader last of all
    rest.sort(key=lambda it: (group and it.id == group.leader, it.player))
    if not (group and rest and amount):
        return False
    lost = rest[: 1 + -(-max(0, amount - scores.pool(fight, vanguard)) // _A_MEMBER)]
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
    if tests.check(scene, roller, "morale", MORALE, Tally(name_of("Bravery"), bravery)).successes:
        return True
    skills = ("Command", "Charm") if profiles.of(scene.fight).social else ("Command",)
    return bool(
        leader
        and tests.check(
            scene, leader, "command", name_of("Command"), scores.rating(leader, "Presence", *skills)
        ).successes
    )


def tidy(scene: CombatScene) -> None:
    """A group goes out of the fight with its Vanguard, and its initiative follows its numbers."""
    fight = scene.fight
    for head in [it for it in fight.combatants if it.leads and it.standing and it.initiative is not None]:
        if fight.phase == "running" and head.leads and size(fight, head) != (head.leads.counted or head.leads.size):
            _reseat(fight, head)
    for member in [other for other in scene.fight.combatants if other.vanguard and other.standing]:
        vanguard = scene.fight.get(member.vanguard)
        if vanguard is None or vanguard.left or not vanguard.leads:
            _release(fight, member)
        elif vanguard.out:
            member.out, member.fate = True, SCATTERED
        elif not vanguard.hidden:
            set_hidden(scene, member, False)


def _free(use: CombatUse) -> list[Character]:
    return [other for other in use.seen() if other.standing and not (other.vanguard or other.leads or other.is_unit)]


def _form_fields(use: CombatUse) -> list[Field]:
    free = _free(use)
    return [
        pickers.several(free),
        pickers.optional(free, msg("Leader"), msg("The best of them"), name="leader"),
        pickers.optional(free, msg("Vanguard"), msg("The best of them"), name="vanguard"),
        Field("trained", msg("Trained together"), "flag", False),
        Field("whole", msg("The whole group fights"), "flag", True),
    ]


def _form(scene: CombatScene) -> None:
    fight, band, profile = scene.fight, scene.targets, profiles.of(scene.fight)

    def limit(leader: Character) -> int:
        return scores.passive(leader, "Presence", "Charm" if profile.social else "Command").total

    leader = fight.get(scene.text("leader")) or max(band, key=limit)
    vanguard = fight.get(scene.text("vanguard")) or max(band, key=lambda it: it.score(profile.attack))
    alike = len({(it.side, it.hidden) for it in band}) == 1 and all(it in _free(scene) for it in band)
    if len(band) < 2 or not alike or leader not in band or vanguard not in band:
        raise Refused(
            msg(
                "A group is two or more of one side, all seen or all hidden, and in no other group. "
                "Its Leader and Vanguard are among them."
            )
        )
    scene.forbid(
        msg("{who} can lead at most {n}.", who=leader.who, n=limit(leader)) if len(band) > limit(leader) else None
    )
    vanguard.leads = Group(leader=leader.id, size=len(band), trained=scene.flag("trained"), whole=scene.flag("whole"))
    for member in band:
        member.vanguard = "" if member is vanguard else vanguard.id
    if fight.phase == "running" and vanguard.initiative is not None:
        _reseat(fight, vanguard)
    scene.tell(
        msg("{who} fights for {others}.", who=vanguard.who, others=joined(it.who for it in band if it is not vanguard))
    )


def share_initiative(fight: Combat, vanguard: Character) -> None:
    if group := vanguard.leads:
        own, rest = (vanguard.initiative or 0) - group.head_start, scores.members(fight, vanguard)
        best = max([own, *(it.initiative or 0 for it in rest if it.id == group.leader)])
        vanguard.initiative = best + len(rest) * group.trained
        group.head_start, group.counted = vanguard.initiative - own, 1 + len(rest)


def _reseat(fight: Combat, vanguard: Character) -> None:
    before = vanguard.initiative
    share_initiative(fight, vanguard)
    if vanguard.initiative != before:
        place_by_initiative(fight, vanguard)
        if any(it.surprised for it in fight.combatants):
            fight.combatants.sort(key=lambda it: it.surprised)


def _release(fight: Combat, member: Character) -> None:
    """They have gone wherever their Vanguard has."""
    if vanguard := fight.get(member.vanguard):
        positions.forget(fight, member)
        positions.take_place_of(fight, member, vanguard)
    member.vanguard = ""


def _vanguards(use: CombatUse) -> list[Character]:
    return [other for other in use.seen() if other.leads]


def _disband(scene: CombatScene) -> None:
    for vanguard in scene.targets:
        for member in scores.members(scene.fight, vanguard):
            _release(scene.fight, member)
        if vanguard.leads and vanguard.leads.head_start and vanguard.initiative is not None:
            _reseat(scene.fight, vanguard)
        vanguard.leads = None
        scene.tell(msg("{who}'s group breaks up.", who=vanguard.who))


def _scattered(use: CombatUse) -> list[Character]:
    return [other for other in use.seen() if other.vanguard and other.fate == SCATTERED]


def _aftermath(scene: CombatScene) -> None:
    """A bare success is 1 less than the Vanguard's harm, and each further success or failure is 5."""
    fight, scene.own_dice_for_all = scene.fight, True
    for member in scene.targets:
        vanguard = fight.get(member.vanguard)
        if vanguard is None or member not in _scattered(scene):
            raise Refused(msg("That would change nothing for {who} now.", who=member.who))
        blow = lining_up.plain_blow(fight, member, vanguard)
        skills = [blow.skill] if profiles.of(fight).social else [blow.weapon.skill, blow.weapon.name.en]
        total = scores.rating(member, profiles.of(fight).defence, *skills)
        result = tests.check(scene, member, "aftermath", msg("How hurt?"), total)
        change = -1 - _A_MEMBER * (result.successes - 1) if result.successes else _A_MEMBER * (result.failures - 1)
        member.vanguard = ""
        lethal, stun = (vanguard.damage, vanguard.stun) if profiles.of(fight).real else (vanguard.strain, 0)
        harm = max(0, lethal + stun + change)
        stun = min(stun, harm) if lethal else harm * bool(stun)
        injury.suffer(scene, member, harm - stun, stun)
        member.out |= member.fate == DEAD


ACTIONS = [
    Action(
        name="form-group",
        label=msg("Form a group"),
        help=msg("The Vanguard rolls for all, with a bonus from the rest."),
        perform=_form,
        by="gm",
        fields=_form_fields,
        offered=lambda use: use.fight.phase != "ended",
        group=_GROUPS,
        timing="between",
    ),
    Action(
        name="disband",
        label=msg("Break up a group"),
        help=msg("Its members fight on one by one."),
        perform=_disband,
        by="gm",
        fields=lambda use: [pickers.several(_vanguards(use))],
        offered=lambda use: bool(_vanguards(use)),
        group=_GROUPS,
        timing="between",
    ),
    Action(
        name="aftermath",
        label=msg("How hurt?"),
        help=msg("A member of a beaten group rolls to be more or less hurt than its Vanguard."),
        perform=_aftermath,
        by="gm",
        fields=lambda use: [pickers.several(_scattered(use))],
        offered=lambda use: bool(_scattered(use)),
        group=_GROUPS,
        timing="between",
        place="usual",
        rolls=True,
    ),
]
