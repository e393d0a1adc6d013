"""Pictures and uploads come by the hundred. They wait their turn, so that pages need not."""

import asyncio
import time
from collections.abc import AsyncIterator

from fastapi import Depends, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from teacup.processor import GIVING_WAY, PICTURES_AT_ONCE, UPLOADS_AT_ONCE


class Turns:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._pictures = asyncio.Semaphore(PICTURES_AT_ONCE)
        self._uploads = asyncio.Semaphore(UPLOADS_AT_ONCE)
        self._pages_until = 0.0
        self._pages = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope.setdefault("state", {})["uploads"] = self._uploads
        if scope["method"] != "GET":
            await self.app(scope, receive, send)
        elif scope["path"].endswith("/thumbnail"):
            await self._picture(scope, receive, send)
        else:
            await self._page(scope, receive, send)

    async def _page(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._pages, self._pages_until = self._pages + 1, time.monotonic() + GIVING_WAY
        try:
            await self.app(scope, receive, send)
        finally:
            self._pages -= 1

    async def _picture(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        async with self._pictures:
            if self._pages:
                await asyncio.sleep(self._pages_until - time.monotonic())
            await self.app(scope, receive, keep)
        for message in answer:  # afterwards, so that a slow connection holds nobody up
            await send(message)


async def _upload_turn(request: Request) -> AsyncIterator[None]:
    """A dependency runs once the files have arrived, so here too a slow sender holds no turn."""
    async with request.state.uploads:
        yield


IN_TURN = [Depends(_upload_turn, scope="function")]
