"""A table's fights, found in its revisions."""

from datetime import date
from typing import Any, NamedTuple

from msgspec import json
from sqlalchemy import func, select

from rules.core import Refused, msg
from rules.core.engine.table import State, Table
from rules.core.model.fight import FIRST_FIGHT, Fight, Seat
from rules.core.model.fightfile import FightFile
from rules.core.views.chronicle import Recap, recap, recording
from webapp.storage.revisions import Storage, fetch, read_entry
from webapp.storage.schema import entries, revisions

_LISTED = 200


class PastFight(NamedTuple):
    id: str
    day: date
    title: str
    phase: str


class Chronicle:
    def __init__(self, storage: Storage, code: str, table: Table[Any]) -> None:
        self.storage, self.code, self.table = storage, code, table

    def _rows(self, query: Any, fight_id: str | None = None) -> list[Any]:
        query = query.where(revisions.c.code == self.code)
        if fight_id is not None:
            query = query.where(revisions.c.fight == ("" if fight_id == FIRST_FIGHT else fight_id))
        return list(fetch(self.storage.engine, query))

    def _state(self, number: int) -> State[Any]:
        return self.storage.recall(self.code, self.table.game, number)

    def fights(self) -> list[PastFight]:
        """The latest first. One that was only being set up has no place here."""
        last = func.max(revisions.c.number)
        query = select(revisions.c.fight, last, func.max(revisions.c.created)).group_by(revisions.c.fight)
        found = []
        for fight_id, number, when in self._rows(query.order_by(last.desc()).limit(_LISTED)):
            if _was_played(fight := self._state(number).play.shown):
                found.append(PastFight(fight_id or FIRST_FIGHT, date.fromtimestamp(when), fight.title, fight.phase))
        return found

    def _as_left(self, fight_id: str) -> Table[Any]:
        last = self._rows(select(func.max(revisions.c.number)), fight_id)[0][0] if fight_id.isalnum() else None
        if last is None or not _was_played((state := self._state(last)).play.shown):
            raise Refused(msg("There is no such fight in this table's chronicle."))
        joined = entries.join(
            revisions, (entries.c.code == revisions.c.code) & (entries.c.revision == revisions.c.number)
        )
        query = select(entries).select_from(joined).order_by(entries.c.revision, entries.c.position)
        # Someone who has hidden since is withheld here as in the table's own log.
        now = self.table.fight
        hiding = [it.id for it in now.combatants if it.hidden and not it.player]
        state.play.shown.gone_hidden += now.gone_hidden + hiding
        return Table(self.table.game, self.table.salt, state, list(map(read_entry, self._rows(query, fight_id))))

    def recap(self, fight_id: str, seat: Seat) -> Recap:
        table = self._as_left(fight_id)
        rounds = dict(self._rows(select(revisions.c.number, revisions.c.round).order_by(revisions.c.number), fight_id))
        # Taking the last of each leaves out what was undone.
        starts = [number for number, round in rounds.items() if round and rounds.get(number - 1) == 0]
        ends = {round: number for number, round in rounds.items() if 0 < round <= table.fight.round}
        numbers = starts[-1:] or [number for number, round in rounds.items() if round][:1]
        for round in range(1, max(ends, default=0) + 1):
            end = ends.get(round, numbers[-1])
            # The action that ends a round belongs to it, and is stored with the next.
            numbers.append(end + 1 if rounds.get(end + 1, 0) > round else end)
        return recap(table, [self._state(number).play.fight for number in numbers], seat)

    def recording(self, fight_id: str) -> FightFile:
        table, steps, previous = self._as_left(fight_id), list[State[Any] | dict[str, Any]](), None
        query = select(revisions.c.number, revisions.c.step).order_by(revisions.c.number)
        for number, step in self._rows(query, fight_id):
            steps.append(json.decode(step) if step and previous == number - 1 else self._state(number))
            previous = number
        return recording(table, steps)


def _was_played(fight: Fight[Any]) -> bool:
    return fight.phase != "setup" or bool(fight.competitions)
