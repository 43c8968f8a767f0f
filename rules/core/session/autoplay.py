"""The GM lets a foe, or a group of them, take their turn. Each move is an ordinary command."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from rules.core.basics.errors import Forbidden, Malformed, Refused
from rules.core.basics.messages import msg
from rules.core.engine.admission import check_still_meant
from rules.core.engine.table import Table
from rules.core.game.tactics import END_TURN, MOVES_A_TURN
from rules.core.model.commands import Command
from rules.core.model.fields import Field, read_fields
from rules.core.model.fight import C, Seat

NAME = "autoplay"
_GROUP = Field("group", msg("The whole group"), "flag", False)


def autoplay(present: Callable[[], Table[C]], command: Command, seat: Seat, send: Callable[[Command], object]) -> None:
    """Stops at a question, which someone must answer before the turn can go on."""
    table = present()
    if not seat.gm:
        raise Forbidden(msg("Only the GM can do that."))
    if command.rolls or command.choices or command.checks:
        raise Malformed(msg("Autoplay takes no rolls, choices or expectations."))
    check_still_meant(table.state.play, command, seat)
    fight, game = table.fight, table.game
    first = fight.find(command.actor, seat) if command.actor else fight.acting
    if first is None or not (fight.phase == "running" and game.may_act(fight, first)):
        raise Refused(
            msg("It is not {who}'s turn.", who=first.who) if first else msg("Say who acts: this action needs an actor.")
        )
    whole = read_fields([_GROUP], command.fields, seat, str)["group"]
    members = [first.id, *(it.id for it in fight.combatants if whole and it.group == first.group and it is not first)]
    moves: Counter[str] = Counter()
    while (table := present()).fight.round == fight.round and not (moves and table.state.play.working):
        actors = filter(None, map(table.fight.get, members))
        actor = next((it for it in actors if game.may_act(table.fight, it) and moves[it.id] <= MOVES_A_TURN), None)
        if actor is None:
            return
        moves[actor.id] += 1
        for move in chain(game.tactic(table.fight, actor) if moves[actor.id] < MOVES_A_TURN else (), [END_TURN]):
            try:
                send(Command(do=move.action, actor=actor.id, fields=dict(move.fields)))
                break
            except (Refused, Malformed):
                if move is END_TURN:
                    raise
