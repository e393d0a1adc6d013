import json
import subprocess
import sys

import pytest

from teacup.edits import Edit
from teacup.formats import model_file
from teacup.intake.files import on_disk
from teacup.lab.exports import downloads
from teacup.lab.projects import classes
from tests.factories import folder_of, lesson_files, photo, saved, table, unzipped, zip_of
from tests.learn.checks.planted import clutter, frame


@pytest.fixture
def trained(teacup, tmp_path):
    folder_of(tmp_path / "lesson", lesson_files())
    assert not teacup("train", "lesson", "--model", "m.teacup").failed


def test_the_standard_lesson(teacup, trained):
    assert json.loads(teacup("evaluate", "m.teacup", "lesson", "--json").out) == {
        "right": 13,
        "total": 20,
        "baseline": {"label": "mug", "right": 10},
        "classes": ["glass", "mug"],
        "confusion": [[5, 5], [2, 8]],
        "trained_on": 0,
    }
    text = teacup("evaluate", "m.teacup", "lesson").out.decode()
    assert text.startswith("Accuracy: 13/20 (65%)\nAlways-mug baseline: 10/20")


def test_plain_class_folders_are_the_photos_to_score(teacup, trained, tmp_path):
    (tmp_path / "a.zip").write_bytes(zip_of({"MUG/1.jpg": photo(), "Glass/2.jpg": photo()}))
    assert json.loads(teacup("evaluate", "m.teacup", "a.zip", "--json").out)["right"] == 1
    assert "Not a fair test" in teacup("evaluate", "m.teacup", "lesson/Training").err


def test_in_a_split_source_a_photo_with_no_collection_is_training(teacup, tmp_path):
    rows = "file,label,split\na.jpg,mug,train\nb.jpg,glass,\nc.jpg,mug,dev"
    photos = {"a.jpg": photo(), "b.jpg": photo("glass"), "c.jpg": photo()}
    folder_of(tmp_path / "set", photos | {"labels.csv": rows.encode()})
    assert b"Trained on 2 photos (glass 1, mug 1)" in teacup("train", "set", "--model", "m").out
    assert json.loads(teacup("evaluate", "m", "set", "--json").out)["total"] == 1
    refusal = teacup("evaluate", "m", "set", "--collection", "final-test").err
    assert "Error: set has no Final test photos, only development and training." in refusal


def test_predict_names_what_it_skips_and_fills_in_known_labels(teacup, trained, tmp_path):
    folder_of(tmp_path, {"new/mug/a.jpg": photo(), "new/b.jpg": b"", "c.jpg": photo("glass")})
    outcome = teacup("predict", "m.teacup", "new", "c.jpg")
    assert [list(row.values())[:4] for row in table(outcome.out)] == [
        ["F0001", "new/mug/a.jpg", "mug", "mug"],
        ["F0002", "c.jpg", "", "glass"],
    ]
    assert "b.jpg is empty" in outcome.err


@pytest.mark.parametrize("size", [(48, 36), (900, 700)])
def test_the_command_line_and_the_page_agree_exactly(teacup, bench, tmp_path, size):
    classes.rename(bench.actor, bench.id, 1, Edit("mug/cup", ["mug"]))
    bench.add("training", "glass", [photo("glass", size=size)])
    bench.add("development", "glass", [photo("cup", size=size)])
    bench.predict(bench.train())
    data = b"".join(downloads.whole_project(bench.actor, bench.id).pieces)
    model = b"".join(downloads.model(bench.actor, bench.id, 1).pieces)
    folder_of(tmp_path, {"p.zip": data, "page.teacup": model})
    folder_of(tmp_path / "p", unzipped(data))
    teacup("train", "p.zip", "--model", "Run 1.teacup")

    def rows(csv):
        return {row["id"]: row | {"file": ""} for row in table(csv)}.items()

    shown = rows(b"".join(downloads.predictions(bench.actor, bench.id, 1).pieces))
    assert shown <= rows(teacup("predict", "page.teacup", "p").out)
    assert shown <= rows(teacup("predict", "Run 1.teacup", "p.zip").out)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("train lesson/Training/mug --model x", "has no Training photos"),
        ("train lesson --model nowhere/x", "its folder does not exist"),
        ("evaluate lesson/Training/mug/0.jpg lesson", "is not a Teacup model"),
        ("evaluate m.teacup m.teacup", "is a model, not a project"),
        ("evaluate m.teacup other", "has the classes cat, dog, but the model has glass, mug"),
        ("predict m.teacup lesson --output m.teacup", "is one of the files to read"),
    ],
)
def test_bad_input_gets_a_sentence(teacup, trained, tmp_path, arguments, words):
    folder_of(tmp_path / "other", {"cat/1.jpg": photo(), "dog/1.jpg": photo()})
    outcome = teacup(*arguments.split())
    assert outcome.failed
    assert words in outcome.err


@pytest.mark.parametrize(
    ("arguments", "unused"),
    [
        ("--help", "numpy|PIL|pydantic|babel|jinja2"),
        ("predict m.teacup lesson", "sklearn|scipy|sqlalchemy|fastapi"),
    ],
)
def test_a_command_loads_only_what_it_uses(trained, arguments, unused):
    command = [sys.executable, "-X", "importtime", "-m", "teacup", *arguments.split()]
    imports = subprocess.run(command, capture_output=True, check=True).stderr.decode()
    assert [name for name in ["click", *unused.split("|")] if f" {name}\n" in imports] == ["click"]


def test_names_that_the_output_cannot_spell_are_escaped(tmp_path, monkeypatch):
    folder_of(tmp_path / "set", {"杯/a.jpg": photo(), "glass/b.jpg": photo("glass")})
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "teacup", "train", tmp_path / "set", "--model", tmp_path / "m"]
    assert rb"(glass 1, \u676f 1)" in subprocess.check_output(command)


def test_pixels_make_at_most_500_mistakes_on_the_real_tasks(teacup, shared):
    mistakes = 0
    for task in (shared / "photos").iterdir():
        teacup("train", task, "--model", "m")
        scores = json.loads(teacup("evaluate", "m", task, "--json").out)
        mistakes += scores["total"] - scores["right"]
    assert 0 < mistakes <= 500


def test_the_command_line_keeps_the_same_objects_whole_as_the_page(teacup, bench, tmp_path):
    for seed, label in enumerate(("mug", "glass") * 2):
        bench.add("training", label, [saved(frame(clutter(seed), n)) for n in range(5)])
        bench.add("training", label, 2, group="Blue")
    page = bench.model(bench.train())
    data = b"".join(downloads.whole_project(bench.actor, bench.id).pieces)
    folder_of(tmp_path, {"p.zip": data})
    teacup("train", "p.zip", "--model", "m")
    assert model_file.read(on_disk(tmp_path / "m", "m")).familiar.limit == page.familiar.limit


def test_a_baseline_that_cannot_be_right_is_not_beaten(teacup, trained, tmp_path):
    folder_of(tmp_path, {"only/glass/1.jpg": photo("glass")})
    assert b"beating it shows nothing" in teacup("evaluate", "m.teacup", "only").out


def test_a_missing_network_names_the_command_that_gets_it(teacup, tmp_path):
    folder_of(tmp_path / "photos", {"mug/1.jpg": photo("mug"), "glass/1.jpg": photo("glass")})
    outcome = teacup("train", "photos", "--model", "m", "--view", "quick", "--models", "none")
    assert "teacup download-models" in outcome.err
