"""A command as a page, the API or a fight file writes it."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct, field

from rules.core.basics.errors import Malformed
from rules.core.basics.messages import msg
from rules.core.basics.text import one_line

T = TypeVar("T")
Faces = int | list[int]


class Command(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    do: str | None = None
    actor: str | None = None
    fields: dict[str, Any] = field(default_factory=dict, name="with")
    rolls: dict[str, dict[str, Faces]] = {}
    choices: dict[str, dict[str, Any]] = {}
    own_dice: bool = False
    overrule: bool = False
    id: str | int | None = None
    turn_id: str | None = None
    question_id: str | None = None
    expect: dict[str, dict[str, Any]] = {}
    expect_round: int | None = None
    expect_turn: str | None = None
    refused: bool = False

    @property
    def checks(self) -> bool:
        return bool(self.expect) or self.expect_round is not None or self.expect_turn is not None or self.refused


def shaped(data: object, shape: type[T]) -> T:
    """Checks parsed JSON or TOML against a structure, naming the key that does not fit."""
    try:
        return msgspec.convert(data, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        problem = one_line(str(error)[:200]).replace("`$.", "`")
        raise Malformed(msg("This is not in the expected form: {problem}.", problem=problem)) from error
