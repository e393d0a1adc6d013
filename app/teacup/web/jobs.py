"""The page that shows slow work, and leads on to its result."""

import json

from fastapi import APIRouter, Request, Response

from teacup.errors import refusal_for
from teacup.formats.sources.reading import Corrections
from teacup.lab.classroom.hand_ins import HandedIn
from teacup.lab.imports.additions import Receipt
from teacup.lab.imports.drops import Added
from teacup.lab.imports.new_projects import Opened
from teacup.lab.imports.plans import HandedBack
from teacup.lab.insight.experiments import PredictedBoth
from teacup.lab.insight.studies import Studied
from teacup.lab.job_kinds import outcome_of
from teacup.lab.jobs import queue
from teacup.lab.jobs.work import Failed, Outcome
from teacup.lab.photos.views import Downloaded
from teacup.lab.runs.evaluations import Predicted
from teacup.lab.runs.training import Trained
from teacup.store.tables.jobs import Job, JobState
from teacup.web.addresses import address, preview_address, with_query
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting
from teacup.web.photos.corrections import Choices

router = APIRouter(prefix="/jobs/{job_id}")

POLL_SECONDS = 0.4  # a poll is held open this long, and answers the moment that the work ends


def follow(job: Job) -> Response:
    """The answer to a request that has just started this job."""
    outcome = outcome_of(job)
    if isinstance(outcome, Failed) and not outcome.skipped:
        raise refusal_for(outcome.problem)
    return go_to(_next_page(job, outcome) if _is_plain_success(job, outcome) else f"/jobs/{job.id}")


@router.get("")
def show(request: Request, actor: Acting, job_id: str) -> Response:
    polling = request.headers.get("HX-Source") == "div#job"
    job = queue.find(actor, job_id, patience=POLL_SECONDS if polling else 0)
    outcome = outcome_of(job)
    onward = _next_page(job, outcome)
    if _is_plain_success(job, outcome):
        return go_to(onward)
    return render(request, "job.html", job=job, outcome=outcome, onward=onward)


@router.post("/cancel")
def cancel(actor: Acting, job_id: str) -> Response:
    queue.cancel(actor, job_id)
    return go_to(f"/jobs/{job_id}")


def receipt_in(outcome: Outcome | None) -> Receipt:
    return outcome.receipt if isinstance(outcome, Added | Opened) else Receipt()


def _is_plain_success(job: Job, outcome: Outcome | None) -> bool:
    """Or else the job's own page has something to say."""
    return job.state is JobState.DONE and not receipt_in(outcome).needs_reading


def _next_page(job: Job, outcome: Outcome | None) -> str:
    if isinstance(outcome, Opened):
        return address(outcome.project)
    if isinstance(outcome, HandedBack):
        return _preview_of(job, outcome.upload)
    if job.project_id is None:
        return "/views" if isinstance(outcome, Downloaded) else "/"
    match outcome:
        case Trained(run=run):
            return address(job.project_id, "train", run=run)
        case Downloaded():
            return address(job.project_id, "train")
        case Predicted(evaluation=evaluation):
            return address(job.project_id, "test", result=evaluation)
        case PredictedBoth(first=first, second=second):
            return address(job.project_id, "experiments/two-runs", first=first, second=second)
        case Studied(question=question):
            return address(job.project_id, f"experiments/{question}")
        case Added(collection=collection, change=change):
            return address(job.project_id, collection=collection, change=change)
        case HandedIn():
            return address(job.project_id, "assignment")
    return address(job.project_id)


def _preview_of(job: Job, upload_id: str) -> str:
    here = preview_address(job.project_id, upload_id)
    if not job.details.get("fates"):
        return here
    read = Choices.written(Corrections.model_validate(job.details.get("corrections", {})))
    fates = job.details.get("fates", {})
    chosen = json.dumps({name: fate for name, fate in fates.items() if fate != "new"})
    collection, group = job.details["collection"], job.details.get("group")
    return with_query(here, read=read, collection=collection, group=group, chosen=chosen, again=1)
