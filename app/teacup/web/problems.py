"""Every error becomes a fit piece of page, the framework's own included."""

import sqlite3

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DBAPIError, OperationalError
from starlette.exceptions import HTTPException

from teacup.errors import DiskFull, NotFound, ReadOnly, Refusal, TooManyTries, as_refusal
from teacup.web.pages import render
from teacup.wording.language import N_, gettext, number
from teacup.wording.problems import said

_STATUSES: dict[type[Refusal], int] = {
    ReadOnly: 403,
    NotFound: 404,
    TooManyTries: 429,
    DiskFull: 507,
}
_PLAIN_WORDS = {
    400: N_("Teacup could not read what was sent. Reload the page and try again."),
    401: N_("You are signed out, so this was not saved. Sign in, then come back and try again."),
    404: N_("There is no page at this address."),
    405: N_("This address is not a page that you can open."),
    410: N_("This link has ended. Press “Phone” on the Photos tab for a new one."),
    413: N_("That is more than Teacup takes at once. Send it in smaller parts."),
    500: N_("Something went wrong inside Teacup. What you had saved is safe. Try again."),
    503: N_("Teacup cannot reach its database just now. Wait a moment, then try again."),
}


def problem(request: Request, status: int, message: str | None = None, code: str = "") -> Response:
    """For htmx, a banner that navigation.js lays over the page, so nothing typed is lost."""
    message = message or gettext(_PLAIN_WORDS.get(status, _PLAIN_WORDS[400]))
    template = "parts/problem.html" if "HX-Request" in request.headers else "problem.html"
    return render(
        request,
        template,
        status,
        message=message,
        signed_out=status == 401,
        code=code,
        project_id=request.path_params.get("project_id"),
    )


def _explain(request: Request, error: Exception) -> Response:
    if refusal := as_refusal(error):
        return problem(
            request, _STATUSES.get(type(refusal), 422), said(refusal.problem), refusal.problem.code
        )
    if isinstance(error, HTTPException):
        return problem(request, error.status_code)
    if isinstance(error, RequestValidationError):
        return problem(request, 422, _unfit_field(error))
    return problem(request, 503 if _database_is_away(error) else 500)


def _database_is_away(error: Exception) -> bool:
    if not isinstance(error, DBAPIError):
        return False
    if isinstance(error.orig, sqlite3.Error):  # another program holds the file
        return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
    could_not_connect = isinstance(error, OperationalError) and error.statement is None
    return error.connection_invalidated or could_not_connect


def _unfit_field(error: RequestValidationError) -> str:
    first = error.errors()[0]
    field = next(part for part in reversed(first["loc"]) if isinstance(part, str))
    bounds = first.get("ctx", {})
    if "ge" in bounds:
        least = number(bounds["ge"])
        return gettext("Check “%(field)s”: it must be at least %(n)s.", field=field, n=least)
    if "le" in bounds:
        most = number(bounds["le"])
        return gettext("Check “%(field)s”: it must be at most %(n)s.", field=field, n=most)
    if first["type"] == "missing":
        return gettext("Check “%(field)s”: it is empty.", field=field)
    return gettext("Check “%(field)s”: Teacup cannot use what is in it.", field=field)


def explain_outage(request: Request, error: Exception) -> Response:
    """A full disk, or a database that is away. Anything else is a fault, and is raised again."""
    if as_refusal(error) is None and not _database_is_away(error):
        raise error
    return _explain(request, error)


def explain_in(app: FastAPI) -> None:
    for kind in (Refusal, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, _explain)
    for failure in (DBAPIError, OSError):
        app.add_exception_handler(failure, explain_outage)
