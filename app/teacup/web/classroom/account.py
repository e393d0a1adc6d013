"""One's own account: its password, signing out, and for a teacher, inviting another."""

from fastapi import APIRouter, Request, Response

from teacup.lab.access import accounts
from teacup.lab.classroom import teachers
from teacup.web import addresses, cookies
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting, Entering, Text

router = APIRouter()


@router.get("/account")
def show(request: Request, _: Entering, saved: bool = False) -> Response:
    return render(request, "accounts/account.html", saved=saved, link=None)


@router.post("/account/password")
def change_password(request: Request, actor: Acting, old: Text = "", new: Text = "") -> Response:
    granted = accounts.change_password(actor, old, new)
    return cookies.give(request, go_to("/account?saved=1"), granted)


@router.post("/account/invitations")
def invite(request: Request, actor: Acting) -> Response:
    link = f"{addresses.for_others(request).url}/join/teacher/{teachers.invite(actor)}"
    return render(request, "accounts/account.html", saved=False, link=link)


@router.post("/sign-in/end")
def sign_out(request: Request, lab: Entering) -> Response:
    """Open to strangers, so that it also works for somebody whose session has run out."""
    accounts.sign_out(lab, cookies.read(request, cookies.SESSION))
    return cookies.take_back(request, go_to("/sign-in#out"))
