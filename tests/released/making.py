"""Makes the files that later versions must open. At a release: python -m tests.released.making"""

import gzip
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from app.lab import arranging, downloads, evidence, notes, runs
from app.lab.classroom import assignments, feedback
from app.lab.classroom.handing_in import HandInRun
from app.lab.starting import open_lab
from app.settings import Network, Settings
from app.words import Prompt
from tests.factories import Bench, School, photo
from tests.released.reading import account_of


def tiny(looks):
    return [photo(looks, size=(8, 8)) for _ in range(5)]


def worked_on(school):
    starter = Bench.empty(school.teacher)
    for collection in ("training", "development", "final-test"):
        for label in ("mug", "glass"):
            starter.add(collection, label, tiny(label), group=f"{collection} {label}s")
    assignment = school.assign(starter, teachers_test=False)
    learner = school.learner("Learner")
    bench = Bench(learner, assignments.start(learner, assignment.id).id)
    bench.add("development", "glass", tiny("mug")[:2])
    bench.add("unlabelled", photos=tiny("cup"))
    arranging.put_in_bin(learner, bench.id, [35])
    notes.save(learner, bench.id, Prompt.CONDITIONS, "Fenêtre, 窓", 0, "page")
    bench.predict(bench.train(hypothesis="Colour is enough"))
    runs.annotate(learner, bench.id, 1, "It was")
    evidence.set_threshold(learner, bench.id, 1, 0.9)
    runs.choose(learner, bench.id, 1)
    bench.predict(1, "final-test", look=1)
    bench.predict(1, "unlabelled")
    bench.attempt(HandInRun(run=1))
    feedback.comment(school.teacher, bench.id, "Well done")
    return bench


if __name__ == "__main__":
    folder = Path(__file__).with_name(version("teacup-lab"))
    folder.mkdir()  # a released version's files never change
    with tempfile.TemporaryDirectory() as data:
        settings = Settings(Path(data), classroom=Network())
        with open_lab(settings) as lab:
            bench = worked_on(School(lab))
            for name, download in (
                ("project.zip", downloads.whole_project(bench.actor, bench.id)),
                ("model.teacup", downloads.model(bench.actor, bench.id, 1)),
            ):
                (folder / name).write_bytes(b"".join(download.pieces))
            (folder / "expected.json").write_text(json.dumps(account_of(bench), indent=1) + "\n")
        (folder / "teacup.sqlite.gz").write_bytes(gzip.compress(settings.database.read_bytes()))
