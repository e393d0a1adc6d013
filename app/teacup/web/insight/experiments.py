"""The log, two runs side by side, other methods, and whether more photos would help."""

from fastapi import APIRouter, Request, Response

from teacup.lab.exports import run_log
from teacup.lab.insight import experiments, studies
from teacup.lab.jobs import queue
from teacup.lab.runs import runs
from teacup.learn.evidence.growth import Growth
from teacup.learn.evidence.methods import ENOUGH, Comparison
from teacup.web.edits import Edited, answer
from teacup.web.jobs import follow
from teacup.web.pages import attachment, render_in
from teacup.web.parameters import Acting, FormNumber, Number

router = APIRouter(prefix="/projects/{project_id}/experiments")


@router.get("")
def log(request: Request, actor: Acting, project_id: str) -> Response:
    shown = experiments.log(actor, project_id)
    return render_in(shown.board.project, request, "experiments/log.html", log=shown)


@router.get("/log.csv")
def log_csv(actor: Acting, project_id: str) -> Response:
    return attachment(run_log.log_csv(actor, project_id))


@router.post("/notes/{run}")
def annotate(actor: Acting, project_id: str, run: Number, edit: Edited) -> Response:
    return answer(lambda: runs.annotate(actor, project_id, run, edit))


@router.get("/two-runs")
def two_runs(
    request: Request, actor: Acting, project_id: str, first: Number = 0, second: Number = 0
) -> Response:
    shown = experiments.side_by_side(actor, project_id, first, second)
    return render_in(shown.board.project, request, "experiments/two_runs.html", shown=shown)


@router.post("/two-runs")
def predict_both(
    actor: Acting, project_id: str, first: FormNumber = 0, second: FormNumber = 0
) -> Response:
    work = experiments.PredictBoth(first=first, second=second)
    return follow(queue.submit(actor, work, project_id))


@router.get("/methods")
def methods(request: Request, actor: Acting, project_id: str) -> Response:
    project, study = studies.kept(actor, project_id, studies.CompareMethods, Comparison)
    return render_in(project, request, "experiments/methods.html", study=study, enough=ENOUGH)


@router.post("/methods")
def compare_methods(actor: Acting, project_id: str) -> Response:
    return follow(queue.submit(actor, studies.CompareMethods(), project_id))


@router.get("/more-photos")
def more_photos(request: Request, actor: Acting, project_id: str) -> Response:
    project, study = studies.kept(actor, project_id, studies.TryFewerPhotos, Growth)
    return render_in(project, request, "experiments/more_photos.html", study=study)


@router.post("/more-photos")
def try_fewer_photos(actor: Acting, project_id: str) -> Response:
    return follow(queue.submit(actor, studies.TryFewerPhotos(), project_id))
