"""A page says no more than its evidence carries."""

import re
from dataclasses import replace

import pytest
from markupsafe import Markup
from sqlalchemy import select

from teacup.host.startup import open_lab
from teacup.lab.classroom import assignments
from teacup.lab.insight import evidence, findings, studies
from teacup.lab.photos import selections
from teacup.lab.projects import classes, projects
from teacup.lab.runs import runs
from teacup.learn.evidence.methods import Comparison
from teacup.samples import drawn
from teacup.store.tables.history import Study
from tests.factories import Bench, picture, saved
from tests.released.test_released import RELEASES, signed_in, unpacked


def words(client, bench, page):
    return Markup(client.get(f"/projects/{bench.id}/{page}").raise_for_status().text).striptags()


def studied(client, bench, page):
    question = studies.CompareMethods if page == "methods" else studies.TryFewerPhotos
    assert bench.attempt(question()).state == "done"
    return words(client, bench, f"experiments/{page}")


def test_the_trap_is_told_to_add_glasses(actor, client):
    page = studied(client, Bench.sample(actor, "lopsided"), "more-photos")
    assert "add more photos of glass" in page
    assert "glass 3 in Training 0/5 0/5" in page


def test_one_photo_a_class_is_too_few_to_tell(actor, client):
    bench = Bench.empty(actor)
    for label in ("mug", "glass"):
        bench.add("training", label)
        bench.add("development", label, 10)
    page = studied(client, bench, "more-photos")
    assert "Too few to tell" in page
    assert "With all 2" not in page
    assert "In Training and Development together, 22 photos have no object name" in page


def test_few_photos_crown_no_method(bench, client):
    page = studied(client, bench, "methods")
    assert "Too few different objects to tell" in page
    assert "may still be good" not in page
    assert "best" not in page.lower()


def test_bursts_without_names_stay_in_one_fold(actor, client):
    bench = Bench.empty(actor)
    training = [one for one in drawn.leaky().entries if one.collection == "training"]
    for label in ("mug", "glass"):
        bench.add("training", label, [one.load().data for one in training if one.label == label])
    page = studied(client, bench, "methods")
    assert "72 of these photos have no object name" in page
    assert "each named object" not in page
    comparison = studies.kept(actor, bench.id, studies.CompareMethods, Comparison)[1].answer
    assert comparison.objects == [6, 6]
    assert comparison.ranked[0].accuracy.mean < 0.8


def test_studies_of_the_first_release_show_their_numbers_and_no_verdict(settings, models_folder):
    settings = replace(unpacked(RELEASES[0] / "classroom", settings), models_folder=models_folder)
    with open_lab(settings) as lab:
        learner, browser = signed_in(lab, "Learner")
        with lab.database.read() as db:
            bench = Bench(learner, db.scalar(select(Study.project_id).filter_by(kind="methods")))
        for page, numbers in (("methods", "21 Training photos"), ("more-photos", "it got 14")):
            text = words(browser, bench, f"experiments/{page}")
            assert "Work it out again for an answer" in text
            assert numbers in text
            assert "in one fold" not in text


@pytest.mark.parametrize("page", ["train", "test", "experiments", "runs/1/report"])
def test_a_run_says_that_it_knows_a_removed_class(bench, client, page):
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup", 4)
    bench.predict(bench.train())
    assert "removed" not in words(client, bench, page)
    classes.remove(bench.actor, bench.id, 3)
    assert re.search("still answer cup|removed class: cup", words(client, bench, page))


def test_no_win_is_claimed_over_a_baseline_that_cannot_be_right(bench, client):
    selections.put_in_bin(bench.actor, bench.id, [9, 10])
    bench.add("development", "glass", 10)
    assert bench.predict(bench.train()).evaluation.baseline_right == 0
    bench.attempt(studies.TryFewerPhotos())
    for page in ("train", "test", "experiments", "experiments/more-photos", "results/1/scores"):
        assert "cannot get one right" in words(client, bench, page), page
    assert "too big to be luck" not in words(client, bench, "results/1/scores")


NOT_FOR_NEW = "does not hold for new objects"


def test_a_leaky_split_gets_no_promise_and_no_verdict(actor, client):
    bench = Bench.sample(actor, "leaky")
    bench.predict(bench.train())
    for page in ("test", "results/1/scores", "experiments", "runs/1/report"):
        assert NOT_FOR_NEW in words(client, bench, page), page
    assert "in both Training and Development" in studied(client, bench, "more-photos")
    runs.choose(actor, bench.id, 1)
    bench.predict(1, "final-test", look=1)
    assert NOT_FOR_NEW not in words(client, bench, "test?result=2")


@pytest.mark.parametrize("collection", ["development", "final-test"])
def test_a_resized_copy_spoils_only_the_collection_that_it_is_in(bench, client, collection):
    original = picture(size=(300, 200))
    bench.add("training", "mug", [saved(original)])
    bench.add(collection, "mug", [saved(original.resize((240, 160)))])
    bench.predict(bench.train())
    leaky = collection == "development"
    assert ("in both Training and" in studied(client, bench, "more-photos")) == leaky
    findings.refreshed(bench.actor, bench.id)
    assert (NOT_FOR_NEW in words(client, bench, "test")) == leaky


def test_closer_looks_keep_a_results_warnings(bench, client):
    runs.choose(bench.actor, bench.id, bench.train())
    for look in (1, 2):
        bench.predict(1, "final-test", look=look)
    bench.add("final-test", "mug")
    for page in ("test?result=2", "results/2/scores", "results/2/one-class"):
        text = words(client, bench, page)
        assert "no longer a clean test. The result that stands is the first: 2/2" in text
        assert "have changed since this result" in text


def test_a_removed_class_is_marked_and_is_no_example(actor, client):
    bench = Bench.empty(actor, ("cup", "mug", "glass"))
    for label in ("cup", "mug", "glass"):
        bench.add("training", label, 3)
        bench.add("development", label, 2)
    bench.train()
    bench.attempt(studies.TryFewerPhotos())
    classes.remove(actor, bench.id, 1)
    bench.predict(1)
    assert "cup removed no photos mug" in words(client, bench, "test")
    assert "Is it mug, yes or no?" in words(client, bench, "results/1/one-class")
    assert "when the model says mug" in words(client, bench, "results/1/scores")
    assert "cup removed 3 in Training" in words(client, bench, "experiments/more-photos")


def test_one_round_has_no_trend(bench, client):
    bench.train(rounds=1)
    page = words(client, bench, "train")
    assert "In its one round" in page
    assert not re.search("went from|still falling", page)


def test_the_report_gives_a_look_the_threshold_that_it_was_taken_with(bench, client):
    bench.predict(bench.train())
    evidence.set_threshold(bench.actor, bench.id, 1, 0.5)
    runs.choose(bench.actor, bench.id, 1)
    bench.predict(1, "final-test", look=1)
    evidence.set_threshold(bench.actor, bench.id, 1, 1)
    top, final, development = re.split(
        "Final test, look 1|Development 4 of 4", words(client, bench, "runs/1/report")
    )
    assert "go to a person" not in top
    assert "threshold of 50%: 2 accepted, 0 for a person. Right among the accepted: 2/2" in final
    assert "set to 100% afterwards" in final
    assert "threshold of 100%: 0 accepted, 4 for a person" in development


def test_the_report_calls_only_an_unseen_final_test_sealed(bench, client):
    bench.train()
    assert "still sealed" in words(client, bench, "runs/1/report")
    copy = Bench(bench.actor, projects.copy(bench.actor, bench.id, "Copy").id)
    runs.choose(bench.actor, copy.id, copy.train())
    copy.predict(2, "final-test", look=1)
    assert "This run has not been tested on it" in words(client, copy, "runs/1/report")
    assert "its photos are not all new" in words(client, bench, "runs/1/report")

    runs.choose(bench.actor, bench.id, 1)
    bench.predict(1, "final-test", look=1)
    assert "not a clean test. You have already seen" in words(client, bench, "runs/1/report")


def test_the_report_says_when_there_is_no_final_test_or_the_teacher_keeps_it(school):
    own, learner = Bench.ready(school.teacher), school.learner()
    assigned = Bench(learner, assignments.start(learner, school.assign(own).id).id)
    selections.put_in_bin(school.teacher, own.id, [13, 14])
    for bench, heading in ((own, "has no Final test"), (assigned, "teacher keeps the Final test")):
        page = words(school.client(bench.actor), bench, f"runs/{bench.train()}/report")
        assert heading in page
        assert "still sealed" not in page
