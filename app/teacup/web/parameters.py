"""The types in which routes ask for the parts of a request."""

from contextlib import nullcontext
from typing import IO, Annotated

from fastapi import Depends, Form, HTTPException, Request, UploadFile
from pydantic import Field

from teacup.intake.files import MEGABYTE, File, clean_path
from teacup.lab.access.actor import Actor
from teacup.lab.lab import Lab
from teacup.terms import Collection
from teacup.wording.language import gettext

MAX_FORM_BYTES = 2 * MEGABYTE


async def _actor(request: Request) -> Actor:
    actor: Actor | None = request.state.actor
    if actor is None:
        raise HTTPException(401)
    return actor


async def _lab(request: Request) -> Lab:
    lab: Lab = request.state.lab
    if not lab.needs_sign_in:
        raise HTTPException(404)
    return lab


async def _client(request: Request) -> str:
    return request.client.host if request.client else ""


Acting = Annotated[Actor, Depends(_actor)]
Entering = Annotated[Lab, Depends(_lab)]  # for the routes that only a lab with accounts has
Client = Annotated[str, Depends(_client)]
Number = Annotated[int, Field(ge=0, le=10**9)]
Text = Annotated[str, Form()]
Ticked = Annotated[bool, Form()]
FormCollection = Annotated[Collection, Form()]
FormNumber = Annotated[Number, Form()]
Stamps = Annotated[tuple[Annotated[str, Field(max_length=40)], ...], Form()]  # one for each file


def uploaded(upload: UploadFile) -> File:
    def rewound() -> nullcontext[IO[bytes]]:
        upload.file.seek(0)
        return nullcontext(upload.file)  # the framework closes it

    return File(clean_path(upload.filename or "") or gettext("The file"), upload.size or 0, rewound)
