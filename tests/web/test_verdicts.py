"""What a result says about luck, objects and its baseline."""

import re

import pytest

from teacup.lab.insight import experiments
from teacup.lab.photos import selections
from teacup.lab.projects import classes
from tests.factories import Bench, picture, saved
from tests.learn.checks.planted import frame


@pytest.fixture
def trained(actor):
    bench = Bench.empty(actor)
    for label in ("mug", "glass"):
        bench.add("training", label, 6)
    bench.train()
    return bench


def page(client, bench, path="test"):
    return " ".join(client.get(f"/projects/{bench.id}/{path}").text.split())


def test_the_sentence_and_the_picture_agree(client, trained):
    for label, other in (("mug", "glass"), ("glass", "mug")):
        trained.add("development", label, 8)
        trained.add("development", label, 2, looks=other)
    trained.predict(1)
    text = page(client, trained)
    assert "50% to 92%" in text
    assert "its lead could be luck" in text
    assert re.search(r'class="likely".*?<line x1="50.0%" x2="92.0%"', text)
    assert "Name it, so that Teacup counts it once" in text
    assert "is stretched" in page(client, trained, "results/1/scores")
    assert not re.search("Photos tab|Name it", page(client, trained, "runs/1/report"))


def test_bursts_of_two_objects_prove_little_with_no_name_typed(client, trained):
    for label in ("mug", "glass"):
        still = picture(label, size=(160, 120))
        trained.add("development", label, [saved(frame(still, n)) for n in range(10)])
    result = trained.predict(1)
    assert (result.scores.accuracy, result.verdict) == ((20, 20), ((0.21, 1), True))
    assert "counts 2 objects in these 20 photos" in page(client, trained)


def test_giving_photos_one_name_afterwards_adds_care(client, trained):
    for label in ("mug", "glass"):
        trained.add("development", label, 10)
    assert trained.predict(1).verdict == ((0.84, 1), False)
    numbers = [one.number for one in trained.photos("development")]
    selections.name_group(trained.actor, trained.id, numbers, "object 7")
    assert trained.board().result.verdict == ((0.21, 1), True)
    assert "Name it" not in page(client, trained)

    trained.predict(trained.train())
    selections.name_group(trained.actor, trained.id, numbers, "")
    assert experiments.log(trained.actor, trained.id).lines[1].interval == (0.21, 1)


def test_naming_look_alikes_afterwards_counts_them_apart_in_result_and_report(client, trained):
    for label in ("mug", "glass"):
        still = picture(label, size=(160, 120))
        trained.add("development", label, [saved(frame(still, n)) for n in range(10)])
    trained.predict(1)
    assert "give each its own name" in page(client, trained)
    assert page(client, trained, "runs/1/report").count(">1 object<") == 2

    for one in trained.photos("development"):
        selections.name_group(trained.actor, trained.id, [one.number], one.id)
    assert trained.board().result.verdict == ((0.84, 1), False)
    assert "give each its own name" not in page(client, trained)
    assert "stretched" not in page(client, trained, "results/1/scores")
    assert page(client, trained, "runs/1/report").count(">10 objects<") == 2


def test_more_scores_says_nothing_of_no_photos(client, trained):
    for label in ("mug", "glass"):
        trained.add("development", label, 2, looks="mug")
    trained.predict(1)
    text = page(client, trained, "results/1/scores")
    assert "exactly the same photos right" in text
    assert "0 photos" not in text


def test_two_runs_that_differ_on_one_object_could_be_equal(trained):
    trained.add("development", "mug", 10, looks="glass", group="blue mug")
    trained.predict(1)
    trained.add("training", "mug", 40, looks="glass")
    trained.predict(trained.train(rounds=1))
    duel = experiments.side_by_side(trained.actor, trained.id, 1, 2).match.duel
    assert duel.won > 6
    assert duel.could_be_luck


def test_there_is_no_win_against_an_answer_that_cannot_be_right(client, trained):
    trained.add("development", "glass", 12)
    assert trained.predict(1).verdict.could_be_luck is None
    text = page(client, trained)
    assert "12 of 12 right" in text
    assert "Beating it shows nothing" in text
    assert "more than always" not in text
    assert "luck" not in text


def test_a_removed_class_is_marked_in_the_scores_and_the_matrix(client, actor):
    bench = Bench.empty(actor, ("cup", "mug", "glass"))
    for label in ("cup", "mug", "glass"):
        bench.add("training", label, 3)
        bench.add("development", label, 2)
    bench.train()
    classes.remove(actor, bench.id, 1)
    bench.predict(1)
    assert page(client, bench).count('<span class="hint">removed</span>') == 3
