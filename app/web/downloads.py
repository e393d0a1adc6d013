"""The downloads of the Test & export tab."""

from fastapi import APIRouter, Response

from app.lab import downloads
from app.web.asking import Acting, Number
from app.web.pages import attachment

router = APIRouter(prefix="/projects/{project_id}")


@router.get("/download")
def whole_project(actor: Acting, project_id: str, run: Number = 0) -> Response:
    return attachment(downloads.whole_project(actor, project_id, run))


@router.get("/runs/{run}/model")
def model(actor: Acting, project_id: str, run: Number) -> Response:
    return attachment(downloads.model(actor, project_id, run))


@router.get("/runs/{run}/download")
def whole_run(actor: Acting, project_id: str, run: Number) -> Response:
    return attachment(downloads.whole_run(actor, project_id, run))


@router.get("/results/{result}/predictions.csv")
def predictions(actor: Acting, project_id: str, result: Number) -> Response:
    return attachment(downloads.predictions(actor, project_id, result))
