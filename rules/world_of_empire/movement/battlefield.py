"""The light and the ground, as the GM sets them."""

from rules.core import Battlefield, Feature, Field, Option, msg
from rules.world_of_empire.derived import scores
from rules.world_of_empire.model.character import CombatScene, CombatUse

_LIGHT = {"light": msg("Good"), "dark": msg("Dark"), "very dark": msg("Very dark")}


def _fields(use: CombatUse) -> list[Field]:
    lights, is_open = [Option(*entry) for entry in _LIGHT.items()], any(it.kind == "open" for it in use.fight.features)
    return [
        Field("light", msg("Light"), "choice", scores.light(use.fight) or "light", lights, edit=True),
        Field("open", msg("Open ground, where nobody can take position"), "flag", is_open, edit=True),
    ]


def _change(scene: CombatScene) -> None:
    light = scene.text("light")
    features = [it for it in scene.fight.features if it.kind not in scene.args.keys() & {"light", "open"}]
    if "light" in scene.args and light not in ("", "light"):
        features.append(Feature(id=light, label=_LIGHT[light], kind="light", broad=True))
    if "open" in scene.args and scene.flag("open"):
        features.append(Feature(id="open", label=msg("Open ground"), kind="open", broad=True))
    scene.fight.features = features


BATTLEFIELD = Battlefield(fields=_fields, change=_change)
