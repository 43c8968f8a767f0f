"""Actions by which the GM edits or replaces one of a game's tables."""

from collections.abc import Callable, Mapping
from functools import partial

from rules.core import limits
from rules.core.actions import Action, Use
from rules.core.errors import FrayError
from rules.core.fields import Field
from rules.core.fight import C
from rules.core.messages import Msg, msg
from rules.core.scene import Scene


def table_actions(
    group: Msg,
    tables: Mapping[str, tuple[Msg, Msg]],
    stand_in: Callable[[str], str],
    checker: Callable[[dict[str, str]], Callable[[C], object]],
) -> list[Action[C]]:
    """`tables` gives each a label and help. `checker` reads the new tables, and returns a check of one sheet."""

    def fields(name: str, use: Use[C]) -> list[Field]:
        own = use.fight.house_tables.get(name)
        label = msg("This table's own rows") if own else msg("Stand-in rows: edit them, or paste your own")
        rows = Field("rows", label, "lines", own or stand_in(name), high=limits.SHEET, edit=True, verbatim=True)
        return [rows, *([Field("restore", msg("Go back to the stand-in"), "flag", False)] if own else [])]

    def replace(name: str, scene: Scene[C]) -> None:
        fight = scene.fight
        if not (scene.flag("restore") or "rows" in scene.args):
            return
        house = {key: text for key, text in fight.house_tables.items() if key != name}
        if not scene.flag("restore") and scene.text("rows") != stand_in(name):
            house[name] = scene.text("rows") or "-"
        check = checker(house)
        for combatant in fight.combatants:
            try:
                check(combatant)
            except FrayError as error:
                raise error.at(msg("{who}'s sheet", who=combatant.who)) from error
        fight.house_tables = house
        scene.tell(msg("The GM changes a table: {name}.", name=tables[name][0]))

    return [
        Action(
            name=f"table-{name}",
            label=label,
            help=help,
            perform=partial(replace, name),
            by="gm",
            fields=partial(fields, name),
            group=group,
            timing="between",
        )
        for name, (label, help) in tables.items()
    ]
