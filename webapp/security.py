"""Cross-site requests, the content security policy, and rate limits."""

from urllib.parse import urlsplit

from flask import Flask, Response, request
from flask.sessions import SecureCookieSessionInterface

from rules.core.errors import Forbidden
from rules.core.messages import msg
from webapp import rates
from webapp.assets import HTMX_CDN

_HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'none'; script-src 'self' {HTMX_CDN}; style-src 'self'; img-src 'self'; font-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_HEAVY = ("api.export", "campaign.export", "chronicle.", "forecast.start", "door.knock", "door.new_code")


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        """One server can be reached over TLS from afar, and over plain HTTP at home."""
        return request.is_secure


def protect(app: Flask) -> None:
    app.session_interface = _Sessions()
    app.before_request(_refuse_cross_site)
    app.before_request(_count)
    app.after_request(_add_headers)


def _count() -> None:
    if code := (request.view_args or {}).get("code"):
        usual = rates.READS if request.method == "GET" else rates.COMMANDS
        rates.spend(
            rates.HEAVY if (request.endpoint or "").startswith(_HEAVY) else usual, "".join(code.split()).upper()[:16]
        )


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
