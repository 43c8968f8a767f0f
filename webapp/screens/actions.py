"""The buttons and forms by which any game's actions are taken."""

from collections.abc import Sequence

from msgspec import Struct

from rules.core import Arg, Field, Value, msg
from rules.core.views.offers import Form, Offer
from webapp.http.links import url
from webapp.http.translations import say_plain

_NUMBER_KEYS = "123456789"


class Button(Struct, frozen=True):
    """It sends a command or opens a dialog. With neither, it stands for the form that is already open."""

    label: Value
    style: str = ""
    key: str = ""
    sends: dict[str, Arg] = {}
    opens: str = ""
    rolls: bool = False  # so real dice are offered beside it


def offer_button(offer: Offer, actor: str = "", style: str = "", *, keys: bool = False) -> Button:
    key = offer.key if keys else ""
    if offer.place == "reaction" and offer.direct and not (offer.rolls or offer.refusal):
        return Button(offer.label, style, key, {"do": offer.name, "actor": actor})
    style += " barred" if offer.refusal else ""
    return Button(offer.label, style, key, opens=url("dialogs.action_form", do=offer.name, actor=actor))


class ActionForm(Struct, frozen=True):
    """`inline` is the main action, drawn on the screen itself and not in a dialog."""

    form: Form
    turn_id: str
    real_dice: bool
    gm: bool
    inline: bool


class FormLayout:
    """Worked out only when the form is drawn, which few pushes need."""

    def __init__(self, it: ActionForm) -> None:
        form, offer, preview = it.form, it.form.offer, it.form.preview
        editing, actor = any(field.edit for field in form.fields), form.actor.id if form.actor else None
        turn = it.turn_id if (offer.waits or it.inline) and not offer.draft else None
        self.id = "-".join(filter(None, ["turn" if it.inline else "do", offer.name, actor or "gm", turn]))
        self.target = form.values.get("target")
        self.sends = {"do": offer.name, "actor": actor, "turn_id": turn, "inline": 1 if it.inline else None}
        self.sends |= {"with.target": str(self.target)} if editing and self.target else {}
        self.redraws = any(field.name == "preset" if editing else field.kind == "choice" for field in form.fields)
        self.redraws |= bool(preview) and not editing
        # Where the roll has a title, the fields that have a section are folded away under it.
        self.titled = bool(preview and preview.title)
        fields = [field for field in form.fields if field.name != "target" or not (form.targets or editing)]
        self.fields = [field for field in fields if field.section is None or not self.titled]
        self.folded, self.gm_only = ([f for f in fields if f.section is not None and f.gm == gm] for gm in (0, 1))
        self.key = offer.key if it.gm and it.inline else ""
        foes = [target for target in form.targets if not (target.out or target.friendly)]
        self.foes = [(foe, _NUMBER_KEYS[n : n + 1] if it.gm and it.inline else "") for n, foe in enumerate(foes)]
        self.chances = any(foe.odds for foe in foes)
        friends = [target for target in form.targets if target.friendly and not target.out]
        fallen = [target for target in form.targets if target.out]
        groups = [("friends", msg("An ally"), friends), ("fallen", msg("Someone who is down"), fallen)]
        self.others = [(*it, not (foes or friends) or self.target in [t.id for t in it[2]]) for it in groups if it[2]]
        dice = preview.dice if preview else None
        self.warning = offer.refusal or (preview and preview.warning)
        self.submit = msg("Roll {dice}", dice=dice.describe()) if dice else msg("Save") if editing else offer.label
        self.own_dice = it.real_dice and bool(offer.rolls or dice)


def sections(fields: Sequence[Field]) -> list[tuple[Value | None, list[Field]]]:
    """First those in no section, and then each section in the order of its first field."""
    groups: dict[str, list[Field]] = {"None": []}
    for field in fields:
        groups.setdefault(repr(field.section), []).append(field)
    return [(group[0].section if group else None, group) for group in groups.values()]


def written(field: Field, value: Arg) -> Arg:
    """A default is written in the viewer's language, where the field has it."""
    translated = field.shown is not None and value == field.default
    return "" if value is None else say_plain(field.shown) if translated else value
