"""The plain port beside the HTTPS one, so that an address works when typed without `https://`."""

from urllib.parse import quote

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from starlette.types import Receive, Scope, Send

from teacup.lab.classroom import devices
from teacup.lab.lab import Lab
from teacup.web import addresses

DEVICE_TEST = "/join/test/"


class Redirector:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = f"/{scope['path'].lstrip('/')}"
        if path.startswith(DEVICE_TEST):
            code = path.removeprefix(DEVICE_TEST)
            await run_in_threadpool(devices.arrived, self.lab, code, all_the_way=False)
        url = addresses.of(self.lab.settings, addresses.name_in(Request(scope))).url + quote(path)
        if query := scope["query_string"].decode("latin-1"):
            url += f"?{query}"
        await RedirectResponse(url, 302, {"Cache-Control": "no-store"})(scope, receive, send)
