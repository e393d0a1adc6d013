"""A copy of a project, and one that is opened again, carry on where it stood."""

from dataclasses import replace

import pytest

from teacup.host.startup import open_lab
from teacup.intake.files import in_memory
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import assignments
from teacup.lab.exports import downloads
from teacup.lab.imports import model_files
from teacup.lab.insight import studies
from teacup.lab.lesson import exercises
from teacup.lab.projects import projects
from teacup.lab.runs import training
from tests.factories import Bench, photo, refused, table, unzipped, why_it_failed


def content(download):
    return b"".join(download.pieces)


def copied(bench):
    return Bench(bench.actor, projects.copy(bench.actor, bench.id, "Copy").id)


def reopened(bench):
    return Bench.opened(bench.actor, content(downloads.whole_project(bench.actor, bench.id)))


def suggested(bench):
    return training.plan(bench.actor, bench.id, None).suggested.model_dump(exclude={"name"})


either_way = pytest.mark.parametrize("again", [copied, reopened])


@either_way
@pytest.mark.parametrize(
    ("side", "chosen"),
    [(48, {}), (48, {"size": 8, "colour": "grey"}), (16, {}), (16, {"size": 32})],
)
def test_train_suggests_what_makes_the_last_run_again(actor, again, side, chosen):
    bench = Bench.empty(actor)
    for label in ("mug", "glass"):
        bench.add("training", label, [photo(label, size=(side, side))])
    model = content(downloads.model(actor, bench.id, bench.train(rounds=2)))
    last = bench.model(bench.train(rounds=7, **chosen))
    model_files.open_model(actor, bench.id, in_memory(model, "other.teacup"))
    other = again(bench)
    assert other.model(other.train(**suggested(other))).recipe == last.recipe


def test_an_opened_project_keeps_its_view_where_the_network_is_installed(
    settings, models_folder, tmp_path
):
    with open_lab(replace(settings, models_folder=models_folder)) as lab:
        bench = Bench.ready(Actor(lab))
        bench.train(view="quick")
        assert [suggested(again(bench))["view"] for again in (copied, reopened)] == ["quick"] * 2
    with open_lab(replace(settings, models_folder=tmp_path / "none")) as lab:
        assert suggested(reopened(Bench(Actor(lab), bench.id)))["view"] == "pixels"


@either_way
def test_the_exercises_go_along_and_an_open_one_stays_open(bench, again):
    exercises.switch(bench.actor, bench.id, "guess_first", on=True)
    exercises.switch(bench.actor, bench.id, "count_first", on=True)
    bench.predict(bench.train())
    exercises.answer(bench.actor, bench.id, 1, 3, is_guess=True)
    other = again(bench)
    assert (other.project.guess_first, other.project.count_first) == (True, True)
    evaluation = other.board().result.evaluation
    assert (evaluation.guessed, evaluation.to_guess, evaluation.to_count) == (3, False, True)


def test_only_the_teacher_gets_predictions_while_the_score_is_to_be_guessed(school):
    starter, learner = Bench.ready(school.teacher), school.learner()
    bench = Bench(learner, assignments.start(learner, school.assign(starter).id).id)
    with learner.editing(bench.id) as (_, project):
        project.guess_first = True
    bench.predict(bench.train())

    def tables():
        zips = (
            downloads.whole_project(learner, bench.id),
            downloads.whole_run(learner, bench.id, 1, b""),
        )
        return [path for one in zips for path in unzipped(content(one)) if path.endswith(".csv")]

    with refused("First answer"):
        downloads.predictions(learner, bench.id, 1)
    assert tables() == []
    assert len(table(content(downloads.predictions(school.teacher, bench.id, 1)))) == 4
    exercises.answer(learner, bench.id, 1, 3, is_guess=True)
    assert len(tables()) == 2
    assert len(table(content(downloads.predictions(learner, bench.id, 1)))) == 4


def test_training_on_fewer_photos_gives_no_score_away(bench):
    exercises.switch(bench.actor, bench.id, "guess_first", on=True)
    bench.add("unlabelled")
    assert "First predict Development" in why_it_failed(bench.attempt(studies.TryFewerPhotos()))
    run = bench.train()
    assert "First predict Development" in why_it_failed(bench.attempt(studies.TryFewerPhotos()))
    bench.predict(run)
    bench.predict(run, "unlabelled")
    assert "First answer" in why_it_failed(bench.attempt(studies.TryFewerPhotos()))
    exercises.answer(bench.actor, bench.id, 1, 3, is_guess=True)
    assert bench.attempt(studies.TryFewerPhotos()).state == "done"
