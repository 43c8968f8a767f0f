"""Each screen as parts: pieces of HTML with stable ids. A page embeds them, and a push sends those that changed."""

from jinja2 import Environment

from webapp.hall import LiveTable
from webapp.painter import Painter
from webapp.screens import gm, player, tv
from webapp.screens.sitting import Sitting
from webapp.translations import speaking
from webapp.viewers import Screen, Viewer

_SCREENS = {"tv": tv.draw_screen, "gm": gm.draw_screen, "player": player.draw_screen}


def screen(templates: Environment, live: LiveTable, viewer: Viewer) -> Screen:
    with speaking(viewer.language, live.table.game.id):
        return _SCREENS[viewer.role](Sitting(Painter(templates, live.table, viewer.language), live, viewer))
