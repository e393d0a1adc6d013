"""What a learner would miss if it were lost, as plain values."""

import json

from app.lab import browsing, downloads, notes
from app.words import Collection
from tests.factories import table


def account_of(bench):
    actor, project, board = bench.actor, bench.project, bench.board()
    binned = browsing.in_bin(actor, bench.id, 1)[1].photos
    photos = [*(one for collection in Collection for one in bench.photos(collection)), *binned]

    def answers(evaluation):
        rows = table(b"".join(downloads.predictions(actor, bench.id, evaluation.number).pieces))
        columns = ("id", "actual", "prediction", "score", "review")
        return [" ".join(row[column] for column in columns) for row in rows]

    account = {
        "project": [project.name, project.chosen_run, project.final_looks],
        "classes": [f"{one.name}: {one.rule}" for one in project.classes],
        "photos": [
            f"{one.id} {one.collection} {one.class_number} {one.group} {one.deleted} {one.digest}"
            for one in photos
        ],
        "notes": [note.text for note in notes.read(actor, bench.id)[1].values() if note.text],
        "runs": [[run.name, run.hypothesis, run.note, run.threshold] for run in board.runs],
        "results": {one.collection: answers(one) for one in board.evaluations},
    }
    return json.loads(json.dumps(account))
