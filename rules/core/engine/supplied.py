"""Faces and answers that come with a command."""

from typing import Any

from msgspec import msgpack

from rules.core.basics import limits
from rules.core.basics.errors import Forbidden, Malformed, ScriptError, TooLarge
from rules.core.basics.messages import Value, msg
from rules.core.basics.text import excerpt, same_name
from rules.core.model.commands import Command, Faces
from rules.core.model.fight import C, Fight, Seat

GM_ROLLER = "GM"


def supplied_rolls(fight: Fight[C], command: Command, seat: Seat) -> dict[str, dict[str, Faces]]:
    rolls = {_owner(fight, name, seat): dict(given) for name, given in command.rolls.items()}
    if rolls and not (seat.gm or fight.options["real_dice"]):
        raise Forbidden(msg("This table does not allow real dice."))
    for given in rolls.values():
        for faces in given.values():
            numbers = faces if isinstance(faces, list) else [faces]
            if len(numbers) > 10 * limits.DICE or any(abs(number) > limits.DICE * limits.SIDES for number in numbers):
                raise TooLarge(msg("No roll has that many faces, or faces that high."))
    return rolls


def supplied_choices(fight: Fight[C], command: Command, seat: Seat) -> dict[str, dict[str, list[Any]]]:
    try:
        storable = len(msgpack.encode(command.choices)) <= limits.SHEET
    except (OverflowError, RecursionError, TypeError):
        storable = False
    if not storable:
        raise Malformed(msg("No question has an answer that large."))
    return {
        _owner(fight, name, seat): {
            purpose: list(answer) if isinstance(answer, list) else [answer] for purpose, answer in given.items()
        }
        for name, given in command.choices.items()
    }


def _owner(fight: Fight[C], name: str, seat: Seat) -> str:
    try:
        combatant = fight.find(name, seat)
    except Malformed as error:
        if seat.gm and name == GM_ROLLER:
            return ""
        # A group's name stands for its first member, who makes the group's rolls.
        # The GM can also roll for someone who is about to come back.
        wanted = same_name(name)
        members = [
            other for other in fight.combatants if seat.gm and (other.id == name or same_name(other.name) == wanted)
        ]
        members += [member for member in fight.seen_by(seat) if same_name(member.kind) == wanted]
        if not members:
            raise ScriptError(error.message) from error
        combatant = members[0]
    if not seat.plays(combatant):
        raise Forbidden(msg("{who} is not your character.", who=combatant.who))
    return combatant.id


def unused(fight: Fight[C], rolls: dict[str, dict[str, Faces]], choices: dict[str, dict[str, list[Any]]]) -> None:
    """Faces or answers left over mean that the writer expected something else to happen."""

    def name(who: str) -> Value:
        combatant = fight.get(who)
        return combatant.who if combatant else GM_ROLLER

    for who, given in rolls.items():
        for purpose, faces in given.items():
            raise ScriptError(
                msg(
                    "{who} has faces left over for “{purpose}”: {faces}.",
                    who=name(who),
                    purpose=excerpt(purpose),
                    faces=excerpt(faces),
                )
            )
    for who, answers in choices.items():
        for purpose in filter(answers.get, answers):
            raise ScriptError(
                msg(
                    "{who} has a choice left over: nothing asked for “{purpose}”.",
                    who=name(who),
                    purpose=excerpt(purpose),
                )
            )
