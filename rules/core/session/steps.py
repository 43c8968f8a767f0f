"""The one way that a table changes: a command from a seat, its expectations, and who could tell that it happened."""

from dataclasses import replace
from math import dist
from typing import Any

from msgspec import json

from rules.core.basics.errors import Forbidden, FrayError, Malformed, ScriptError, Unmet
from rules.core.basics.messages import msg
from rules.core.basics.text import excerpt, same_name, suggestion
from rules.core.engine.table import Change, Recall, Table, advance
from rules.core.game.scene import Source
from rules.core.model import points
from rules.core.model.commands import Command
from rules.core.model.fight import GM, PUBLIC, C, Fight, Seat
from rules.core.model.fightfile import FileStep
from rules.core.views.fight_view import combatant_values, view

_NEAR_ENOUGH = 0.1 + 1e-9


def play_step(table: Table[C], command: Command, seat: Seat, source: Source, recall: Recall[C]) -> Change[C] | None:
    """The new revision, or None for a step that only checks or was rightly refused."""
    if command.checks and not seat.gm:
        raise Forbidden(msg("Only the GM can send expectations."))
    change = None
    if command.do is None:
        if command.actor or command.fields or command.rolls or command.choices or command.refused or not command.checks:
            raise ScriptError(msg("“do” is missing: name the action."))
    elif command.refused:
        _expect_refusal(table, command, source, recall)
    else:
        change = _recorded(table, command, seat, source, recall)
        _count_revision(table, change.table, seat)
    _check(table, change.table if change else table, command)
    return change


def _recorded(table: Table[C], command: Command, seat: Seat, source: Source, recall: Recall[C]) -> Change[C]:
    faces: list[int] = []

    def die(sides: int) -> int:
        assert source.die
        faces.append(source.die(sides))
        return faces[-1]

    change = advance(table, command, seat, source._replace(die=source.die and die), recall)
    step = FileStep(
        do=command.do,
        actor=by_name(table.fight, command.actor),
        fields={key: by_name(table.fight, it) if key == "target" else it for key, it in command.fields.items()},
        rolls=command.rolls,
        choices=command.choices,
        own_dice=command.own_dice,
        overrule=command.overrule,
        question_id=command.question_id,
        seat=None if seat.gm else sorted(seat.characters),
        server_dice=faces,
        live=not source.scripted,
    )
    return replace(change, step=step)


def by_name(fight: Fight[C], value: Any) -> Any:
    """Pages send ids, and people read names."""
    if isinstance(value, list):
        return [by_name(fight, item) for item in value]
    combatant = fight.get(value) if isinstance(value, str) else None
    return combatant.name if combatant and not combatant.left else value


def _expect_refusal(table: Table[C], command: Command, source: Source, recall: Recall[C]) -> None:
    if command.actor:
        _expected(table, table, command.actor)
    try:
        # Any die will do: the step fails if it gets as far as rolling one.
        advance(table, command, GM, source._replace(die=lambda sides: 1), recall)
    except ScriptError:
        raise
    except FrayError:
        return
    raise Unmet(msg("This should have been refused, and was allowed."))


def _count_revision(before: Table[C], after: Table[C], author: Seat) -> None:
    """A step that an audience cannot see must not move their revision number."""

    def changed_for(seat: Seat) -> bool:
        return view(before, seat) != view(after, seat) or any(
            combatant_values(before, old, seat) != combatant_values(after, new, seat)
            for old, new in zip(before.fight.seen_by(seat), after.fight.seen_by(seat), strict=True)
            if old is not new
        )

    state = after.state
    if changed_for(PUBLIC):
        state.public_revision += 1
        return
    players = [combatant.id for combatant in after.fight.combatants if combatant.player]
    told = [own for own in players if own in author.characters or changed_for(Seat(characters=frozenset([own])))]
    state.private_revisions = state.private_revisions | {own: state.private_revisions.get(own, 0) + 1 for own in told}


def _expected(before: Table[C], after: Table[C], name: str) -> C:
    """A name means whoever bore it as the step began, since being revealed can change it."""
    try:
        return after.fight.get(before.fight.find(name, GM).id) or after.fight.find(name, GM)
    except Malformed:
        try:
            return after.fight.find(name, GM)
        except Malformed as error:
            raise ScriptError(error.message) from error


def _check(before: Table[C], after: Table[C], command: Command) -> None:
    for name, wanted in command.expect.items():
        combatant = _expected(before, after, name)
        values = combatant_values(after, combatant, GM)
        for key in wanted.keys() - values.keys():
            raise ScriptError(
                msg(
                    "{who} has no value “{key}”.{hint}",
                    who=combatant.who,
                    key=excerpt(key),
                    hint=suggestion(key, values),
                )
            )
        for key, value in wanted.items():
            if not (key == "at" and _is_near(value, values[key])):
                _compare(f"{combatant.name}, {key}", value, values[key])
    if command.expect_round is not None:
        _compare("expect_round", command.expect_round, after.fight.round)
    if command.expect_turn is not None:
        acting = after.fight.acting.name if after.fight.acting else ""
        if same_name(acting) != same_name(command.expect_turn):
            _compare("expect_turn", command.expect_turn, acting)


def _is_near(wanted: object, found: list[float]) -> bool:
    return any(dist(point, found) <= _NEAR_ENOUGH for point in points.parse(points.read("at", wanted, 1)))


def _compare(what: str, wanted: Any, found: Any) -> None:
    if wanted != found or isinstance(wanted, bool) != isinstance(found, bool):
        shown = [excerpt(json.encode(value).decode()) for value in (wanted, found)]
        raise Unmet(msg("{what}: expected {wanted}, found {found}.", what=what, wanted=shown[0], found=shown[1]))
