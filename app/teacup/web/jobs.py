"""The page that shows slow work, and leads on to its result."""

from fastapi import APIRouter, Request, Response

from teacup.errors import Refusal
from teacup.lab.imports import drops
from teacup.lab.jobs import queue
from teacup.store.tables.jobs import Job, JobState
from teacup.web.addresses import address
from teacup.web.pages import go_to, render
from teacup.web.parameters import Acting

router = APIRouter(prefix="/jobs/{job_id}")

POLL_SECONDS = 0.4  # a poll is held open this long, and answers the moment that the work ends


def follow(job: Job) -> Response:
    """The answer to a request that has just started this job."""
    if job.state is JobState.FAILED:
        code, values = job.outcome["problem"]
        raise Refusal(code, **values)
    return go_to(_result_page(job) or f"/jobs/{job.id}")


@router.get("")
def show(request: Request, actor: Acting, job_id: str) -> Response:
    polling = request.headers.get("HX-Source") == "div#job"
    job = queue.find(actor, job_id, patience=POLL_SECONDS if polling else 0)
    if result := _result_page(job):
        return go_to(result)
    return render(request, "job.html", job=job, receipt=drops.receipt_of(job))


@router.post("/cancel")
def cancel(actor: Acting, job_id: str) -> Response:
    queue.cancel(actor, job_id)
    return go_to(f"/jobs/{job_id}")


def _result_page(job: Job) -> str | None:
    """None while the job's own page has something to say."""
    outcome = job.outcome
    if job.state is not JobState.DONE or drops.receipt_of(job).needs_reading:
        return None
    if (project_id := job.project_id or outcome.get("project")) is None:
        return f"/{outcome['page']}"
    if "evaluation" in outcome:
        return address(project_id, "test", result=outcome["evaluation"])
    if "run" in outcome:
        return address(project_id, "train", run=outcome["run"])
    query = {name: outcome.get(name) for name in ("collection", "change")} | outcome.get(
        "query", {}
    )
    return address(project_id, outcome.get("page", "photos"), **query)
