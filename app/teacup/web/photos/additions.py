"""Photos that are sent to one shelf: picked, taken, pasted or drawn."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, Json

from teacup.intake.files import MAX_FILE_BYTES
from teacup.lab.imports import additions, drawings
from teacup.lab.job_kinds import outcome_of
from teacup.lab.jobs import queue
from teacup.lab.photos import selections
from teacup.lab.photos.places import Place
from teacup.terms import Collection
from teacup.web.addresses import address
from teacup.web.jobs import receipt_in
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting, FormCollection, FormNumber, Number, Stamps, Text, uploaded
from teacup.web.turns import IN_TURN

router = APIRouter(prefix="/projects/{project_id}")


class Twins(BaseModel):
    """Photos that the project already has, each with the place where it was offered again."""

    do: Literal["move", "keep"]
    twin: list[Json[tuple[Number, tuple[Collection, Number | None, str, bool]]]] = []
    job: str = ""  # stands for all that this job found


@router.post("/photos", max_body_size=2 * MAX_FILE_BYTES, dependencies=IN_TURN)
def upload(
    request: Request,
    actor: Acting,
    project_id: str,
    files: list[UploadFile],
    collection: FormCollection,
    label: FormNumber = 0,
    group: Text = "",
    stamps: Stamps = (),
) -> Response:
    receipt = additions.upload(
        actor, project_id, map(uploaded, files), collection, label, group, stamps
    )
    return render(request, "parts/receipt.html", receipt=receipt)


@router.post("/drawings")
def draw(
    request: Request,
    actor: Acting,
    project_id: str,
    files: UploadFile,
    collection: FormCollection,
    label: FormNumber = 0,
    group: Text = "",
    stamps: Stamps = (),
) -> Response:
    receipt = drawings.add(
        actor, project_id, uploaded(files), Place(collection, label, group), stamps
    )
    return render(request, "parts/receipt.html", receipt=receipt)


@router.post("/photos/twins")
def settle_twins(actor: Acting, project_id: str, form: Annotated[Twins, Form()]) -> Response:
    wanted = [(number, Place(*place[:3])) for number, place in form.twin]
    if form.job:
        found = receipt_in(outcome_of(queue.find(actor, form.job))).elsewhere
        wanted += [(twin.number, twin.wanted) for twin in found]
    collection = wanted[0][1].collection if wanted else None
    if form.do == "keep":
        additions.keep_both(actor, project_id, wanted)
        return go_to(address(project_id, collection=collection))
    change = selections.move_each(actor, project_id, wanted)
    return go_to(address(project_id, collection=collection, change=change.id))
