"""Defeat, yielding, and the victor's choice. The choice never holds up play."""

from msgspec.structs import replace

from rules.core.actions import Action
from rules.core.dice import Dice
from rules.core.errors import Refused
from rules.core.fields import Field, Option, named, options_of
from rules.core.messages import msg
from rules.core.pending import Choice
from rules.sifrp import derived, turn
from rules.sifrp.abilities import ABILITIES
from rules.sifrp.character import Character, CombatScene, CombatUse

DEFEATED, YIELDED, DEATH = "defeated", "yielded", "death"
FATES = {
    DEATH: msg("Dead"),
    "maimed": msg("Maimed"),
    "ransom": msg("Held for ransom"),
    "black": msg("Takes the black"),
    "unconscious": msg("Unconscious"),
}
CONDITIONS = {DEFEATED: msg("Down"), YIELDED: msg("Yielded"), **FATES}


def fall(scene: CombatScene, loser: Character, victor: Character | None, *, vicious: bool) -> None:
    loser.out, loser.fate, loser.victor = True, DEFEATED, victor.id if victor else None
    if vicious:
        loser.fate = DEATH
        scene.tell(msg("{who} is killed: the weapon is Vicious.", who=loser.who))
        return
    scene.tell(msg("{who} is defeated.", who=loser.who))
    choices = [Choice("", ""), *(Choice(fate, label) for fate, label in FATES.items() if fate != "maimed")]
    choices += [Choice({"maimed": ability}, FATES["maimed"], listed=ability == "Fighting") for ability in ABILITIES]
    fate = scene.volunteered(victor, "fate", choices) if victor else None
    if isinstance(fate, dict):
        _seal(scene, loser, "maimed", fate["maimed"])
    elif fate:
        _seal(scene, loser, fate, "")


def rise(character: Character) -> None:
    character.out, character.fate, character.victor = False, "", None


def fit_to_sheet(scene: CombatScene, character: Character) -> None:
    """A lower Endurance lowers Health, and what a character can bear."""
    endurance = character.rank("Endurance")
    character.injuries, character.fatigue = min(character.injuries, endurance), min(character.fatigue, endurance)
    if character.wounds >= endurance and character.fate != DEATH:
        character.out, character.fate = True, DEATH
        scene.tell(msg("{who} dies of their wounds.", who=character.who))
    elif character.standing and not derived.health(character):
        fall(scene, character, None, vicious=False)


def _seal(scene: CombatScene, loser: Character, fate: str, ability: str) -> None:
    loser.fate = fate
    text = msg("{who}'s fate: {fate}", who=loser.who, fate=FATES[fate])
    if fate == "maimed":
        rank = max(1, loser.rank(ability) - 1)
        change = msg("{label} {old} → {new}", label=ABILITIES[ability], old=loser.rank(ability), new=rank)
        loser.sheet = replace(loser.sheet, ranks=loser.sheet.ranks | {ability: min(rank, loser.rank(ability))})
        scene.tell(text, sums=[loser.veil(change, ABILITIES[ability], exact=ability == "Endurance")])
        fit_to_sheet(scene, loser)
    elif fate == "unconscious":
        roll = scene.roll(loser, "hours", Dice(2, 6, 2), msg("Hours unconscious"))
        scene.tell(text, roll=roll, total=roll.total, verdict=msg("Wakes in {n} hours", n=roll.total))
    else:
        scene.tell(text)


def _at_mercy(use: CombatUse) -> list[Character]:
    """Whoever yields is at the mercy of all their foes."""
    actor = use.actor
    return [
        loser
        for loser in use.seen()
        if (loser.fate == DEFEATED and loser.victor == actor.id)
        or (
            loser.side != actor.side
            and actor.standing
            and (loser.fate, loser.victor) in ((YIELDED, None), (DEFEATED, None))
        )
    ]


def _fate_fields(use: CombatUse) -> list[Field]:
    losers = _at_mercy(use)
    fate = Field("fate", msg("Fate"), "choice", "unconscious", [Option(*entry) for entry in FATES.items()])
    fields = [
        Field("target", msg("Loser"), "combatant", losers[0].id if losers else None, options_of(losers), required=True),
        fate,
    ]
    if use.peek(fate) == "maimed":
        abilities = [named(name) for name in ABILITIES.values()]
        fields.append(Field("ability", msg("Ability that loses a rank"), "choice", "Fighting", abilities))
    return fields


def _choose_fate(scene: CombatScene) -> None:
    loser = scene.target
    if loser.fate not in (DEFEATED, YIELDED):
        raise Refused(msg("{who} has no fate left to choose.", who=loser.who))
    if loser not in _at_mercy(scene):
        scene.forbid(msg("Only the victor chooses {who}'s fate.", who=loser.who))
    _seal(scene, loser, scene.text("fate"), scene.text("ability"))


def _yield(scene: CombatScene) -> None:
    turn.spend(scene.actor, turn.GREATER)
    scene.actor.out, scene.actor.fate = True, YIELDED
    scene.tell(msg("{who} yields.", who=scene.actor.who))


ACTIONS = [
    Action(
        name="yield",
        label=msg("Yield"),
        help=msg("Leave the fight, at the mercy of your foes."),
        perform=_yield,
        refusal=turn.needs(turn.GREATER),
        cost=turn.COSTS[turn.GREATER],
        group=turn.ON_YOUR_TURN,
        timing="round",
    ),
    Action(
        name="fate",
        label=msg("Choose a fate"),
        help=msg("Decide what becomes of someone you have beaten."),
        perform=_choose_fate,
        fields=_fate_fields,
        offered=lambda use: bool(_at_mercy(use)),
        place="reaction",
    ),
]
