"""Stands before every route: decides who gets in, before any upload is read."""

from urllib.parse import urlsplit

from fastapi import Request, Response
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.lab.actor import Actor, Lab
from app.web.problems import problem

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")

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
        too_large = False

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(HEADERS)
                is_static = scope["path"].startswith("/static/")
                headers.setdefault("Cache-Control", "no-cache" if is_static else "no-store")
            await send(message)

        async def send_unless_too_large(message: Message) -> None:
            nonlocal too_large  # the framework answers that in plain text, past every handler
            too_large = too_large or message.get("status") == 413
            if not too_large:
                await send_with_headers(message)

        refusal = await self._refusal(request)
        if refusal is None:
            await self.app(scope, receive, send_unless_too_large)
            refusal = problem(request, 413) if too_large else None
        if refusal:
            await refusal(scope, receive, send_with_headers)

    async def _refusal(self, request: Request) -> Response | None:
        # A foreign name that leads here is another site posing as this one (DNS rebinding).
        host = request.headers.get("host", "").lower()
        if _name_in(host) not in LOOPBACK_NAMES:
            return problem(request, 400, "Teacup does not answer to this address.")
        if _from_another_site(request, f"{request.url.scheme}://{host}"):
            return problem(request, 403, "Teacup does not take requests from other sites.")
        request.state.actor = Actor(self.lab)
        return None


def _name_in(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _from_another_site(request: Request, own_origin: str) -> bool:
    if request.headers.get("origin", own_origin).lower() != own_origin:
        return True
    site = request.headers.get("sec-fetch-site", "none")
    return request.method not in ("GET", "HEAD") and site not in ("same-origin", "none")
