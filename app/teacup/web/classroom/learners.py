"""A classroom's learners: the list of names, sign-in cards, and one learner's page."""

from base64 import urlsafe_b64encode
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from pydantic import Base64UrlBytes

from teacup.formats.tables import name_list, sheets
from teacup.intake.files import in_memory
from teacup.lab.classroom import learners, overview, rooms
from teacup.web import addresses
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting, Text, uploaded
from teacup.wording import encodings
from teacup.wording.language import gettext

MAX_KEPT_BYTES = 750_000  # as base64, it must fit in one field of a form

router = APIRouter()


@router.get("/classrooms/{classroom_id}/learners")
def show(request: Request, actor: Acting, classroom_id: str, ended: bool = False) -> Response:
    classroom, everyone = rooms.with_learners(actor, classroom_id)
    return render(
        request, "classroom/learners.html", classroom=classroom, learners=everyone, ended=ended
    )


@router.post("/classrooms/{classroom_id}/end-lesson")
def end_lesson(actor: Acting, classroom_id: str) -> Response:
    rooms.end_lesson(actor, classroom_id)
    return go_to(f"/classrooms/{classroom_id}/learners?ended=true")


@router.post("/classrooms/{classroom_id}/names")
def check_names(
    request: Request,
    actor: Acting,
    classroom_id: str,
    pasted: Text = "",
    file: UploadFile | None = None,
    kept: Annotated[Base64UrlBytes, Form()] = b"",
    encoding: Text = "",
) -> Response:
    """A file that is not Unicode goes back in the page as `kept`, to be read another way."""
    rooms.find(actor, classroom_id)
    name = gettext("The list")
    if file or kept:
        brought = uploaded(file) if file else in_memory(kept, name)
        tables, encoding = sheets.read(brought, encoding)
        kept = brought.read() if encoding and brought.size <= MAX_KEPT_BYTES else b""
    else:
        tables, encoding = [sheets.in_text(name, pasted)], ""
    listed = name_list.names_in(tables)
    classroom, new = learners.preview(actor, classroom_id, listed)
    return render(
        request,
        "classroom/names.html",
        classroom=classroom,
        listed=listed,
        new=new,
        encoding=encoding,
        encodings=dict(encodings.choices(encoding)),
        kept=urlsafe_b64encode(kept).decode(),
    )


@router.post("/classrooms/{classroom_id}/learners")
def enrol(request: Request, actor: Acting, classroom_id: str, names: Text = "") -> Response:
    cards = learners.enrol(actor, classroom_id, names.splitlines())
    return _cards(request, actor, classroom_id, cards)


@router.post("/classrooms/{classroom_id}/passwords")
def reset(request: Request, actor: Acting, classroom_id: str, only: Text = "") -> Response:
    return _cards(request, actor, classroom_id, learners.reset_passwords(actor, classroom_id, only))


@router.get("/learners/{learner_id}")
def one_learner(request: Request, actor: Acting, learner_id: str) -> Response:
    classroom, learner, projects = overview.one_learner(actor, learner_id)
    return render(
        request, "classroom/learner.html", classroom=classroom, learner=learner, projects=projects
    )


@router.post("/learners/{learner_id}/erase")
def erase(actor: Acting, learner_id: str) -> Response:
    return go_to(f"/classrooms/{learners.erase(actor, learner_id).classroom_id}/learners")


def _cards(
    request: Request, actor: Acting, classroom_id: str, cards: list[learners.Card]
) -> Response:
    classroom, where = rooms.find(actor, classroom_id), addresses.for_others(request)
    return render(request, "classroom/cards.html", classroom=classroom, cards=cards, where=where)
