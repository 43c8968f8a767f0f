"""The Narrator defines weapons and armor, and repairs what a fight has damaged."""

from msgspec.structs import replace

from rules.core import Action, Malformed, Name, joined, limits, msg
from rules.core.basics.text import fold
from rules.core.game import pickers
from rules.core.model.fields import Field, Option, named
from rules.core.sheets import weapon_lists
from rules.sifrp.character.statblock import MOST_WEAPONS
from rules.sifrp.model import hands
from rules.sifrp.model.abilities import EVERY_ABILITY, SPECIALTIES
from rules.sifrp.model.armor import Armor, read_armor
from rules.sifrp.model.character import Character, CombatScene, CombatUse
from rules.sifrp.model.weapons import GRADES, QUALITIES, RATED, is_listed, read_weapon

_ARMORY = msg("Weapons and armor")
_QUALITIES = msg("Qualities")
_NAME = Field("name", msg("Name"), "text", high=limits.NAME, required=True)


def _own_name(scene: CombatScene) -> str:
    name = scene.text("name")
    if any(letter in "(),;+:" or letter.isdigit() for letter in name) or not fold(name):
        raise Malformed(msg("Give it a name in words, with no digits, brackets or commas."))
    return name


def _weapon_fields(use: CombatUse) -> list[Field]:
    specialties = [named(name) for ability in ("Fighting", "Marksmanship") for name in SPECIALTIES[ability].values()]
    qualities = [
        Field(fold(name.en), name, "number", 0, high=20, section=_QUALITIES)
        if name.en in RATED
        else Field(fold(name.en), name, "flag", False, section=_QUALITIES)
        for name in sorted(QUALITIES.values(), key=lambda name: name.en not in RATED)
    ]
    return [
        _NAME,
        Field("specialty", msg("Specialty"), "choice", "Long Blades", specialties),
        Field("grade", msg("Grade"), "choice", "Common", list(map(named, GRADES.values()))),
        Field(
            "ability",
            msg("Damage"),
            "choice",
            "Athletics",
            [*EVERY_ABILITY, Option("none", msg("None"))],
        ),
        Field("modifier", msg("Damage modifier"), "number", 0, low=-20, high=20),
        Field("training", msg("Training"), "number", 0, high=10),
        Field("length", msg("Advanced reach"), "number", 0, high=20),
        pickers.several(use.seen()),
        *qualities,
    ]


def _define_weapon(scene: CombatScene) -> None:
    name, ability = _own_name(scene), scene.text("ability")
    if is_listed(name):
        raise Malformed(msg("“{text}” is a listed weapon. Give yours another name.", text=name))
    extras = [scene.text("specialty"), scene.text("grade")]
    extras += [f"{ability}{scene.number('modifier'):+}"] if ability != "none" else []
    extras += [f"{figure} {scene.number(figure)}" for figure in ("training", "length") if scene.number(figure)]
    for quality in QUALITIES:
        if rating := scene.number(fold(quality)):
            extras.append(f"{quality} {rating}" if quality in RATED else quality.replace("(", "").replace(")", ""))
    written = f"{name}{' 0' if ability == 'none' else ''} ({', '.join(extras)})"
    weapon = read_weapon(written)
    for owner in scene.targets:
        weapon_lists.check_count(len(owner.sheet.weapons) + 1, MOST_WEAPONS)
        unarmed = not owner.sheet.weapons
        owner.sheet = replace(owner.sheet, weapons=(*owner.sheet.weapons, written))
        if unarmed:
            hands.take_up_arms(owner)
        _tell_gift(scene, owner, weapon.name)


def _tell_gift(scene: CombatScene, owner: Character, item: Name) -> None:
    scene.tell(msg("{who} now has: {item}.", who=owner.who, item=item), secret_to=None if owner.player else [])


def _armor_fields(use: CombatUse) -> list[Field]:
    return [
        _NAME,
        Field("rating", msg("Armor Rating"), "number", 1, high=99),
        Field("penalty", msg("Armor penalty"), "number", 0, high=99),
        Field("bulk", QUALITIES["Bulk"], "number", 0, high=99),
        pickers.several(use.seen()),
    ]


def _define_armor(scene: CombatScene) -> None:
    name = _own_name(scene)
    armor = read_armor(Armor(Name(name, name), *map(scene.number, ("rating", "penalty", "bulk"))).written)
    for owner in scene.targets:
        typed = {key: value for key, value in owner.sheet.typed.items() if key != "armor_rating"}
        owner.sheet, owner.armor_lost = replace(owner.sheet, armor=armor.written, typed=typed), 0
        _tell_gift(scene, owner, armor.name)


def _damaged(use: CombatUse) -> list[Character]:
    return [it for it in use.seen() if it.broken or it.blunted or it.shattered or it.cracked or it.armor_lost]


def _repair(scene: CombatScene) -> None:
    for owner in scene.targets:
        owner.blunted, owner.cracked = {}, {}
        owner.broken = [] if scene.flag("replace") else owner.broken
        owner.shattered = {name: lost for name, lost in owner.shattered.items() if name in owner.broken}
        if scene.flag("replace") or owner.armor_lost < owner.listed_rating:
            owner.armor_lost = 0
        beyond = [owner.weapons[name].name for name in owner.broken if name in owner.weapons]
        beyond += [read_armor(owner.sheet.armor).name] if owner.armor_lost else []
        left = [msg("Beyond repair: {items}", items=joined(beyond))] if beyond else []
        scene.tell(msg("{who}'s gear is repaired.", who=owner.who), sums=left)
        if scene.fight.phase != "running":
            hands.take_up_arms(owner)


ACTIONS = [
    Action(
        name="define-weapon",
        label=msg("A weapon of your own"),
        help=msg("Define a weapon, and put it on one sheet or several."),
        perform=_define_weapon,
        by="gm",
        fields=_weapon_fields,
        group=_ARMORY,
    ),
    Action(
        name="define-armor",
        label=msg("Armor of your own"),
        help=msg("Define armor, and put it on one combatant or several."),
        perform=_define_armor,
        by="gm",
        fields=_armor_fields,
        group=_ARMORY,
    ),
    Action(
        name="repair",
        label=msg("Repair"),
        help=msg("Mend damaged weapons, shields and armor."),
        perform=_repair,
        by="gm",
        fields=lambda use: [
            pickers.several(_damaged(use)),
            Field("replace", msg("Replace what is destroyed"), "flag", False),
        ],
        offered=lambda use: bool(_damaged(use)),
        group=_ARMORY,
    ),
]
