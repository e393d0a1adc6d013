"""Puts the routes together."""

from fastapi import FastAPI
from fastapi.responses import PlainTextResponse
from fastapi.staticfiles import StaticFiles

from app.intake import decoders
from app.lab.actor import Lab
from app.lab.preparing import Prepared
from app.settings import RESOURCES
from app.web import (
    adding,
    downloads,
    drops,
    evidence,
    experiments,
    findings,
    home,
    inside,
    jobs,
    live,
    notes,
    phone,
    photos,
    problems,
    project,
    results,
    split,
    train,
    views,
)
from app.web.asking import MAX_FORM_BYTES
from app.web.classroom import account, assignments, devices, entrance, feedback, learners, overview
from app.web.guard import Guard
from app.web.pages import templates
from app.web.turns import Turns

PAGES = (
    *(home, project, photos, adding, drops, phone, split, findings, notes, train, views, jobs),
    *(results, evidence, experiments, inside, live, downloads),
)
CLASSROOM_PAGES = (entrance, account, overview, learners, assignments, feedback, devices)


def create_app(lab: Lab) -> FastAPI:
    app = FastAPI(
        openapi_url=None,
        max_body_size=MAX_FORM_BYTES,
        form_limits={"max_fields": 20_000},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    for page in PAGES + CLASSROOM_PAGES:
        app.include_router(page.router)
    app.add_api_route("/healthz", _healthy, response_class=PlainTextResponse)
    app.mount("/static", StaticFiles(directory=RESOURCES / "static"))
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
