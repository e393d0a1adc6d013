"""The pages that a stranger may see: signing in, joining, and a teacher's invitation."""

import re

from fastapi import APIRouter, Request, Response

from teacup.lab.access import accounts, secrets
from teacup.lab.classroom import learners, teachers
from teacup.web import cookies
from teacup.web.pages import go_to, render
from teacup.web.parameters import Client, Entering, Text

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(request: Request, _: Entering, then: str = "") -> Response:
    if request.state.actor:
        return go_to(_own_page(then))
    return render(request, "accounts/sign_in.html", then=then)


@router.post("/sign-in")
def sign_in(
    request: Request,
    lab: Entering,
    client: Client,
    name: Text = "",
    password: Text = "",
    then: Text = "",
) -> Response:
    device = cookies.read(request, cookies.DEVICE)
    return _enter(request, accounts.sign_in(lab, name, password, client, device), then)


@router.get("/join")
def join_page(request: Request, _: Entering, code: str = "") -> Response:
    return render(request, "accounts/join.html", code=code, shortest=secrets.SHORTEST_FOR_LEARNERS)


@router.post("/join")
def join(
    request: Request,
    lab: Entering,
    client: Client,
    code: Text = "",
    name: Text = "",
    password: Text = "",
) -> Response:
    return _enter(request, learners.join(lab, code, name, password, client))


@router.get("/join/teacher/{token}")
def invitation(request: Request, lab: Entering, token: str) -> Response:
    teachers.check_invitation(lab, token)
    shortest = secrets.SHORTEST_FOR_TEACHERS
    return render(request, "accounts/new_teacher.html", token=token, shortest=shortest)


@router.post("/join/teacher/{token}")
def accept(
    request: Request, lab: Entering, token: str, name: Text = "", password: Text = ""
) -> Response:
    return _enter(request, teachers.accept(lab, token, name, password))


def _enter(request: Request, granted: accounts.Pass, then: str = "") -> Response:
    if earlier := cookies.read(request, cookies.SESSION):
        accounts.sign_out(request.state.lab, earlier)
    return cookies.give(request, go_to(_own_page(then)), granted)


def _own_page(path: str) -> str:
    """Never another site's, as a path that starts with two slashes would be."""
    return path if re.fullmatch(r"/\w[\w/?=&%.-]*", path, re.ASCII) else "/"
