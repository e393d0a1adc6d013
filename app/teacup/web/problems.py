"""Every error becomes a fit piece of page, the framework's own included."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from teacup.errors import DiskFull, NotFound, ReadOnly, Refusal, TooManyTries, as_refusal
from teacup.web.pages import render
from teacup.wording.problems import said

_STATUSES: dict[type[Refusal], int] = {
    ReadOnly: 403,
    NotFound: 404,
    TooManyTries: 429,
    DiskFull: 507,
}
_PLAIN_WORDS = {
    400: "Teacup could not read what was sent. Reload the page and try again.",
    401: "You are signed out, so this was not saved. Sign in, then come back and try again.",
    404: "There is no page at this address.",
    405: "This address is not a page that you can open.",
    410: "This link has ended. Press “Phone” on the Photos tab for a new one.",
    413: "That is more than Teacup takes at once. Send it in smaller parts.",
    500: "Something went wrong inside Teacup. What you had saved is safe. Try again.",
}


def problem(request: Request, status: int, message: str | None = None) -> Response:
    """For htmx, a banner that navigation.js lays over the page, so nothing typed is lost."""
    message = message or _PLAIN_WORDS.get(status, _PLAIN_WORDS[400])
    template = "parts/problem.html" if "HX-Request" in request.headers else "problem.html"
    return render(request, template, status, message=message, signed_out=status == 401)


def _explain(request: Request, error: Exception) -> Response:
    if refusal := as_refusal(error):
        return problem(request, _STATUSES.get(type(refusal), 422), said(refusal.problem))
    if isinstance(error, HTTPException):
        return problem(request, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = next(part for part in reversed(first["loc"]) if isinstance(part, str))
        return problem(request, 422, f"Check “{field}”: {first['msg'].lower()}.")
    return problem(request, 500)


def _explain_if_disk_full(request: Request, error: Exception) -> Response:
    if as_refusal(error) is None:
        raise error
    return _explain(request, error)


def explain_in(app: FastAPI) -> None:
    for kind in (Refusal, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    for failure in (OperationalError, OSError):
        app.add_exception_handler(failure, _explain_if_disk_full)
