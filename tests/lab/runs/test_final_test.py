import pytest

from teacup.intake.files import in_memory
from teacup.lab.exports import downloads
from teacup.lab.imports import model_files
from teacup.lab.photos import albums, erasure, selections
from teacup.lab.projects import projects
from teacup.lab.runs import runs
from teacup.lab.runs.evaluations import Predict
from teacup.terms import Collection
from tests.factories import Bench, saved, scene, why_it_failed


def refusal(bench, run, look):
    return why_it_failed(bench.attempt(Predict(run=run, collection="final-test", look=look)))


def first_look(bench, run):
    runs.choose(bench.actor, bench.id, run)
    return bench.predict(run, "final-test", look=1).evaluation


def copied(bench):
    return Bench(bench.actor, projects.copy(bench.actor, bench.id, "Copy").id)


def reopened(bench):
    return Bench.opened(
        bench.actor, b"".join(downloads.whole_project(bench.actor, bench.id).pieces)
    )


def test_it_is_sealed_until_this_run_is_chosen_and_the_look_confirmed(bench):
    first, second = bench.train(), bench.train()
    assert "sealed" in refusal(bench, first, 1)
    runs.choose(bench.actor, bench.id, second)
    assert "sealed" in refusal(bench, first, 1)
    assert "confirm" in refusal(bench, second, 0)
    assert bench.project.final_looks == 0


def test_an_empty_final_test_cannot_be_opened(bench):
    runs.choose(bench.actor, bench.id, bench.train())
    selections.put_in_bin(bench.actor, bench.id, [13, 14])
    assert "has no photos" in refusal(bench, 1, 1)


def test_the_first_look_is_clean_and_later_ones_are_counted(bench):
    first = first_look(bench, bench.train())
    assert first.clean
    assert not bench.predict(bench.train(), "final-test", look=2).evaluation.clean
    assert [(one.look, one.run_number) for one in bench.board().looks] == [(1, 1), (2, 2)]


def test_a_double_click_is_one_look(bench):
    run = bench.train()
    assert first_look(bench, run).number == first_look(bench, run).number
    assert bench.project.final_looks == 1


@pytest.mark.parametrize("carried", [lambda bench: bench, copied, reopened])
@pytest.mark.parametrize("number", [1, 9, 15], ids=["trained on", "scored", "scored unlabelled"])
def test_a_photo_that_a_run_has_met_makes_it_unclean(bench, carried, number):
    bench.add("unlabelled")
    run = bench.train()
    bench.predict(run)
    bench.predict(run, "unlabelled")
    bench = carried(bench)
    selections.move(bench.actor, bench.id, [number], Collection.FINAL_TEST, 1)
    evaluation = first_look(bench, run)
    assert (evaluation.exposed, evaluation.clean) == (1, False)


@pytest.mark.parametrize("carried", [copied, reopened])
def test_looks_follow_the_project(bench, carried):
    first_look(bench, bench.train())
    board = carried(bench).board()
    assert (board.project.final_looks, board.looks[0].clean) == (1, True)


def test_erasing_a_photo_and_adding_it_again_does_not_make_it_unseen(bench):
    run, data = bench.train(), albums.picture(bench.actor, bench.id, 1, thumbnail=False)
    selections.put_in_bin(bench.actor, bench.id, [1])
    erasure.empty_bin(bench.actor, bench.id)
    bench.add("final-test", "mug", [data])
    assert first_look(bench, run).exposed == 1


def test_an_opened_model_brings_what_it_trained_on(bench):
    model = b"".join(downloads.model(bench.actor, bench.id, bench.train()).pieces)
    other = Bench.empty(bench.actor)
    other.add("final-test", "mug", [albums.picture(bench.actor, bench.id, 1, thumbnail=False)])
    run = model_files.open_model(bench.actor, other.id, in_memory(model, "m"))
    assert first_look(other, run.number).exposed == 1


def test_a_resized_copy_of_a_training_photo_spoils_the_test(bench):
    bench.add("training", "mug", [saved(scene())])
    bench.add("final-test", "mug", [saved(scene().resize((300, 200)))])
    runs.choose(bench.actor, bench.id, bench.train())
    evaluation = bench.predict(1, "final-test", look=1).evaluation
    assert (evaluation.exposed, evaluation.clean) == (1, False)


def test_a_look_in_a_copy_is_no_free_look(bench):
    runs.choose(bench.actor, bench.id, bench.train())
    copy = Bench(bench.actor, projects.copy(bench.actor, bench.id, "Copy").id)
    looks = [one.predict(1, "final-test", look=1).evaluation for one in (copy, bench)]
    assert [look.clean for look in looks] == [True, False]
