"""The Photos tab, one photo's page, and the bin."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from teacup.lab.access.actor import Actor
from teacup.lab.imports import phones
from teacup.lab.photos import albums, changes, erasure, selections, undoing
from teacup.terms import Collection
from teacup.web import addresses
from teacup.web.addresses import address
from teacup.web.pages import go_to, render_in
from teacup.web.parameters import Acting, Number
from teacup.web.templates import media_type

router = APIRouter(prefix="/projects/{project_id}")


class Selection(BaseModel):
    """The ticked photos, the button that was pressed, and the page that it was on."""

    do: Literal["relabel", "move", "group", "delete", "restore"]
    photo: list[Number] = []
    shelf: list[Number] = []  # every photo of these classes, on this page or not
    unticked: list[Number] = []  # but for these
    at: Collection = Collection.TRAINING
    only: Number = 0
    page: Number = 0
    to: Collection = Collection.TRAINING
    label: Number = 0
    group: str = ""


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
    album = albums.album(actor, project_id, collection, only, page)
    return render_in(
        album.project,
        request,
        "photos/photos.html",
        album=album,
        collection=collection,
        only=only,
        phone=phones.current(actor, project_id),
        where=partial(addresses.for_others, request),
        change=changes.last_change(actor, project_id, change) if change else None,
    )


@router.post("/photos/selected")
def arrange(actor: Acting, project_id: str, form: Annotated[Selection, Form()]) -> Response:
    numbers, at = _selected(actor, project_id, form), form.at
    match form.do:
        case "relabel":
            change = selections.move(actor, project_id, numbers, None, form.label)
        case "move":
            label = form.label if form.at is Collection.UNLABELLED else 0
            change = selections.move(actor, project_id, numbers, form.to, label)
        case "group":
            change = selections.name_group(actor, project_id, numbers, form.group)
        case "delete":
            change = selections.put_in_bin(actor, project_id, numbers)
        case "restore":
            change = selections.restore(actor, project_id, numbers)
            at = change.collection or at
    return go_to(
        address(project_id, collection=at, only=form.only, page=form.page, change=change.id)
    )


def _selected(actor: Actor, project_id: str, form: Selection) -> set[int]:
    numbers = set(form.photo)
    for label in set(form.shelf):
        numbers.update(
            albums.numbers_in_bin(actor, project_id)
            if form.do == "restore"
            else albums.numbers_on_shelf(actor, project_id, form.at, label or None)
        )
    return numbers.difference(form.unticked)


@router.post("/changes/{change_id}/undo")
def undo(
    actor: Acting, project_id: str, change_id: str, at: Annotated[Collection | None, Form()] = None
) -> Response:
    undoing.undo(actor, project_id, change_id)
    return go_to(address(project_id, collection=at, change=change_id))


@router.get("/photos/{number}")
def one_photo(request: Request, actor: Acting, project_id: str, number: Number) -> Response:
    project, photo = albums.photo(actor, project_id, number)
    return render_in(project, request, "photos/photo.html", photo=photo)


@router.get("/photos/{number}/{size}")
def picture(
    actor: Acting, project_id: str, number: Number, size: Literal["thumbnail", "picture"]
) -> Response:
    data = albums.picture(actor, project_id, number, thumbnail=size == "thumbnail")
    # With accounts the computer may be shared, and signing out must leave no photo on it.
    headers = {} if actor.account else {"Cache-Control": "private, max-age=3600"}
    return Response(data, media_type=media_type(data), headers=headers)


@router.get("/bin")
def show_bin(request: Request, actor: Acting, project_id: str, page: Number = 1) -> Response:
    project, shelf = albums.in_bin(actor, project_id, page)
    return render_in(project, request, "photos/bin.html", shelf=shelf)


@router.post("/bin/empty")
def empty_bin(actor: Acting, project_id: str) -> Response:
    erasure.empty_bin(actor, project_id)
    return go_to(address(project_id, "bin"))
