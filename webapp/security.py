"""Cross-site requests, the content security policy, and rate limits."""

from typing import Any
from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask_limiter import Limiter

from rules.core.errors import Forbidden
from rules.core.messages import msg
from webapp.assets import HTMX_CDN

COMMAND_RATE = "300 per 5 seconds"
NEW_TABLE_RATE = "120 per minute"

_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {HTMX_CDN}; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
RATES = {
    "api.create": NEW_TABLE_RATE,
    "start.create": NEW_TABLE_RATE,
    "api.restore": NEW_TABLE_RATE,
    "start.restore": NEW_TABLE_RATE,
    "adding.add": COMMAND_RATE,
    "api.command": COMMAND_RATE,
    "commands.do": COMMAND_RATE,
    "commands.claim": COMMAND_RATE,
}


def protect(app: Flask, *, rate_limits: bool) -> None:
    app.before_request(_refuse_cross_site)
    app.after_request(_add_headers)
    if rate_limits:
        limiter = Limiter(lambda: request.remote_addr or "", app=app, storage_uri="memory://")
        for endpoint, rate in RATES.items():
            route: Any = app.view_functions[endpoint]
            app.view_functions[endpoint] = limiter.limit(rate)(route)


def _refuse_cross_site() -> None:
    """Plain HTTP has no Sec-Fetch headers, but every browser names the origin of a POST."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    source = request.headers.get("Origin") or request.headers.get("Referer")
    try:
        foreign = source is not None and urlsplit(source).netloc.lower() != request.host.lower()
    except ValueError:
        foreign = True
    if foreign or request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        raise Forbidden(msg("This request came from another site, so it was refused."))


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
