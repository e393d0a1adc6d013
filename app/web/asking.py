"""The types in which routes ask for the parts of a request."""

from contextlib import nullcontext
from typing import IO, Annotated

from fastapi import Depends, Form, Request, UploadFile
from pydantic import Field

from app.intake.files import MEGABYTE, File, clean_path
from app.lab.actor import Actor

MAX_FORM_BYTES = 2 * MEGABYTE
MAX_UPLOAD_BYTES = 20_000 * MEGABYTE


async def _actor(request: Request) -> Actor:
    actor: Actor = request.state.actor
    return actor


Acting = Annotated[Actor, Depends(_actor)]
Number = Annotated[int, Field(ge=0, le=10**9)]
Text = Annotated[str, Form()]
FormNumber = Annotated[Number, Form()]


def uploaded(upload: UploadFile) -> File:
    def rewound() -> nullcontext[IO[bytes]]:
        upload.file.seek(0)
        return nullcontext(upload.file)  # the framework closes it

    return File(clean_path(upload.filename or "") or "The file", upload.size or 0, rewound)
