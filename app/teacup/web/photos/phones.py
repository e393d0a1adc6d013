"""Making and ending a phone's link, and the page that the phone opens."""

from typing import Any

from fastapi import APIRouter, Request, Response, UploadFile

from teacup.intake.files import MAX_FILE_BYTES
from teacup.lab.imports import phones
from teacup.lab.projects import projects
from teacup.terms import Collection
from teacup.web import addresses
from teacup.web.addresses import address
from teacup.web.pages import go_to, render, render_in
from teacup.web.parameters import Acting, FormCollection, FormNumber, Number, Stamps, Text, uploaded
from teacup.web.turns import IN_TURN

router = APIRouter()


@router.post("/projects/{project_id}/phone")
def start(request: Request, actor: Acting, project_id: str, collection: FormCollection) -> Response:
    if not addresses.for_others(request).reaches_others:
        return go_to(address(project_id, "phone"))
    phones.start(actor, project_id)
    return go_to(address(project_id, collection=collection))


@router.get("/projects/{project_id}/phone")
def out_of_reach(request: Request, actor: Acting, project_id: str) -> Response:
    return render_in(projects.find(actor, project_id), request, "photos/no_phone.html")


@router.post("/projects/{project_id}/phone/end")
def end(actor: Acting, project_id: str, collection: FormCollection) -> Response:
    phones.end(actor, project_id)
    return go_to(address(project_id, collection=collection))


@router.get("/phone/{token}")
def capture(
    request: Request,
    token: str,
    collection: Collection = Collection.TRAINING,
    label: Number = 0,
    group: str = "",
) -> Response:
    project = request.state.phone.project
    chosen: dict[str, Any] = {"collection": collection, "label": label, "group": group}
    return render(request, "photos/phone.html", project=project, token=token, **chosen)


@router.post("/phone/{token}", max_body_size=2 * MAX_FILE_BYTES, dependencies=IN_TURN)
def upload(
    request: Request,
    files: list[UploadFile],
    collection: FormCollection,
    label: FormNumber = 0,
    group: Text = "",
    stamps: Stamps = (),
) -> Response:
    phone: phones.Phone = request.state.phone  # the guard has checked the token
    receipt = phone.upload(map(uploaded, files), collection, label, group, stamps)
    return render(request, "parts/receipt.html", receipt=receipt)
