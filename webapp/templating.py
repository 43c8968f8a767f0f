"""What templates can call, and how."""

from collections.abc import Callable
from typing import Any

from flask import Flask
from jinja2.runtime import Context
from markupsafe import Markup

from rules.core.basics.messages import joined
from rules.core.common.roster import side_name
from rules.core.game.actions import Chance
from webapp import assets, translations
from webapp.addresses import qr_svg


class _PlainCalls(Context):
    """Jinja asks every function whether it wants the context, which took a tenth of a push. None of ours does."""

    def call(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        return function(*args, **kwargs)


def percent(chances: list[Chance]) -> str:
    """Of some outcomes of one roll."""
    return share(sum(chance.ways for chance in chances) / chances[0].out_of if chances else 0)


def share(part: float) -> str:
    """Rounding never turns a possibility into 0% or 100%."""
    return "<1%" if 0 < part < 0.01 else ">99%" if 0.99 < part < 1 else f"{round(100 * part)}%"


def set_up(app: Flask) -> None:
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.context_class = _PlainCalls
    app.jinja_env.globals.update(
        _=translations.translate,
        n_=translations.translate_count,
        say=translations.say,
        plain=translations.say_plain,
        language=lambda: translations.speaker.get().text.language,
        languages=translations.LANGUAGES,
        joined=joined,
        name_of_side=side_name,
        percent=percent,
        share=share,
        qr=lambda url: Markup(qr_svg(url)),
        asset=assets.asset_url,
        integrity=assets.integrity,
        htmx_cdn=assets.HTMX_CDN,
    )
