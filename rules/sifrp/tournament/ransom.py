"""The loser's steed and armor are the victor's, until they are bought back."""

from msgspec.structs import replace

from rules.core import Action, Field, Option, Refused, limits
from rules.core.basics.messages import Joined, Value, joined, msg
from rules.core.model.competitions import Competition, Debt
from rules.core.model.fields import choice_field
from rules.sifrp.model import steeds
from rules.sifrp.model.character import Character, CombatScene, CombatUse, SteedHarm
from rules.sifrp.tournament.grounds import TOURNAMENT

_OUTCOMES = {
    "paid": msg("Paid"),
    "forgiven": msg("Forgiven"),
    "forfeited": msg("Not paid: the steed and armor are handed over"),
}


def fields(usual: bool) -> list[Field]:
    return [
        Field("ransom", msg("The loser forfeits steed and armor"), "flag", usual),
        Field("price", msg("Ransom price"), "text", high=limits.NAME, hint=msg("Their market value"), gm=True),
    ]


def settings(use: CombatUse) -> dict[str, int | str]:
    return {"ransom": int(use.flag("ransom")), "price": use.text("price")}


def demand(scene: CombatScene, competition: Competition, loser: Character, victor: Character) -> Value:
    if not competition.settings.get("ransom"):
        return ""
    mount = steeds.mount_of(loser)
    own = mount.name if mount and "mount" in loser.sheet.notes and not loser.steed.dead else ""
    what = joined([own, loser.armor.name, str(competition.settings["price"])])
    debts = scene.fight.debts
    debts.append(Debt(scene.new_id(), loser.who, victor.who, what))
    del debts[: -limits.DEBTS]
    return msg("Ransom owed: {what}", what=what)


def _fields(use: CombatUse) -> list[Field]:
    players = {other.id for other in use.fight.combatants if other.player}
    debts = sorted(use.fight.debts, key=lambda debt: players.isdisjoint((debt.debtor.id, debt.creditor.id)))
    owed = [
        Option(it.id, msg("{who} owes {target}", who=it.debtor.name, target=it.creditor.name), (it.debtor.name,))
        for it in debts
    ]
    return [
        Field("debt", msg("Ransom"), "choice", owed[0].value if owed else None, owed, required=True),
        choice_field("outcome", msg("Outcome"), _OUTCOMES),
    ]


def _hand_over(loser: Character, debt: Debt) -> None:
    """Only what was owed, if they still have it."""
    goods, mount = debt.what.items if isinstance(debt.what, Joined) else [], steeds.mount_of(loser)
    if mount and mount.name in goods:
        notes = {key: text for key, text in loser.sheet.notes.items() if key != "mount"}
        loser.sheet, loser.mounted, loser.steed = replace(loser.sheet, notes=notes), False, SteedHarm()
    if loser.armor.name in goods:
        typed = {key: value for key, value in loser.sheet.typed.items() if key != "armor_rating"}
        loser.sheet, loser.armor_lost = replace(loser.sheet, armor="Clothing", typed=typed), 0


def _settle(scene: CombatScene) -> None:
    fight, outcome = scene.fight, scene.text("outcome")
    debt = next((debt for debt in fight.debts if debt.id == scene.text("debt")), None)
    if debt is None:
        raise Refused(msg("That ransom is no longer owed."))
    fight.debts.remove(debt)
    if outcome == "forfeited" and (loser := fight.get(debt.debtor.id)):
        _hand_over(loser, debt)
    scene.tell(
        msg("{who}'s ransom to {target}: {how}", who=debt.debtor, target=debt.creditor, how=_OUTCOMES[outcome]),
        sums=[debt.what],
    )


ACTIONS = [
    Action(
        name="ransom",
        label=msg("Settle a ransom"),
        help=msg("It is paid or forgiven, or the steed and armor leave the loser's sheet."),
        perform=_settle,
        by="gm",
        fields=_fields,
        offered=lambda use: bool(use.fight.debts),
        group=TOURNAMENT,
        place="usual",
    )
]
