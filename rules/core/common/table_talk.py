"""Things a seat can do at any time that are no part of the fight: talk, free rolls, habits and asking for an undo."""

from typing import Any

from msgspec.structs import replace

from rules.core.basics import limits
from rules.core.basics.messages import Msg, joined, msg, signed
from rules.core.game import pickers
from rules.core.game.actions import Action, Preview, Use
from rules.core.game.scene import Scene
from rules.core.model.events import Event
from rules.core.model.fields import Field, Option
from rules.core.model.fight import C, Habits
from rules.core.rolls.free_rolls import as_one, read_free_roll

SECRET = Field("secret", msg("Secret"), "flag", False)


def _roll_fields(use: Use[C]) -> list[Field]:
    return [
        Field("dice", msg("Dice"), "text", "2d6", high=limits.NAME, required=True),
        Field("note", msg("What for"), "text", high=2 * limits.NAME),
        SECRET,
    ]


def _roll(scene: Scene[C]) -> None:
    actor, secret = scene.actor_if_any if scene.seat.gm else scene.actor, scene.flag("secret")
    wanted = read_free_roll(scene.text("dice"))
    written = str(wanted)
    rolls = [scene.roll(actor, "roll", dice, written, secret=secret) for _, dice in wanted.throws]
    first, *others = wanted.amounts(rolls)
    scene.tell(
        msg("{who} rolls {dice}", who=actor.who if actor else msg("The GM"), dice=written),
        roll=as_one(rolls),
        total=first + sum(others),
        sums=[line for line in (scene.text("note"), others and joined([first, *map(signed, others)], " ")) if line],
        secret_to=secret_readers(scene) if secret else None,
    )


def _preview_roll(use: Use[C]) -> Preview:
    first, *others = read_free_roll(use.text("dice")).throws
    return Preview(dice=None if others else first.dice)


def secret_readers(scene: Scene[C]) -> list[C]:
    """A player sees their own secret roll, but not one that the GM makes for them."""
    return [] if scene.seat.gm else [scene.actor]


def _habit_fields(use: Use[C]) -> list[Field]:
    habits = use.fight.habits.get(use.actor.id, Habits())
    answers = [
        Option("ask", msg("Ask each time")),
        Option("safest", msg("Do what keeps them fighting")),
        Option("decline", msg("Always decline")),
    ]
    fields = [Field("answers", msg("Standing answer to questions"), "choice", habits.answers, answers, edit=True)]
    if use.fight.options["real_dice"]:
        fields.insert(0, Field("own_dice", msg("Real dice for every roll"), "flag", habits.own_dice, edit=True))
    return fields


def _habits(scene: Scene[C]) -> None:
    habits = scene.fight.habits
    habits[scene.actor.id] = replace(habits.get(scene.actor.id, Habits()), **scene.args)


def _say_fields(use: Use[C]) -> list[Field]:
    text = Field("text", msg("Say something"), "text", high=limits.TALK, required=True)
    if not use.seat.gm:
        return [text, Field("whisper", msg("To the GM"), "flag", False)]
    players = [other for other in use.seen() if other.player]
    return [text, pickers.optional(players, msg("To"), msg("To all"))]


def _say(scene: Scene[C]) -> None:
    speaker, words = scene.actor_if_any if scene.seat.gm else scene.actor, scene.text("text")
    who = speaker.who if speaker else msg("The GM")
    if scene.flag("whisper"):
        scene.tell(msg("{who}, to the GM: {text}", who=who, text=words), kind="talk", secret_to=[scene.actor])
    elif scene.given("target"):
        text = msg("{who}, to {target}: {text}", who=who, target=scene.target.who, text=words)
        scene.tell(text, kind="talk", secret_to=[scene.target])
    else:
        scene.tell(msg("{who}: {text}", who=who, text=words), kind="talk")


def is_gms_whisper(event: Event) -> bool:
    return event.kind == "talk" and isinstance(event.text, Msg) and "target" in event.text.values


def _seat_fields(use: Use[C]) -> list[Field]:
    return [
        pickers.one(use.fight.combatants),
        Field("taken", msg("taken"), "flag", True),
        Field("by", msg("Name"), "text", high=limits.TEXT),
    ]


def _change_player(scene: Scene[C]) -> None:
    habits, character = scene.fight.habits, scene.fight.get(scene.text("target"))
    assert character
    for passing in scene.fight.passing_with(character):
        before = habits.get(passing.id, Habits())
        habits[passing.id] = replace(before, players_before=before.players_before + 1)
    if not scene.flag("taken"):
        text = msg("Nobody plays {who} now.", who=character.who)
    elif scene.given("by"):
        text = msg("{who} is now played from the device of {name}.", who=character.who, name=scene.text("by"))
    else:
        text = msg("A player takes {who}.", who=character.who)
    scene.tell(text, kind="minor")


def _ask_undo(scene: Scene[C]) -> None:
    scene.tell(msg("{who} asks the GM for an undo.", who=scene.actor.who), kind="request")


ACTIONS: list[Action[Any]] = [
    Action(
        name="say",
        label=msg("Say something"),
        help=msg("To everyone, or in a whisper between a player and the GM."),
        perform=_say,
        timing="aside",
        by="anyone",
        fields=_say_fields,
        place="none",
    ),
    Action(
        name="roll",
        label=msg("Roll dice"),
        help=msg("Any dice, in the open or in secret."),
        perform=_roll,
        timing="aside",
        by="anyone",
        fields=_roll_fields,
        preview=_preview_roll,
        rolls=True,
    ),
    Action(
        name="habits",
        label=msg("Dice and standing answers"),
        help=msg("Always use real dice, or answer questions by a rule while away."),
        perform=_habits,
        fields=_habit_fields,
    ),
    Action(
        name="change-player",
        label=msg("Change of player"),
        help=msg("Whispers and secret rolls so far stay with the person who had them."),
        perform=_change_player,
        by="gm",
        fields=_seat_fields,
        timing="aside",
        place="none",
    ),
    Action(
        name="ask-undo",
        label=msg("Ask for an undo"),
        help=msg("Tell the GM that the last action was a slip."),
        perform=_ask_undo,
        offered=lambda use: not use.seat.gm,
    ),
]
