"""The Photos tab, one photo's page, and the bin."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import BaseModel, Json

from app.intake.files import MAX_FILE_BYTES
from app.intake.working_copy import is_png
from app.lab import adding, arranging, browsing
from app.lab.tallies import Place
from app.web.asking import Acting, FormNumber, Number, Text, uploaded
from app.web.pages import address, go_to, render, render_in
from app.words import Collection

router = APIRouter(prefix="/projects/{project_id}")


class Selection(BaseModel):
    """The ticked photos, the button that was pressed, and the page that it was on."""

    do: Literal["relabel", "move", "group", "delete", "restore"]
    photo: list[Number] = []
    shelf: list[Number] = []  # every photo of these classes, on this page or not
    at: Collection = Collection.TRAINING
    only: Number = 0
    page: Number = 0
    to: Collection = Collection.TRAINING
    label: Number = 0
    group: str = ""


class Twins(BaseModel):
    """Photos that the project already has, each with the place where it was offered again."""

    do: Literal["move", "keep"]
    twin: list[Json[tuple[Number, tuple[Collection, Number | None, str, bool]]]] = []


@router.get("/photos")
def album(
    request: Request,
    actor: Acting,
    project_id: str,
    collection: Collection = Collection.TRAINING,
    only: Number = 0,
    page: Number = 1,
    change: str = "",
) -> Response:
    album = browsing.album(actor, project_id, collection, only, page)
    return render_in(
        album.project,
        request,
        "photos.html",
        album=album,
        collection=collection,
        only=only,
        change=arranging.last_change(actor, project_id, change) if change else None,
    )


@router.post("/photos", max_body_size=2 * MAX_FILE_BYTES)
def upload(
    request: Request,
    actor: Acting,
    project_id: str,
    files: list[UploadFile],
    collection: Annotated[Collection, Form()],
    label: FormNumber = 0,
    group: Text = "",
) -> Response:
    receipt = adding.upload(actor, project_id, map(uploaded, files), collection, label, group)
    return render(request, "parts/receipt.html", receipt=receipt)


@router.post("/photos/twins")
def settle_twins(actor: Acting, project_id: str, form: Annotated[Twins, Form()]) -> Response:
    wanted = [(number, Place(*place[:3])) for number, place in form.twin]
    collection = wanted[0][1].collection if wanted else None
    if form.do == "keep":
        adding.keep_both(actor, project_id, wanted)
        return go_to(address(project_id, collection=collection))
    change = arranging.move_each(actor, project_id, wanted)
    return go_to(address(project_id, collection=collection, change=change.id))


@router.post("/photos/selected")
def arrange(actor: Acting, project_id: str, form: Annotated[Selection, Form()]) -> Response:
    numbers = set(form.photo)
    for label in set(form.shelf):
        numbers.update(browsing.numbers_on_shelf(actor, project_id, form.at, label or None))
    match form.do:
        case "relabel":
            change = arranging.move(actor, project_id, numbers, None, form.label)
        case "move":
            label = form.label if form.at is Collection.UNLABELLED else 0
            change = arranging.move(actor, project_id, numbers, form.to, label)
        case "group":
            change = arranging.name_group(actor, project_id, numbers, form.group)
        case "delete":
            change = arranging.put_in_bin(actor, project_id, numbers)
        case "restore":
            change = arranging.restore(actor, project_id, numbers)
    return go_to(
        address(project_id, collection=form.at, only=form.only, page=form.page, change=change.id)
    )


@router.post("/changes/{change_id}/undo")
def undo(
    actor: Acting, project_id: str, change_id: str, at: Annotated[Collection | None, Form()] = None
) -> Response:
    arranging.undo(actor, project_id, change_id)
    return go_to(address(project_id, collection=at))


@router.get("/photos/{number}")
def one_photo(request: Request, actor: Acting, project_id: str, number: Number) -> Response:
    project, photo = browsing.photo(actor, project_id, number)
    return render_in(project, request, "photo.html", photo=photo)


@router.get("/photos/{number}/{size}")
def picture(
    actor: Acting, project_id: str, number: Number, size: Literal["thumbnail", "picture"]
) -> Response:
    data = browsing.picture(actor, project_id, number, thumbnail=size == "thumbnail")
    # With accounts the computer may be shared, and signing out must leave no photo on it.
    headers = {} if actor.account else {"Cache-Control": "private, max-age=3600"}
    return Response(data, media_type="image/png" if is_png(data) else "image/jpeg", headers=headers)


@router.get("/bin")
def show_bin(request: Request, actor: Acting, project_id: str, page: Number = 1) -> Response:
    project, shelf = browsing.in_bin(actor, project_id, page)
    return render_in(project, request, "bin.html", shelf=shelf)


@router.post("/bin/empty")
def empty_bin(actor: Acting, project_id: str) -> Response:
    arranging.empty_bin(actor, project_id)
    return go_to(address(project_id, "bin"))
