"""Puts the routes together."""

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles

from teacup.intake import decoders
from teacup.lab.lab import Lab
from teacup.lab.pictures.prepared import Prepared
from teacup.settings import RESOURCES
from teacup.web import jobs, media_types, problems
from teacup.web.classroom import (
    account,
    assignments,
    devices,
    entrance,
    feedback,
    learners,
    overview,
)
from teacup.web.guard import Guard
from teacup.web.insight import evidence, experiments, inside
from teacup.web.parameters import MAX_FORM_BYTES
from teacup.web.photos import additions, albums, drops, findings, phones, splits
from teacup.web.projects import home, notes, settings
from teacup.web.runs import downloads, live, results, training, views
from teacup.web.templates import templates
from teacup.web.turns import Turns

PAGES = (
    *(home, settings, notes, jobs),
    *(albums, additions, drops, phones, splits, findings),
    *(training, views, results, live, downloads),
    *(evidence, experiments, inside),
    *(entrance, account, overview, learners, assignments, feedback, devices),
)
ALREADY_COMPRESSED = ("image/*", "font/*", "application/zip", "application/octet-stream")


def create_app(lab: Lab) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        max_body_size=MAX_FORM_BYTES,
        form_limits={"max_fields": 20_000},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for page in PAGES:
        app.include_router(page.router)
    app.add_api_route("/healthz", _healthy, response_class=PlainTextResponse)
    media_types.overrule_the_system()
    app.mount("/static", StaticFiles(directory=RESOURCES / "static"))
    app.add_middleware(GZipMiddleware, compresslevel=5, exclude_content_types=ALREADY_COMPRESSED)
    problems.explain_in(app)
    return app


def guarded_app(lab: Lab) -> Turns:
    """The guard goes around the framework, so that it sees even the framework's own answers."""
    decoders.start(Prepared.of)
    for name in templates.list_templates():
        templates.get_template(name)  # compiled now, and not while a learner waits
    return Turns(Guard(create_app(lab), lab))


async def _healthy() -> str:
    return "ok"
