"""Every kind of job, and what one gave."""

from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.imports.drops import AddDrop
from teacup.lab.imports.new_projects import MakeSample, OpenProject
from teacup.lab.imports.plans import HandedBack
from teacup.lab.insight.experiments import PredictBoth
from teacup.lab.insight.findings import CheckPhotos
from teacup.lab.insight.studies import CompareMethods, TryFewerPhotos
from teacup.lab.jobs.work import Failed, Outcome, Work
from teacup.lab.photos.views import Describe, DownloadView
from teacup.lab.runs.evaluations import Predict
from teacup.lab.runs.training import Train
from teacup.store.tables.jobs import Job, JobState

WORK: tuple[type[Work], ...] = (
    Train,
    Predict,
    OpenProject,
    MakeSample,
    AddDrop,
    HandInRun,
    PredictBoth,
    CompareMethods,
    TryFewerPhotos,
    CheckPhotos,
    Describe,
    DownloadView,
)


def outcome_of(job: Job) -> Outcome | None:
    """None for a job that has not ended, or was cancelled."""
    if job.state is JobState.FAILED:
        return Failed.model_validate(job.outcome)
    if "upload" in job.outcome:
        return HandedBack.model_validate(job.outcome)
    if job.state is JobState.DONE:
        kind = next(kind for kind in WORK if kind.__name__ == job.kind)
        return kind.gives.model_validate(job.outcome)
    return None
