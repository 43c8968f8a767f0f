"""The Narrator lays out the battlefield's qualities, and says who is where."""

from functools import partial

from rules.core import Feature, Field, Msg, Option, Value, joined, limits, msg, nmsg, options_of, signed
from rules.core.basics.errors import Refused, TooLarge
from rules.core.common.fights import BATTLEFIELD
from rules.core.game import pickers
from rules.core.game.actions import CHANGES, Action
from rules.sifrp.model import battlefield
from rules.sifrp.model.abilities import ABILITIES, EVERY_ABILITY
from rules.sifrp.model.battlefield import UNITS, VISIBILITY
from rules.sifrp.model.character import Combat, CombatScene, CombatUse
from rules.sifrp.movement import moves, riding
from rules.sifrp.rolls.pools import GM_MODIFIERS

KINDS = {
    "obstacle": msg("Obstacle"),
    "bystanders": msg("Bystanders"),
    "boundary": msg("Boundary"),
    "high": msg("Higher ground"),
    "treacherous": msg("Treacherous terrain"),
    "visibility": msg("Poor visibility"),
    "vehicle": msg("Vehicle"),
    "object": msg("Object"),
    "other": msg("Another quality"),
}
_MAY_BE_BROAD = ("treacherous", "visibility", "other")
_OCCUPIED = (*battlefield.COVER, *battlefield.AREAS, "high")
_STRENGTH = msg("How strong it is")


def describe(feature: Feature) -> Value:
    numbers, gloom = feature.numbers, list(VISIBILITY.values())
    facts: list[Value] = []
    match feature.kind:
        case "visibility":
            facts = [gloom[numbers["gloom"]] if feature.label not in gloom else ""]
        case "treacherous":
            facts = [msg("each step costs {n}", n=1 + numbers["cost"])]
        case "obstacle":
            facts = [msg("cover")]
        case "bystanders":
            facts = [msg("cover"), nmsg("{n} bystander", "{n} bystanders", numbers["count"])]
        case "boundary":
            facts = [msg("a way through is known") if numbers.get("open") else msg("no way through")]
        case "high":
            facts = [msg("higher ground")]
        case "vehicle":
            facts = [list(riding.SPEEDS.values())[numbers["speed"]]]
        case "object":
            facts = [msg("Break {one}, Smash {other}", one=numbers["break"], other=numbers["smash"])]
        case "other":
            changes = [signed(numbers[name]) + unit for name, unit in UNITS.items() if numbers.get(name)]
            facts = [joined([*changes, ABILITIES.get(feature.subject, "")], " ")] if changes else []
    facts = list(filter(None, facts))
    return msg("{name} ({kind})", name=feature.label, kind=joined(facts)) if facts else feature.label


def _whole_field(fight: Combat, kind: str, number: str) -> int:
    feature = battlefield.find(fight, kind)
    return feature.numbers[number] if feature else 0


def fields(use: CombatUse) -> list[Field]:
    """The two qualities that most often hold for the whole field, where they can be changed in one step."""
    light = list(VISIBILITY)[_whole_field(use.fight, "visibility", "gloom")]
    ground = _whole_field(use.fight, "treacherous", "cost")
    return [
        Field("visibility", msg("Visibility"), "choice", light, [Option(*it) for it in VISIBILITY.items()], edit=True),
        Field("treacherous", msg("Treacherous factors"), "number", ground, high=9, edit=True),
    ]


def set_whole_field(scene: CombatScene) -> None:
    if scene.given("visibility"):
        light = scene.text("visibility")
        _replace(scene, "visibility", VISIBILITY[light], "gloom", list(VISIBILITY).index(light))
    if scene.given("treacherous"):
        _replace(scene, "treacherous", KINDS["treacherous"], "cost", scene.number("treacherous"))


def _replace(scene: CombatScene, kind: str, label: Msg, number: str, amount: int) -> None:
    if amount == _whole_field(scene.fight, kind, number):
        return
    if earlier := battlefield.find(scene.fight, kind):
        battlefield.remove(scene.fight, earlier)
    if amount:
        _lay(scene, Feature(id=kind, label=label, kind=kind, broad=True, numbers={number: amount}))
    elif earlier:
        scene.tell(msg("Gone from the battlefield: {quality}.", quality=earlier.label))


def _lay(scene: CombatScene, feature: Feature) -> None:
    if len(scene.fight.features) >= limits.FEATURES:
        raise TooLarge(msg("A battlefield has at most {limit} qualities.", limit=limits.FEATURES))
    scene.fight.features.append(feature)
    scene.tell(msg("On the battlefield: {quality}.", quality=describe(feature)), secret_to=battlefield.readers(feature))


def _quality_fields(use: CombatUse) -> list[Field]:
    which = Field("kind", msg("Kind"), "choice", "obstacle", [Option(*entry) for entry in KINDS.items()])
    kind = use.peek(which)
    fields = [which, Field("name", msg("Name"), "text", high=limits.NAME, hint=KINDS[kind])]
    if kind == "visibility":
        fields.append(
            Field("visibility", msg("Visibility"), "choice", "shadowy", [Option(*it) for it in VISIBILITY.items()][1:])
        )
    elif kind == "bystanders":
        fields.append(Field("count", msg("How many"), "number", 10, low=1))
    elif kind == "vehicle":
        fields.append(riding.speed_field(None))
    elif kind == "other":
        fields += [Field(it.name, it.label, "number", 0, low=it.low, high=it.high) for it in GM_MODIFIERS]
        abilities = [Option("", msg("Every test")), *EVERY_ABILITY]
        fields.append(Field("ability", CHANGES, "choice", "", abilities))
    if kind in _MAY_BE_BROAD:
        fields.append(Field("broad", msg("Broad: it bears on everyone"), "flag", False))
    fields.append(Field("hidden", msg("Hidden from the players"), "flag", False))
    if kind in _OCCUPIED:
        fields.append(Field("target", msg("Who is there now"), "combatants", None, options_of(use.seen())))
    if kind in ("object", "obstacle", "boundary"):
        section = None if kind == "object" else _STRENGTH
        fields += [
            Field(
                "break",
                msg("To break: 9 glass, 15 most things, 21 stone"),
                "number",
                15,
                high=99,
                hint="15",
                section=section,
            ),
            Field(
                "smash",
                msg("To smash: 6 glass, 12 most things, 18 stone"),
                "number",
                12,
                high=99,
                hint="12",
                section=section,
            ),
        ]
    return fields


def _add(scene: CombatScene) -> None:
    kind = scene.text("kind")
    numbers = {name: scene.number(name) for name in ("count", "break", "smash", *UNITS) if scene.given(name)}
    if kind == "visibility":
        numbers["gloom"] = list(VISIBILITY).index(scene.text("visibility"))
    elif kind == "treacherous":
        numbers["cost"] = 1
    elif kind == "vehicle":
        numbers["speed"] = list(riding.SPEEDS).index(scene.text("speed"))
    feature = Feature(
        id=scene.new_id(),
        label=scene.text("name") or KINDS[kind],
        kind=kind,
        broad=scene.flag("broad"),
        hidden=scene.flag("hidden"),
        subject=scene.text("ability"),
        numbers=numbers,
    )
    _lay(scene, feature)
    if scene.given("target") and not feature.broad:
        for character in scene.targets:
            character.within.append(feature.id)


def quality_field(features: list[Feature]) -> Field:
    choices = battlefield.places(features)
    return Field("quality", msg("Quality"), "choice", choices[0].value if choices else None, choices, required=True)


def chosen(scene: CombatUse) -> Feature:
    feature = battlefield.find(scene.fight, scene.text("quality"))
    if feature is None:
        raise Refused(msg("That is no longer on the battlefield."))
    return feature


def _narrow(use: CombatUse) -> list[Feature]:
    return [feature for feature in battlefield.of_kind(use.fight, *_OCCUPIED) if not feature.broad]


def _place_fields(use: CombatUse) -> list[Field]:
    return [
        quality_field(_narrow(use)),
        pickers.several(use.seen()),
        Field("leaves", msg("Take them out of it instead"), "flag", False),
    ]


def _place(scene: CombatScene) -> None:
    feature = chosen(scene)
    tell = partial(scene.tell, secret_to=battlefield.readers(feature))
    for character in scene.targets:
        there = feature.id in character.within
        if scene.flag("leaves") and there:
            character.within.remove(feature.id)
            tell(msg("{who} is clear of {quality}.", who=character.who, quality=feature.label))
            if feature.kind == "vehicle" and character.standing:
                moves.fall_from(scene, character, feature)
        elif not (scene.flag("leaves") or there):
            character.within.append(feature.id)
            tell(msg("{who} is at {quality}.", who=character.who, quality=feature.label))


def _remove(scene: CombatScene) -> None:
    feature = chosen(scene)
    battlefield.remove(scene.fight, feature)
    scene.tell(
        msg("Gone from the battlefield: {quality}.", quality=feature.label), secret_to=battlefield.readers(feature)
    )


def _hidden(use: CombatUse) -> list[Feature]:
    return [feature for feature in use.fight.features if feature.hidden]


def _reveal(scene: CombatScene) -> None:
    feature = chosen(scene)
    feature.hidden = False
    scene.tell(msg("On the battlefield: {quality}.", quality=describe(feature)))


ACTIONS = [
    Action(
        name="quality",
        label=msg("Add a quality"),
        help=msg("Cover, bystanders, bad ground or light, a vehicle, an object, or modifiers of your own."),
        perform=_add,
        by="gm",
        fields=_quality_fields,
        group=BATTLEFIELD,
    ),
    Action(
        name="place",
        label=msg("Who is where"),
        help=msg("Put combatants in, on or behind a narrow quality, or take them out."),
        perform=_place,
        by="gm",
        fields=_place_fields,
        offered=lambda use: bool(_narrow(use)),
        group=BATTLEFIELD,
    ),
    Action(
        name="reveal-quality",
        label=msg("Reveal a quality"),
        help=msg("The players see it from now on."),
        perform=_reveal,
        by="gm",
        fields=lambda use: [quality_field(_hidden(use))],
        offered=lambda use: bool(_hidden(use)),
        group=BATTLEFIELD,
    ),
    Action(
        name="end-quality",
        label=msg("Remove a quality"),
        help=msg("The smoke clears, or the crowd runs off."),
        perform=_remove,
        by="gm",
        fields=lambda use: [quality_field(use.fight.features)],
        offered=lambda use: bool(use.fight.features),
        group=BATTLEFIELD,
    ),
]
