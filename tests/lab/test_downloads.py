import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import func, select

from teacup.edits import Edit
from teacup.errors import BadFile
from teacup.formats.container import PROJECT_MANIFEST
from teacup.intake.files import in_memory
from teacup.lab.exports import downloads
from teacup.lab.imports import model_files, new_projects
from teacup.lab.photos import erasure, selections
from teacup.lab.projects import classes, notes, projects
from teacup.lab.runs import runs
from teacup.store.tables.pictures import Picture
from teacup.terms import Collection, Prompt
from teacup.text import name_key
from teacup.wording.problems import said
from tests.factories import (
    Bench,
    finished,
    lesson_files,
    photo,
    refused,
    table,
    unzipped,
    why_it_failed,
    zip_of,
)


def download(bench):
    return b"".join(downloads.whole_project(bench.actor, bench.id).pieces)


def contents(bench):
    """All that a download holds, but for the time when it was made."""
    members = {
        path: unzipped(data) if path.endswith(".teacup") else data
        for path, data in unzipped(download(bench)).items()
    }
    return members | {PROJECT_MANIFEST: json.loads(members[PROJECT_MANIFEST]) | {"saved": None}}


def refusal(actor, data):
    job = new_projects.open_project(actor, [in_memory(data, "my.zip")], "Project")
    return why_it_failed(finished(actor, job))


AWKWARD = [
    "..",
    "a/b",
    "a_b",
    "CON",
    "=1+1",
    "train",
    "history",
    "杯",
    "كوب",
    ".x",
    "__MACOSX",
    "x.",
]


@settings(max_examples=12)
@given(
    names=st.lists(
        st.sampled_from(AWKWARD) | st.text(min_size=1, max_size=100).filter(name_key),
        min_size=3,
        max_size=4,
        unique_by=name_key,
    ),
    note=st.text(),
    binned=st.sets(st.integers(1, 6), min_size=1),
    erase=st.booleans(),
)
def test_a_download_opens_as_the_same_project(actor, names, note, binned, erase):
    bench = Bench.empty(actor, names)
    for one in bench.project.classes:
        bench.add("training", one.name, group=one.name)
        bench.add("development", one.name)
    bench.add("unlabelled")
    notes.save(actor, bench.id, Prompt.SPLIT, Edit(note))
    run = bench.train(hypothesis="More is better", rounds=2)
    bench.predict(run)
    bench.predict(run, "unlabelled")
    runs.choose(actor, bench.id, run)
    selections.put_in_bin(actor, bench.id, binned)
    if erase:
        erasure.empty_bin(actor, bench.id)
        classes.remove(actor, bench.id, 2)
    opened = Bench.opened(actor, download(bench))
    assert contents(opened) == contents(bench)
    assert [opened.project.checksum(c) for c in Collection] == [
        bench.project.checksum(c) for c in Collection
    ]


def test_the_runs_name_is_in_the_file_names_and_the_csv(bench):
    result = bench.predict(bench.train(name="Try/2"))
    assert downloads.whole_project(bench.actor, bench.id).name == "Mugs - Try_2.zip"
    assert downloads.model(bench.actor, bench.id, 1).name == "Mugs - Try_2.teacup"
    rows = table(b"".join(downloads.predictions(bench.actor, bench.id, 1).pieces))
    assert ",".join(rows[0]) == "id,file,actual,prediction,score,score_mug,score_glass,run"
    assert (rows[0]["id"], rows[0]["actual"], rows[0]["run"]) == ("P0009", "mug", "Try/2")
    assert float(rows[0]["score"]) == pytest.approx(result.evaluation.scores[0].max(), abs=1e-6)


def test_a_runs_zip_has_the_photos_and_labels_that_it_trained_on(bench):
    run = bench.train()
    bench.predict(run)
    selections.move(bench.actor, bench.id, [1], None, 2)
    selections.put_in_bin(bench.actor, bench.id, [2])
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup")
    classes.move(bench.actor, bench.id, 2, up=True)
    data = b"".join(downloads.whole_run(bench.actor, bench.id, run, b"").pieces)
    assert {
        "Training/mug/P0001.png",
        "Training/mug/P0002.png",
        "Development/glass/P0012.png",
        "Mugs - Run 1.teacup",
        "results/1 Run 1 - Development/predictions.csv",
    } <= set(unzipped(data))
    again = Bench.opened(bench.actor, data)
    assert (
        again.model(again.train()).classifier.weights == bench.model(run).classifier.weights
    ).all()


def test_photos_moved_and_added_by_hand_are_followed(bench):
    members = unzipped(download(bench))
    members["Training/glass/P0001.png"] = members.pop("Training/mug/P0001.png")
    members["Training/cup/new.jpg"] = photo()
    opened = Bench.opened(bench.actor, zip_of({f"Mugs/{p}": data for p, data in members.items()}))
    labels = {one.id: one.class_number for one in opened.photos("training")}
    assert (labels["P0001"], labels["P0015"]) == (2, 3)


def test_any_zip_of_folders_opens_with_every_photo_it_has(actor):
    files = lesson_files() | {"Training/mug/notes.pdf": b"%PDF"}
    files["Development/mug/twin.jpg"] = files["Training/mug/0.jpg"]
    job = finished(
        actor, new_projects.open_project(actor, [in_memory(zip_of(files), "Year 8.zip")], "Project")
    )
    project = projects.find(actor, job.outcome["project"])
    assert (project.name, [project.count(one) for one in Collection]) == ("Year 8", [98, 21, 5, 2])
    assert [*map(said, job.outcome["receipt"]["skipped"])] == [
        "Training/mug/notes.pdf is a PDF, not a photo."
    ]


@pytest.mark.parametrize(
    ("path", "data", "cause"),
    [
        (PROJECT_MANIFEST, '{"format": 99}', "was made by a newer Teacup"),
        (PROJECT_MANIFEST, "{", "is damaged"),
        ("history/photos.jsonl", "", "is damaged"),
        ("history/runs/1/model.teacup", "", "is damaged"),
        ("history/evaluations/1/scores.npy", "", "is damaged"),
        ("Training/mug/P0002.png", "", "is damaged: photo P0002"),
    ],
)
def test_a_bad_project_file_leaves_nothing_behind(bench, path, data, cause):
    actor = bench.actor
    bench.predict(bench.train())
    members = unzipped(download(bench)) | {path: data}
    projects.put_in_bin(actor, bench.id)
    projects.erase(actor, bench.id)
    assert refusal(actor, zip_of(members)).startswith(f"my.zip {cause}")
    with actor.lab.database.read() as db:
        assert db.scalar(select(func.count(Picture.digest))) == 0
    assert not projects.listed(actor)
    assert not actor.lab.spool.uploads()


def test_a_project_and_a_model_in_each_others_field_say_which_they_are(bench):
    model = b"".join(downloads.model(bench.actor, bench.id, bench.train()).pieces)
    assert "is a model, not a project" in refusal(bench.actor, model)
    for data in (
        download(bench),
        b"".join(downloads.whole_run(bench.actor, bench.id, 1, b"").pieces),
    ):
        with refused("is a project, not a model", BadFile):
            model_files.open_model(bench.actor, bench.id, in_memory(data, "my.zip"))
