"""What a learner would miss if it were lost, as plain values."""

import json

from sqlalchemy import select

from teacup.lab.classroom.gradebook import SCORED_ON
from teacup.lab.exports import downloads
from teacup.lab.job_kinds import outcome_of
from teacup.lab.photos import albums
from teacup.lab.projects import notes
from teacup.store.tables.jobs import Job
from teacup.store.tables.projects import Change
from teacup.store.tables.teaching import HandIn
from teacup.terms import Collection
from teacup.web.jobs import receipt_in
from teacup.web.templates import templates
from teacup.wording.problems import said
from tests.factories import table


def _answers(bench, evaluation):
    download = downloads.predictions(bench.actor, bench.id, evaluation.number)
    rows = table(b"".join(download.pieces))
    columns = ("id", "actual", "prediction", "score", "review")
    return [" ".join(row[column] for column in columns if column in row) for row in rows]


def account_of(bench):
    actor, project, board = bench.actor, bench.project, bench.board()
    binned = albums.in_bin(actor, bench.id, 1)[1].photos
    photos = [*(one for collection in Collection for one in bench.photos(collection)), *binned]

    account = {
        "project": [project.name, project.chosen_run, project.final_looks],
        "classes": [f"{one.name}: {one.rule}" for one in project.classes],
        "photos": [
            f"{one.id} {one.collection} {one.class_number} {one.group} {one.deleted} {one.digest}"
            for one in photos
        ],
        "notes": [note.text for note in notes.read(actor, bench.id)[1].values() if note.text],
        "runs": [[run.name, run.hypothesis, run.note, run.threshold] for run in board.runs],
        "results": {one.collection: _answers(bench, one) for one in board.evaluations},
    }
    return json.loads(json.dumps(account))


def classroom_account_of(bench):
    """With what only a database holds, in the words that its pages show."""
    with bench.actor.lab.database.read() as db:
        changes = db.scalars(select(Change).order_by(Change.created)).all()
        hand_ins = db.scalars(select(HandIn).order_by(HandIn.created)).all()
        jobs = db.scalars(select(Job).where(~Job.in_background).order_by(Job.created)).all()
    return {
        "project": account_of(bench),
        "answers": [_answers(bench, one) for one in bench.board().evaluations],
        "undo": [[change.id, _summary(change)] for change in changes],
        "hand_ins": [
            [one.run_name, SCORED_ON[one.scored_on], one.right, one.total] for one in hand_ins
        ],
        "jobs": [[job.id, job.kind, job.state, _said_by(job)] for job in jobs],
    }


def _summary(change):
    return templates.get_template("macros/changes.html").module.summary(change).striptags()


def _said_by(job):
    outcome = outcome_of(job)
    problems = [outcome.problem] if job.state == "failed" else receipt_in(outcome).skipped
    return list(map(said, problems))
