"""The GM lays out a map and sets tokens down on it; and anyone opens its doors."""

from functools import cache
from typing import Any

from msgspec import DecodeError, json
from msgspec.structs import replace

from rules.core.basics import data, limits
from rules.core.basics.errors import Malformed, Refused
from rules.core.basics.messages import Msg, Name, joined, msg
from rules.core.basics.text import excerpt
from rules.core.common import moving
from rules.core.common.roster import ROSTER
from rules.core.game import pickers
from rules.core.game.actions import Action, Use
from rules.core.game.scene import Scene
from rules.core.model import points
from rules.core.model.commands import shaped
from rules.core.model.fields import Field, Option, choice_field, named, options_of
from rules.core.model.fight import C, Door, Map
from rules.core.model.fightfile import MapFile
from rules.core.space import drawing, tokens

MAP = msg("Map")
_NO_MAP = msg("This fight has no map.")
_NEAR = Field("at", msg("Near the point"), "points", high=1)


@cache
def grounds() -> dict[str, tuple[Name, MapFile]]:
    """The ready-made ones."""
    found = data.toml("rules.core", "grounds.toml")
    return {key: (Name(it["name"], it["spanish"]), shaped(it["map"], MapFile)) for key, it in found.items()}


def _map(use: Use[C]) -> Map:
    if use.fight.map is None:
        raise Refused(_NO_MAP)
    return use.fight.map


def _choose_fields(use: Use[C]) -> list[Field]:
    ready = [Option(key, name, named(name).aliases) for key, (name, _) in grounds().items()]
    others = [Option("blank", msg("An empty field, of any size")), Option("none", msg("No map"))]
    ground = Field("ground", msg("Ground"), "choice", "blank", [others[0], *ready, others[1]])
    if use.peek(ground) != "blank":
        return [ground]
    low, high = limits.SMALLEST_MAP, limits.MAP_SIDE
    return [
        ground,
        Field("width", msg("Width"), "number", 40, low=low, high=high),
        Field("height", msg("Height"), "number", 24, low=low, high=high),
        choice_field("floor", msg("Underfoot"), drawing.FLOORS),
    ]


def _choose(scene: Scene[C]) -> None:
    ground = scene.text("ground")
    if ground == "none":
        _map(scene)
        tokens.take_map_away(scene.fight)
        scene.tell(msg("The GM takes the map away."), kind="minor")
    elif ground == "blank":
        _bring(scene, drawing.blank(scene.number("width"), scene.number("height"), scene.text("floor")))
    else:
        _bring(scene, drawing.read(grounds()[ground][1], scene.new_id))


def _load(scene: Scene[C]) -> None:
    try:
        written = json.decode(scene.text("map"))
    except (DecodeError, RecursionError) as error:
        raise Malformed(msg("This is not in the expected form: {problem}.", problem=excerpt(error))) from error
    _bring(scene, drawing.read(shaped(written, MapFile), scene.new_id))


def _bring(scene: Scene[C], map: Map) -> None:
    tokens.bring_map(scene.fight, map, scene.game.battlefield.token_size)
    scene.tell(msg("The GM lays out a map."), kind="minor")


def _put(scene: Scene[C]) -> None:
    _map(scene)
    tokens.set_down(scene.fight, scene.targets, scene.points("at")[0])


def _area_fields(use: Use[C]) -> list[Field]:
    """With an `area`, the others change it. Without, they make a new one."""
    areas = use.fight.map.areas if use.fight.map else []
    known = [Option(it.id, drawing.describe(it), (it.label,) if isinstance(it.label, str) else ()) for it in areas]
    which = Field("area", msg("Area"), "choice", None, known, hint=msg("A new one"))
    now = next((it for it in areas if it.id == use.peek(which)), None)
    look = choice_field("look", msg("Look"), {key: name for key, (name, _) in drawing.LOOKS.items()})
    kinds = [Option(key or "none", name) for key, name in drawing.KINDS.items()]
    if now:
        chosen, kind = now.look, now.kind
    elif use.unread.get("kind") and not use.unread.get("look"):
        kind = use.peek(Field("kind", "", "choice", "", kinds)).removeprefix("none")
        chosen = drawing.usual_look(kind)
    else:
        chosen = use.peek(look)
        kind = drawing.LOOKS[chosen][1]
    name = now.label if now and isinstance(now.label, str) else ""
    return [
        which,
        Field("look", look.label, "choice", chosen, look.options),
        Field("kind", msg("In the rules"), "choice", kind or "none", kinds),
        Field("name", msg("Name"), "text", name, high=limits.NAME),
        Field("shape", drawing.SHAPE, "points", now.shape if now else None, high=limits.CORNERS, required=True),
        Field("hidden", msg("Hidden"), "flag", bool(now and now.hidden)),
    ]


def _area(scene: Scene[C]) -> None:
    area_id, kind = scene.text("area") or scene.new_id(), scene.text("kind").removeprefix("none")
    name, look, shape = scene.text("name"), scene.text("look"), scene.text("shape")
    drawing.set_area(_map(scene), area_id, name, kind, look, shape, hidden=scene.flag("hidden"))
    tokens.clear_the_walls(scene.fight)


def _wall_fields(use: Use[C]) -> list[Field]:
    return [
        Field("line", drawing.LINE, "points", high=limits.WALL_SEGMENTS + 1, required=True),
        Field("door", msg("It is a door"), "flag", False),
        Field("name", msg("Name"), "text", high=limits.NAME),
    ]


def _wall(scene: Scene[C]) -> None:
    if scene.flag("door"):
        line = points.read(drawing.LINE, scene.text("line"), 2)
        drawing.add_door(_map(scene), scene.new_id(), scene.text("name"), line, is_open=False)
        drawing.make_doorway(_map(scene), line)
    else:
        drawing.add_walls(_map(scene), [scene.text("line")])
    tokens.clear_the_walls(scene.fight)


def _door_name(door: Door, number: int) -> Msg | str:
    return door.name or msg("Door {n}", n=number)


def _erase_fields(use: Use[C]) -> list[Field]:
    map = use.fight.map or Map(width=0, height=0)
    things = [Option(it.id, drawing.describe(it), (it.label,) if isinstance(it.label, str) else ()) for it in map.areas]
    things += [Option(it.id, _door_name(it, number), (it.name,)) for number, it in enumerate(map.doors, 1)]
    return [Field("what", msg("Area or door"), "choice", None, things, hint=msg("The wall near the point")), _NEAR]


def _erase(scene: Scene[C]) -> None:
    map, what = _map(scene), scene.text("what")
    if what:
        map.areas, map.doors = [it for it in map.areas if it.id != what], [it for it in map.doors if it.id != what]
    elif scene.given("at"):
        drawing.erase_wall(map, scene.points("at")[0])
    else:
        raise Malformed(msg("“{field}” is missing. Choose or fill it in.", field=_NEAR.label))


def _grid(scene: Scene[C]) -> None:
    _map(scene).grid = not _map(scene).grid


def _door_fields(use: Use[C]) -> list[Field]:
    doors = use.fight.map.doors if use.fight.map else []
    names = [Option(name, name) for name in dict.fromkeys(it.name for it in doors if it.name)]
    ways = [Option("true", msg("Open it")), Option("false", msg("Shut it"))]
    hint = msg("The nearest") if use.actor_if_any else None
    return [
        Field("door", msg("Door"), "text", None, names, high=limits.NAME, hint=hint),
        *([] if use.actor_if_any and use.on_page else [_NEAR]),
        Field("open", msg("Open or shut"), "choice", None, ways, hint=msg("Whichever it is not")),
    ]


def _doors_beside(use: Use[C]) -> list[Door]:
    map = use.fight.map
    own = map.tokens.get(use.actor.id) if map else None
    return [door for door in map.doors if drawing.is_beside(door, own.at, own.size)] if map and own else []


def _door_refusal(use: Use[C]) -> Msg | None:
    if use.actor_if_any is None:
        return None if use.seat.gm else msg("Choose a character first.")
    return use.game.battlefield.door_refusal(use) or (None if _doors_beside(use) else msg("No door is within reach."))


def _door(scene: Scene[C]) -> None:
    map, actor = _map(scene), scene.actor_if_any
    near = scene.points("at")[0] if scene.given("at") else map.tokens[actor.id].at if actor else None
    door = drawing.find_door(map, scene.text("door"), near)
    name, wanted = _door_name(door, map.doors.index(door) + 1), scene.text("open")
    if wanted and door.open == (wanted == "true"):
        raise Refused(
            msg("{door} is open already.", door=name) if door.open else msg("{door} is shut already.", door=name)
        )
    if actor:
        scene.forbid(None if door in _doors_beside(scene) else msg("No door is within reach."))
        scene.game.battlefield.pay_for_door(scene)
    door.open = not door.open
    tokens.clear_the_walls(scene.fight)
    # The door is told of apart from who moved it, since they may be hidden.
    scene.tell(msg("{door} opens.", door=name) if door.open else msg("{door} shuts.", door=name), kind="minor")


def _advance_fields(use: Use[C]) -> list[Field]:
    standing = [it for it in use.seen() if it.standing]
    return [
        Field("who", msg("Who"), "combatants", None, options_of(it for it in standing if not it.player), required=True),
        pickers.one(standing, msg("On whom")),
    ]


def _advance(scene: Scene[C]) -> None:
    ordered = scene.args["who"]
    assert isinstance(ordered, list)
    group = [it for it in scene.fight.present() if it.id in ordered and it.side != scene.target.side]
    if not group:
        raise Refused(msg("Choose someone who is not on the target's side."))
    for combatant in group:
        combatant.last_target = scene.target.id
    whom = joined(it.who for it in group)
    scene.tell(msg("Ordered to advance on {target}: {who}.", who=whom, target=scene.target.who), secret_to=[])


def _tool(name: str, label: Msg, help: Msg, perform: Any, fields: Any = lambda use: []) -> Action[Any]:
    def mapped(use: Use[Any]) -> bool:
        return use.fight.map is not None

    return Action(name=name, label=label, help=help, perform=perform, fields=fields, by="gm", group=MAP, offered=mapped)


ACTIONS: list[Action[Any]] = [
    Action(
        name="map",
        label=MAP,
        help=msg("Choose a ready-made ground or an empty field, or play with no map."),
        perform=_choose,
        by="gm",
        fields=_choose_fields,
        timing="between",
        group=MAP,
    ),
    Action(
        name="load-map",
        label=MAP,
        help=msg("A fight file's map, as JSON."),
        perform=_load,
        by="gm",
        fields=lambda use: [Field("map", MAP, "lines", high=limits.UPLOAD_BYTES, required=True)],
        timing="between",
        place="none",
    ),
    _tool(
        "put",
        msg("Put on the map"),
        msg("Set tokens down anywhere, free of the rules."),
        _put,
        lambda use: [pickers.several(use.seen()), replace(moving.AT, required=True)],
    ),
    _tool(
        "draw-area", msg("Draw an area"), msg("Cover, slow ground, height, poor light or scenery."), _area, _area_fields
    ),
    _tool("wall", msg("Draw a wall or a door"), msg("It stops feet, shots and blows."), _wall, _wall_fields),
    _tool("erase", msg("Erase from the map"), msg("An area, a door or one stretch of wall."), _erase, _erase_fields),
    _tool("grid", msg("Grid lines"), msg("Show or hide them. The rules take no notice of them."), _grid),
    Action(
        name="door",
        label=msg("Open or shut a door"),
        help=msg("A combatant must be beside it. For the GM it is free."),
        perform=_door,
        by="anyone",
        fields=_door_fields,
        refusal=_door_refusal,
        timing="round",
        group=MAP,
        offered=lambda use: bool(use.fight.map and use.fight.map.doors),
    ),
    Action(
        name="advance",
        label=msg("Advance on someone"),
        help=msg("From now on, Autoplay takes them toward this target."),
        perform=_advance,
        by="gm",
        fields=_advance_fields,
        group=ROSTER,
        offered=lambda use: use.fight.phase == "running",
    ),
]
