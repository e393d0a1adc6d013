"""Pictures and uploads come by the hundred. They wait their turn, so that pages need not."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import Depends, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.intake.parallel import CORES

PICTURES_AT_ONCE = 2
UPLOADS_AT_ONCE = CORES + 2  # enough to keep the decoders busy, and far fewer than the threads


class Turns:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._pictures = asyncio.Semaphore(PICTURES_AT_ONCE)
        self._uploads = asyncio.Semaphore(UPLOADS_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        scope.setdefault("state", {})["uploads"] = self._uploads
        if scope["method"] != "GET" or not scope["path"].endswith("/thumbnail"):
            return await self.app(scope, receive, send)
        answer: list[Message] = []

        async def keep(message: Message) -> None:
            answer.append(message)

        async with self._pictures:
            await self.app(scope, receive, keep)
        for message in answer:  # afterwards, so that a slow connection holds nobody up
            await send(message)
        return None


async def _upload_turn(request: Request) -> AsyncIterator[None]:
    """A dependency runs once the files have arrived, so here too a slow sender holds no turn."""
    async with request.state.uploads:
        yield


IN_TURN = [Depends(_upload_turn, scope="function")]
