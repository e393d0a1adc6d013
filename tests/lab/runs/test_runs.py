from teacup.errors import BadFile
from teacup.intake.files import in_memory
from teacup.lab.exports import downloads
from teacup.lab.imports import model_files
from teacup.lab.photos import erasure, selections, undoing
from teacup.lab.projects import classes
from teacup.lab.runs import training
from teacup.lab.runs.training import Train
from teacup.terms import Collection
from tests.factories import Bench, refused, why_it_failed


def test_the_baseline_is_fixed_when_the_run_trains(bench):
    run = bench.train()
    bench.add("training", "glass", 5)
    bench.add("development", "glass", 5)
    classes.move(bench.actor, bench.id, 2, up=True)
    result = bench.predict(run)
    assert result.classes[result.scores.baseline_class].name == "mug"
    assert (str(result.scores.baseline), str(result.scores.accuracy)) == ("2/9", "9/9")


def test_reordering_classes_changes_who_wins_a_tie(bench):
    classes.move(bench.actor, bench.id, 2, up=True)
    assert training.plan(bench.actor, bench.id, None).baseline_class.name == "glass"


def test_only_training_photos_change_the_weights(bench):
    first = bench.model(bench.train()).classifier
    bench.add("development", "mug", 3, looks="cup")
    selections.put_in_bin(bench.actor, bench.id, [13])
    second = bench.model(bench.train()).classifier
    assert (first.weights == second.weights).all()
    assert (first.centre == second.centre).all()
    bench.add("training", "mug")
    assert (first.weights != bench.model(bench.train()).classifier.weights).any()


def test_training_with_an_empty_class_names_it_and_saves_no_run(bench):
    classes.add(bench.actor, bench.id, "cup", "")
    assert "no photos of cup" in why_it_failed(bench.attempt(Train(name="Run")))
    assert not bench.board().runs


def test_size_and_colour_are_settings_that_the_next_run_starts_from(bench):
    assert bench.model(bench.train(size=8, colour="grey")).classifier.weights.shape == (2, 64)
    suggested = training.plan(bench.actor, bench.id, None).suggested
    assert (suggested.size, suggested.colour) == (8, "grey")


def test_no_two_runs_share_a_name(bench):
    for _ in range(3):
        bench.train(name="Best")
    assert [run.name for run in bench.board().runs] == ["Best (3)", "Best (2)", "Best"]


def test_a_result_keeps_its_labels_and_goes_stale_until_the_change_is_undone(bench):
    evaluation = bench.predict(bench.train()).evaluation
    change = selections.move(bench.actor, bench.id, [9], None, 2)
    assert bench.board().is_stale(evaluation)
    assert bench.board().result.scores.confusion.tolist() == [[2, 0], [0, 2]]
    assert bench.predict(1).scores.confusion.tolist() == [[1, 0], [1, 2]]
    undoing.undo(bench.actor, bench.id, change.id)
    board = bench.board()
    assert board.latest(board.run, Collection.DEVELOPMENT).number == evaluation.number


def test_a_result_outlives_its_erased_photos(bench):
    bench.predict(bench.train())
    selections.put_in_bin(bench.actor, bench.id, range(1, 15))
    erasure.empty_bin(bench.actor, bench.id)
    board = bench.board()
    assert str(board.result.scores.accuracy) == "4/4"
    assert board.training_changed(board.run)
    assert all(answer.photo.erased for answer in board.listing.answers)


def test_photos_of_a_class_newer_than_the_run_count_as_wrong(bench):
    run = bench.train()
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("development", "cup", 2)
    assert list(map(str, bench.predict(run).scores.by_class)) == ["2/2", "2/2", "0/2"]


def test_unlabelled_photos_get_predictions_and_no_accuracy(bench):
    bench.add("unlabelled", looks="glass")
    result = bench.predict(bench.train(), "unlabelled")
    assert (result.scores, bench.board().listing.answers[0].predicted.name) == (None, "glass")


def model_of(bench):
    return in_memory(
        b"".join(downloads.model(bench.actor, bench.id, bench.train()).pieces), "m.teacup"
    )


def test_an_opened_model_matches_classes_by_name_and_keeps_its_baseline(bench):
    other = Bench.empty(bench.actor, ["GLASS", "Mug"])
    other.add("development", "GLASS", 3, looks="glass")
    other.add("development", "Mug", 1)
    result = other.predict(model_files.open_model(bench.actor, other.id, model_of(bench)).number)
    assert result.scores.confusion.tolist() == [[3, 0], [0, 1]]
    assert result.classes[result.scores.baseline_class].name == "Mug"


def test_a_model_of_other_classes_is_refused(bench):
    other = Bench.empty(bench.actor, ["mug", "bowl"])
    with refused("classes that this project does not: glass", BadFile):
        model_files.open_model(bench.actor, other.id, model_of(bench))


def sample(actor, name):
    bench = Bench.sample(actor, name)
    return bench, bench.predict(bench.train()).scores


def test_the_digits_sample_is_seen_as_it_is_and_mostly_right(actor):
    bench, scores = sample(actor, "digits")
    assert bench.board().run.view == "pixels-8x8-grey"
    assert scores.accuracy.share >= 0.95


def test_the_drawn_sample_is_split_by_object_and_pixels_make_mistakes(actor):
    bench, scores = sample(actor, "drawn")
    groups = [{one.group for one in bench.photos(collection)} for collection in Collection]
    assert sum(map(len, groups)) == len(set().union(*groups)) == 94
    assert scores.baseline.right < scores.accuracy.right < scores.accuracy.total


def test_the_baseline_is_never_a_class_that_has_been_removed(actor):
    bench = Bench.empty(actor, ("cup", "mug", "glass"))
    for collection in ("training", "development"):
        for label in ("cup", "mug", "glass"):
            bench.add(collection, label, 3)
    assert bench.predict(bench.train()).scores.baseline == (3, 9)
    classes.remove(actor, bench.id, 1)
    result = bench.predict(1)
    assert result.classes[result.scores.baseline_class].name == "mug"
    assert result.scores.baseline == training.plan(actor, bench.id, None).baseline == (3, 6)
    again = Bench.opened(actor, b"".join(downloads.whole_project(actor, bench.id).pieces))
    assert [one.baseline_class for one in again.board().evaluations] == [2, 1]
