"""The downloads of the Test & export tab."""

from fastapi import APIRouter, Response
from fastapi.responses import HTMLResponse

from teacup.lab.access.actor import Actor
from teacup.lab.exports import downloads
from teacup.lab.insight import report
from teacup.settings import RESOURCES
from teacup.web.pages import attachment
from teacup.web.parameters import Acting, Number
from teacup.web.templates import templates

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/download")
def whole_project(actor: Acting, project_id: str, run: Number = 0) -> Response:
    return attachment(downloads.whole_project(actor, project_id, run))


@router.get("/runs/{run}/model")
def model(actor: Acting, project_id: str, run: Number) -> Response:
    return attachment(downloads.model(actor, project_id, run))


@router.get("/runs/{run}/download")
def whole_run(actor: Acting, project_id: str, run: Number) -> Response:
    page = _report(actor, project_id, run).encode()
    return attachment(downloads.whole_run(actor, project_id, run, page))


@router.get("/runs/{run}/onnx")
def onnx(actor: Acting, project_id: str, run: Number) -> Response:
    return attachment(downloads.onnx(actor, project_id, run))


@router.get("/runs/{run}/report")
def show_report(actor: Acting, project_id: str, run: Number) -> Response:
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; frame-ancestors 'none'"
    return HTMLResponse(
        _report(actor, project_id, run), headers={"Content-Security-Policy": policy}
    )


@router.get("/results/{result}/predictions.csv")
def predictions(actor: Acting, project_id: str, result: Number) -> Response:
    return attachment(downloads.predictions(actor, project_id, result))


def _report(actor: Actor, project_id: str, run: int) -> str:
    """With its styles and pictures inside, so that it needs nothing else."""
    shown = report.of(actor, project_id, run)
    styles = (RESOURCES / "static/teacup.css").read_text("utf-8")
    return templates.get_template("runs/report.html").render(report=shown, styles=styles)
