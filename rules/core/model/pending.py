"""An action that is under way: its command, and the faces and answers that it has so far."""

import hashlib
import re
from typing import Any, Generic, Literal

from msgspec import Struct

from rules.core.basics.messages import Msg, Value
from rules.core.model.commands import Faces
from rules.core.model.events import Event
from rules.core.model.fields import Arg
from rules.core.model.fight import C, Fight, Seat
from rules.core.rolls.dice import Dice, Roll

Timing = Literal["round", "between", "sheet", "any", "aside"]
"""How an action stands to open questions.

round: part of the round, and waits for another such action.
between: starts or ends a fight, and waits for everything but asides.
sheet: a player's waits while dice that concern their character are on the table.
any: never waits.
aside: never waits, and is no step for undo while it is open.
"""


def mint(*parts: object) -> str:
    """An id that tells nothing about how many others there are."""
    return "x" + hashlib.blake2s(repr(parts).encode(), digest_size=6).hexdigest()


def is_minted(text: object) -> bool:
    return isinstance(text, str) and bool(re.fullmatch("x[0-9a-f]{12}", text))


class Choice(Struct, frozen=True, omit_defaults=True):
    """One answer and its consequence. An unlisted one is legal but pointless, so pages leave it out."""

    value: Any
    label: Value
    detail: Value = ""
    gauge: Value = ""
    outcome: Value = ""
    grave: bool = False
    listed: bool = True
    half: bool = False  # short enough to share a line


class Question(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Asks for real dice if it has `dice`, and otherwise for one of `choices`."""

    id: str
    key: str
    who: str
    purpose: str
    title: Value
    prompt: Value = ""
    dice: Dice | None = None
    choices: list[Choice] = []
    secret: bool = False
    gm_only: bool = False

    def is_for(self, seat: Seat) -> bool:
        return seat.gm or (self.who in seat.characters and not self.gm_only)


class Answer(Struct, frozen=True):
    """Holds only for the question that was put, so that changed stakes ask again."""

    question: str
    value: Any
    label: Value = ""


class Correction(Struct, frozen=True):
    """Values that the GM typed while these questions were open."""

    questions: list[str]
    target: str
    values: dict[str, Arg]


class Mark(Struct, frozen=True):
    """A point in an action, such as a test, that a later command can name in order to change how it went."""

    id: str
    who: str
    purpose: str
    label: Value
    dice_fixed: bool = False


class OpenAction(Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    version: int
    timing: Timing
    seat: Seat
    actor: str | None
    args: dict[str, Arg]
    overrule: bool = False
    own_dice: bool = False
    given_rolls: dict[str, dict[str, Faces]] = {}
    given_choices: dict[str, dict[str, list[Any]]] = {}
    rulings: list[Msg | None] = []
    settled: dict[str, int] = {}
    begun: bool = False  # the part that is done `for_good` is in the saved fight
    left_to_server: list[str] = []
    rolls: dict[str, Roll] = {}
    answers: dict[str, Answer] = {}
    corrections: list[Correction] = []
    questions: list[Question] = []
    events: list[Event] = []
    marks: list[Mark] = []

    def involves(self, combatant: str) -> bool:
        asked = (question.who for question in self.questions)
        return combatant == self.actor or combatant in asked or any(combatant in event.about for event in self.events)


class Finished(Struct, frozen=True):
    """The latest actions, kept so that they can run again on the fight of `revision`, in place of `entries`."""

    revision: int
    actions: list[OpenAction]
    entries: list[str]


class Play(Struct, Generic[C]):
    """All that undo restores. `working` is the fight as an open action has left it, and is what views show."""

    fight: Fight[C]
    open: list[OpenAction] = []
    working: Fight[C] | None = None
    finished: Finished | None = None

    @property
    def shown(self) -> Fight[C]:
        return self.working or self.fight

    def marks(self, seat: Seat, version: int) -> list[Mark]:
        """What the seat could still amend, newest first."""
        actions = [*(self.finished.actions if self.finished else ()), *self.open]
        marks = [mark for action in actions if action.version == version for mark in action.marks]
        return [mark for mark in reversed(marks) if (who := self.shown.get(mark.who)) and seat.sees(who)]
