"""Stands before every route: decides who gets in, before any upload is read."""

from urllib.parse import quote

from fastapi import HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from sqlalchemy.exc import DBAPIError
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teacup.lab.access import accounts
from teacup.lab.access.actor import Actor
from teacup.lab.imports import phones
from teacup.lab.lab import Lab
from teacup.limits import MAX_LEARNER_UPLOAD_BYTES
from teacup.web import addresses, cookies
from teacup.web.pages import HAS, go_to
from teacup.web.problems import explain_outage, problem
from teacup.wording.language import gettext

# The first parts of the only paths that need no sign-in.
FOR_MACHINES = ("static", "healthz")
FOR_STRANGERS = ("sign-in", "join")
FOR_PHONES = "phone"  # the next part is a token, which stands in for signing in

# A teacher leaves these open for a whole lesson. Anywhere else, a refresh is no sign of a person.
WATCHED = ("classrooms", "assignments")

HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob: data:; object-src 'none'; base-uri 'none'; "
        "form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # no-referrer would turn Origin into null
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, app: ASGIApp, lab: Lab) -> None:
        self.app = app
        self.lab = lab

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        request.state.lab, request.state.actor = self.lab, None
        too_large, received = False, 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            actor = request.state.actor
            if received > MAX_LEARNER_UPLOAD_BYTES and actor and actor.is_learner:
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
                headers.setdefault("Cache-Control", _caching(scope["path"]))
                if headers.get("Content-Encoding") == "identity":  # only to ward off compression
                    del headers["Content-Encoding"]
            await send(message)

        async def send_unless_too_large(message: Message) -> None:
            nonlocal too_large  # the framework answers that in plain text, past every handler
            too_large = too_large or message.get("status") == 413
            if not too_large:
                await send_with_headers(message)

        try:
            refusal = await self._refusal(request)
        except DBAPIError as error:
            refusal = explain_outage(request, error)
        if refusal is None:
            await self.app(scope, receive_within_limit, send_unless_too_large)
            refusal = problem(request, 413) if too_large else None
        if refusal:
            await refusal(scope, receive, send_with_headers)

    async def _refusal(self, request: Request) -> Response | None:
        network = self.lab.settings.classroom
        own = f"{request.scope['scheme']}://{request.headers.get('host', '').lower()}"
        request.state.origin = (network and network.public_url) or own
        # A foreign name that leads here is another site posing as this one (DNS rebinding). A
        # classroom goes by many names, and is safe because such a site does not get its cookie.
        if network is None and addresses.name_in(request) not in addresses.LOOPBACK_NAMES:
            return problem(request, 400, gettext("Teacup does not answer to this address."))
        if _from_another_site(request, request.state.origin):
            cause = gettext(
                "Teacup does not take requests from other sites. Its address is %(address)s.",
                address=request.state.origin,
            )
            return problem(request, 403, cause)

        area, _, rest = request.scope["path"].removeprefix("/").partition("/")
        if area in FOR_MACHINES:
            return None
        if area == FOR_PHONES:
            request.state.phone = await run_in_threadpool(phones.holder_of, self.lab, rest)
            return None if request.state.phone else problem(request, 410)
        if not self.lab.needs_sign_in:
            request.state.actor = Actor(self.lab)
        elif token := cookies.read(request, cookies.SESSION):
            active = HAS not in request.headers or area in WATCHED
            request.state.actor = await run_in_threadpool(
                accounts.recognise, self.lab, token, active=active
            )
        return None if request.state.actor or area in FOR_STRANGERS else _ask_to_sign_in(request)


def _caching(path: str) -> str:
    # A browser asks for the icon twice at every swap, and would show text late without its font.
    if path.startswith(("/static/icon.svg", "/static/vendor/inter/")):
        return "max-age=86400"
    return "no-cache" if path.startswith("/static/") else "no-store"


def _ask_to_sign_in(request: Request) -> Response:
    """A form stays on the page with what was typed in it."""
    if request.method != "GET":
        return problem(request, 401)
    path, query = request.scope["path"], request.scope["query_string"].decode("latin-1")
    wanted = quote(path) + (f"?{query}" if query else "")
    where = "/sign-in" if wanted == "/" else f"/sign-in?then={quote(wanted)}"
    if "HX-Request" in request.headers:
        return Response(status_code=401, headers={"HX-Redirect": where})
    return go_to(where)


def _from_another_site(request: Request, own_origin: str) -> bool:
    if request.headers.get("origin", own_origin).lower() != own_origin:
        return True
    site = request.headers.get("sec-fetch-site", "none")
    return request.method not in ("GET", "HEAD") and site not in ("same-origin", "none")
