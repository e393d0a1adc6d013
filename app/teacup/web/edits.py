"""The server's side of a field that saves itself. static/page/autosave.js is the other."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Form, Response
from fastapi.responses import JSONResponse

from teacup.edits import Clash, Edit
from teacup.web.parameters import Text


async def _edit(seen: Annotated[list[str], Form(default_factory=list)], text: Text = "") -> Edit:
    return Edit(text, seen)


Edited = Annotated[Edit, Depends(_edit)]


def answer(save: Callable[[], str]) -> Response:
    """Either way, the page learns what is stored now."""
    try:
        return JSONResponse({"stored": save()})
    except Clash as clash:
        return JSONResponse({"stored": clash.stored, "both": clash.both}, 409)
