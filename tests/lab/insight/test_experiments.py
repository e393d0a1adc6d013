from teacup.edits import Edit
from teacup.formats import model_file
from teacup.intake.files import in_memory
from teacup.lab.classroom import assignments
from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.exports import downloads, run_log
from teacup.lab.insight import evidence, experiments, studies
from teacup.lab.lesson import exercises, frame
from teacup.lab.lesson.progress import Step
from teacup.lab.photos import erasure, selections
from teacup.lab.projects import classes
from teacup.lab.runs import runs
from teacup.learn.evidence.growth import Growth
from teacup.learn.evidence.methods import Comparison
from teacup.store.tables.teaching import Assignment
from tests.factories import Bench, refused, table


def content(download):
    return b"".join(download.pieces)


def test_the_log_works_out_what_changed(bench):
    bench.train(hypothesis="=red is mug")
    bench.train(rounds=5)
    bench.add("training", "mug", 2)
    selections.put_in_bin(bench.actor, bench.id, [1])
    selections.move(bench.actor, bench.id, [2], None, bench.number_of("glass"))
    bench.predict(bench.train(rounds=5, colour="grey"))
    runs.annotate(bench.actor, bench.id, 3, Edit("Grey loses the colours"))

    lines = experiments.log(bench.actor, bench.id).lines
    assert [line.version for line in lines] == [1, 1, 2]
    assert [line.difference[1:] for line in lines[1:]] == [
        (["rounds"], 0, 0, 0),
        (["photos", "view"], 2, 1, 1),
    ]
    first, _, last = table(content(run_log.log_csv(bench.actor, bench.id)))
    assert (first["hypothesis"], first["right"]) == ("'=red is mug", "")
    assert (last["changed"], last["total"]) == ("photos view", "4")
    assert (last["on_todays_photos"], last["note"]) == ("yes", "Grey loses the colours")


def test_other_object_names_are_a_change_and_stay_one_in_a_reopened_project(bench):
    bench.train()
    for name in ("red mug", "Red Mug"):
        selections.name_group(bench.actor, bench.id, [1, 2], name)
        bench.train()
    reopened = Bench.opened(bench.actor, content(downloads.whole_project(bench.actor, bench.id)))
    for one in (bench, reopened):
        lines = experiments.log(one.actor, one.id).lines
        assert [line.difference.things for line in lines[1:]] == [["names"], []]


def test_a_runs_download_has_the_names_that_it_trained_with(bench):
    selections.name_group(bench.actor, bench.id, [1], "red mug")
    bench.train()
    selections.name_group(bench.actor, bench.id, [1, 2, 9], "later")
    again = Bench.opened(bench.actor, content(downloads.whole_run(bench.actor, bench.id, 1, b"")))
    assert [one.group for one in again.photos("training")[:2]] == ["red mug", ""]


def test_a_run_can_forget_the_name_of_one_photo(bench):
    selections.name_group(bench.actor, bench.id, [1, 2], "red mug")
    bench.train()
    selections.put_in_bin(bench.actor, bench.id, [1])
    erasure.empty_bin(bench.actor, bench.id)
    with bench.actor.viewing(bench.id) as (db, project):
        assert runs.find(db, project, 1).names[:3] == ["", "red mug", ""]


def test_three_alike_runs_are_a_plateau_only_on_the_same_photos(bench):
    for rounds in (10, 11, 12):
        bench.predict(bench.train(rounds=rounds))
    bench.add("development", "mug")
    bench.predict(bench.train(rounds=13))
    assert experiments.log(bench.actor, bench.id).plateaus == {3}


def test_two_runs_are_compared_only_on_the_same_photos(bench):
    bench.predict(bench.train())
    bench.add("development", "glass", looks="mug")
    for numbers, label in (([1, 2, 3, 4], "glass"), ([5, 6, 7, 8], "mug")):
        selections.move(bench.actor, bench.id, numbers, None, bench.number_of(label))
    bench.predict(bench.train())
    assert experiments.side_by_side(bench.actor, bench.id, 1, 2).match is None

    assert bench.attempt(experiments.PredictBoth(first=1, second=2)).state == "done"
    match = experiments.side_by_side(bench.actor, bench.id, 1, 2).match
    assert [after.photo.number for _, after in match.fixed] == [15]
    assert [after.photo.number for _, after in match.broke] == [9, 10, 11, 12]
    assert match.duel[:2] == (1, 4)


def test_studies_are_kept_and_say_when_the_photos_have_changed(bench):
    for question, shape in ((studies.CompareMethods, Comparison), (studies.TryFewerPhotos, Growth)):
        assert bench.attempt(question()).state == "done"
        assert not studies.kept(bench.actor, bench.id, question, shape)[1].stale
    bench.add("training", "mug")
    methods = studies.kept(bench.actor, bench.id, studies.CompareMethods, Comparison)[1]
    assert (methods.stale, methods.answer.folds) == (True, 4)
    assert methods.answer.verdict == "too-few"
    growth = studies.kept(bench.actor, bench.id, studies.TryFewerPhotos, Growth)[1].answer
    assert (growth.points[-1], growth.total, growth.baseline_right) == ((8, [4], [[2, 2]]), 4, 2)


def test_a_threshold_reaches_the_model_the_csv_and_a_reopened_project(bench):
    bench.add("development", "mug", looks="cup")
    result = bench.predict(bench.train())
    scores = sorted(result.evaluation.scores.max(axis=1).tolist())
    threshold = (scores[0] + scores[1]) / 2
    assert "review" not in table(content(downloads.predictions(bench.actor, bench.id, 1)))[0]
    trial = evidence.try_threshold(bench.actor, bench.id, 1, threshold)
    assert [one.photo.number for one in trial.for_a_person.answers] == [15]

    evidence.set_threshold(bench.actor, bench.id, 1, threshold)
    reopened = Bench.opened(bench.actor, content(downloads.whole_project(bench.actor, bench.id)))
    for one in (bench, reopened):
        rows = table(content(downloads.predictions(one.actor, one.id, 1)))
        assert [row["id"] for row in rows if row["review"] == "yes"] == ["P0015"]
        saved = in_memory(content(downloads.model(one.actor, one.id, 1)), "model")
        assert model_file.read(saved).threshold == threshold
        assert one.board().result.unfamiliar.tolist() == result.unfamiliar.tolist()


def test_no_threshold_can_be_tuned_on_final_test(bench):
    run = bench.train()
    bench.predict(run)
    evidence.set_threshold(bench.actor, bench.id, 1, 0.6)
    runs.choose(bench.actor, bench.id, run)
    bench.predict(run, "final-test", look=1)
    for attempt in (
        lambda: evidence.try_threshold(bench.actor, bench.id, 2, 0.9),
        lambda: evidence.set_threshold(bench.actor, bench.id, 2, 0.9),
        lambda: evidence.against_the_rest(bench.actor, bench.id, 2, 1, wanted=0.9),
    ):
        with refused("chosen on Development"):
            attempt()
    evidence.set_threshold(bench.actor, bench.id, 1, 0.9)
    assert bench.board(evaluation_number=2).result.threshold == 0.6


def test_an_assignments_exercises_hold_the_score_back(school):
    wanted = Assignment(
        classroom_id=school.classroom.id, title="Mugs", instructions="", teachers_test=False
    )
    starter = Bench.ready(school.teacher).id
    made = assignments.create(school.teacher, starter, wanted, guess_first=True, count_first=True)
    learner = school.learner()
    bench = Bench(learner, assignments.start(learner, made.id).id)
    with refused("teacher chooses"):
        exercises.switch(learner, bench.id, "guess_first", on=False)
    bench.predict(bench.train())

    client = school.client(learner)
    for right, is_guess in ((1, True), (2, True), (3, False)):
        for page in ("test", "test?mistakes=1", "experiments", "assignment", "runs/1/report"):
            assert "4/4" not in client.get(f"/projects/{bench.id}/{page}").text
        with refused("First answer"):
            evidence.more_scores(learner, bench.id, 1)
        exercises.answer(learner, bench.id, 1, right, is_guess=is_guess)
    page = client.get(f"/projects/{bench.id}/test").text
    for words in ("4/4", "You guessed 1: 3 too few", "You counted 3, and there are 4"):
        assert words in page


def test_a_new_class_with_its_photos_is_one_change(bench):
    bench.train()
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup", 3)
    bench.train()
    assert experiments.log(bench.actor, bench.id).lines[1].difference.things == ["classes"]


def test_handing_in_takes_the_place_of_a_final_test_that_the_teacher_kept(school):
    assignment, learner = school.assign(Bench.ready(school.teacher)), school.learner()
    bench = Bench(learner, assignments.start(learner, assignment.id).id)
    bench.predict(bench.train())
    runs.choose(learner, bench.id, 1)
    assert "Step 12: Hand in, once" in school.client(learner).get(f"/projects/{bench.id}/test").text
    bench.attempt(HandInRun(run=1))
    steps = frame.around(learner, bench.project).progress.steps
    assert steps[Step.TESTS]
    assert steps[Step.FINAL]
