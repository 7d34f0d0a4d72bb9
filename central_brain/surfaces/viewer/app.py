"""The web application: who may ask, and how a page or an error becomes a response."""

import re
from importlib.resources import files
from secrets import compare_digest

from starlette.applications import Starlette
from starlette.background import BackgroundTask
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from central_brain.core.call import Call
from central_brain.core.errors import BrainError
from central_brain.core.home import Home
from central_brain.surfaces import dispatch
from central_brain.surfaces.viewer import pages, rendering
from central_brain.surfaces.viewer.attention.comparisons import Comparisons
from central_brain.surfaces.viewer.pulse import pulse as current_pulse

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?", re.I)
_STATIC = {"viewer.css": "text/css", "viewer.js": "text/javascript", "icon.svg": "image/svg+xml"}
_STATUS = {"not_found": 404, "invalid_input": 400, "too_large": 400, "conflict": 409}


def create(token: str, call: Call, demo: bool) -> ASGIApp:
    templates = rendering.environment(base=f"/{token}/", demo=demo, me=call.human)
    comparisons = Comparisons()

    def respond(request: Request) -> Response:
        name = request.path_params["name"]
        if name in _STATIC:
            return Response(_static(name), media_type=_STATIC[name])
        # Taken before the page is read, so that a write in between causes a refresh.
        pulse = f"{_pulse(call.home)} {comparisons.changes}"
        afterwards = BackgroundTask(comparisons.take_a_turn, call)
        if name == "pulse":
            return PlainTextResponse(pulse, background=afterwards)
        try:
            template, values = pages.read(
                call._replace(notices=[], events_read={}), name, request.query_params, comparisons
            )
            status, html = 200, templates.get_template(f"{template}.html").render(values, pulse=pulse)
        except Exception as error:
            problem = dispatch.error_result(call.home, error, "ui")["error"]
            if isinstance(error, BrainError) and not error.fix:
                problem["fix"] = None  # The help of `brain ui` says nothing of addresses.
            status = _STATUS.get(problem["code"], 503)
            html = templates.get_template("error.html").render(error=problem, pulse=pulse)
        return HTMLResponse(html.encode("utf-8", "replace"), status, background=afterwards)

    routes = [Route(f"/{token}", RedirectResponse(f"/{token}/")), Route(f"/{token}/{{name:path}}", respond)]
    return _guarded(Starlette(routes=routes), token)


def _static(name: str) -> bytes:
    """The style sheet is followed by those of single pages."""
    folder = files(__package__) / "static"
    more = sorted((folder / "pages").iterdir(), key=lambda each: each.name) if name == "viewer.css" else []
    return b"".join(each.read_bytes() for each in (folder / name, *more))


def _pulse(home: Home) -> str:
    try:
        return current_pulse(home)
    except Exception as error:  # The page itself explains it.
        return type(error).__name__


def _guarded(app: ASGIApp, token: str) -> ASGIApp:
    """The token is in the path, because a cookie would be sent to every other port of this machine too."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        given = scope["path"].removeprefix("/").partition("/")[0]
        answer = app
        if not _LOCAL_HOST.fullmatch(Headers(scope=scope).get("host", "")):
            answer = PlainTextResponse("The viewer answers only at 127.0.0.1.\n", 403)
        elif not compare_digest(given.encode("utf-8", "replace"), token.encode()):
            answer = PlainTextResponse(
                "Open the whole URL that `brain ui` printed. It is new each run.\n", 403
            )
        await answer(scope, receive, send_with_policy)

    return guard
