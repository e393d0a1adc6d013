"""Makes the files that later versions must open. At a release: python -m tests.released.making"""

import gzip
import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from teacup.edits import Edit
from teacup.host.startup import open_lab
from teacup.lab.classroom import assignments, feedback
from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.exports import downloads
from teacup.lab.imports import new_projects
from teacup.lab.insight import evidence, experiments, studies
from teacup.lab.jobs import queue
from teacup.lab.photos import selections, splits
from teacup.lab.projects import classes, notes
from teacup.lab.runs import runs
from teacup.lab.runs.evaluations import Predict
from teacup.lab.runs.training import Train
from teacup.settings import Network, Settings
from teacup.terms import Collection, Prompt
from teacup.wording.samples import words_of
from tests.factories import Bench, School, photo, zip_of
from tests.models import downloaded
from tests.released.reading import account_of, classroom_account_of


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
    selections.put_in_bin(learner, bench.id, [35])
    notes.save(learner, bench.id, Prompt.CONDITIONS, "Fenêtre, 窓", 0, "page")
    bench.predict(bench.train(hypothesis="Colour is enough"))
    runs.annotate(learner, bench.id, 1, Edit("It was"))
    evidence.set_threshold(learner, bench.id, 1, 0.9)
    runs.choose(learner, bench.id, 1)
    bench.predict(1, "final-test", look=1)
    bench.predict(1, "unlabelled")
    bench.attempt(HandInRun(run=1))
    feedback.comment(school.teacher, bench.id, "Well done")
    return bench


def in_a_classroom(school):
    """Pretrained runs, every kind of hand-in and of Undo, ended jobs, and two that still wait."""
    starter = Bench.empty(school.teacher)
    for collection in ("training", "development", "final-test"):
        for label in ("mug", "glass"):
            starter.add(collection, label, tiny(label))
    given, kept = school.assign(starter, teachers_test=False), school.assign(starter)

    for name, collection, look in (("Early", "development", 0), ("Late", "final-test", 1)):
        other = school.learner(name)
        bench = Bench(other, assignments.start(other, given.id).id)
        runs.choose(other, bench.id, bench.train())
        bench.predict(1, collection, look)
        bench.attempt(HandInRun(run=1))

    learner = school.learner("Learner")
    bench = Bench(learner, assignments.start(learner, kept.id).id)
    _rearrange(bench)
    bench.predict(bench.train(view="quick"))
    bench.predict(bench.train(view="best"))
    evidence.set_threshold(learner, bench.id, 2, 0.8)
    for work in (
        experiments.PredictBoth(first=1, second=2),
        studies.CompareMethods(),
        studies.TryFewerPhotos(),
        Predict(run=1, collection="training"),  # fails
        HandInRun(run=2),
    ):
        bench.attempt(work)
    files = {"mug/1.jpg": tiny("mug")[0], "glass/1.jpg": tiny("glass")[0], "a.pdf": b"%PDF"}
    Bench.opened(learner, zip_of(files))

    school.lab.pool.stop()
    queue.submit(learner, Train(name="Run 3", view="quick"), bench.id)
    queue.submit(learner, new_projects.MakeSample(sample="shortcut", words=words_of("shortcut")))
    return bench


def _rearrange(bench):
    actor, twin = bench.actor, tiny("mug")[:1]
    bench.add("training", "mug", twin + tiny("mug") + tiny("mug"))
    bench.add("training", "glass", tiny("glass") + tiny("glass"))
    bench.add("unlabelled", photos=tiny("mug"))
    classes.add(actor, bench.id, "cup “as” 5%", "")
    bench.add("training", "cup “as” 5%", tiny("cup")[:1])
    selections.move(actor, bench.id, [52], Collection.TRAINING, 3)
    selections.move(actor, bench.id, [1], None, 3)
    selections.move(actor, bench.id, [1], None, 1)
    classes.remove(actor, bench.id, 3)
    selections.move(actor, bench.id, [2, 3], Collection.UNLABELLED, None)
    selections.name_group(actor, bench.id, [4, 5], "blue mug")
    selections.name_group(actor, bench.id, [5], "")
    selections.put_in_bin(actor, bench.id, [6, 7])
    selections.restore(actor, bench.id, [7])
    table = b"id,label\nP0053,mug\nP9999,mug\n"
    bench.drop({"labels.csv": table, "glass/twin.jpg": twin[0], "a.pdf": b"%PDF"})
    wish = splits.Wish(development=35, final_test=10)
    splits.carry_out(actor, bench.id, wish, splits.preview(actor, bench.id, wish).token)


def save(folder, make, account):
    folder.mkdir()  # a released version's files never change
    with tempfile.TemporaryDirectory() as data:
        settings = Settings(Path(data), classroom=Network(), models_folder=downloaded())
        with open_lab(settings) as lab:
            bench = make(School(lab))
            for name, download in (
                ("project.zip", downloads.whole_project(bench.actor, bench.id)),
                ("model.teacup", downloads.model(bench.actor, bench.id, 1)),
            ):
                (folder / name).write_bytes(b"".join(download.pieces))
            (folder / "expected.json").write_text(json.dumps(account(bench), indent=1) + "\n")
        (folder / "teacup.sqlite.gz").write_bytes(gzip.compress(settings.database.read_bytes()))


if __name__ == "__main__":
    release = Path(__file__).with_name(version("teacup-lab"))
    save(release, worked_on, account_of)
    save(release / "classroom", in_a_classroom, classroom_account_of)
