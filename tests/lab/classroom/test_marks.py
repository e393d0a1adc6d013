"""A mark is the learner's own, says what it rests on, and is never lost."""

import html
import re
from datetime import timedelta

import pytest
from sqlalchemy import select

from teacup.host.startup import open_lab
from teacup.intake.files import in_memory
from teacup.lab.access import accounts
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import assignments, gradebook, hand_ins, learners, overview
from teacup.lab.classroom.hand_ins import HandInRun
from teacup.lab.exports import downloads
from teacup.lab.imports import model_files
from teacup.lab.lesson import exercises
from teacup.lab.photos import erasure, selections
from teacup.lab.projects import classes, projects
from teacup.lab.runs import evaluations, runs
from teacup.store.tables.teaching import Assignment, HandIn
from teacup.terms import Collection, Met
from tests.factories import Bench, photo, picture, refused, saved, table, why_it_failed
from tests.lab.classroom.test_teaching import hand_in, picture_of, started
from tests.released.test_released import RELEASES, unpacked


def words(school, actor, address):
    page = school.client(actor).get(address).raise_for_status().text
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", page)).split())


def in_overview(school):
    return words(school, school.teacher, f"/classrooms/{school.classroom.id}")


def in_results(school, assignment):
    return words(school, school.teacher, f"/assignments/{assignment.id}")


def on_own_page(school, bench, page="assignment"):
    return words(school, bench.actor, f"/projects/{bench.id}/{page}")


def line(school):
    return table(b"".join(gradebook.gradebook(school.teacher, school.classroom.id).pieces))[0]


def handed_in(bench, run):
    """The mark, which agrees with what the learner was told before."""
    told = hand_ins.draft(bench.actor, bench.id, run).hand_in
    job = bench.attempt(HandInRun(run=run))
    assert job.state == "done", job.outcome
    mark = hand_in(bench)
    assert (told.clean, told.reasons) == (mark.clean, mark.reasons)
    return mark


def open_model(bench, of):
    data = b"".join(downloads.model(of.actor, of.id, of.train()).pieces)
    return model_files.open_model(bench.actor, bench.id, in_memory(data, "a.teacup")).number


def look(bench, run, number):
    runs.choose(bench.actor, bench.id, run)
    bench.predict(run, "final-test", look=number)


@pytest.fixture
def original(school):
    return Bench.ready(school.teacher)


@pytest.fixture
def kept(school, original):
    return school.assign(original)


@pytest.fixture
def given(school, original):
    return school.assign(original, teachers_test=False)


# The teacher's Final test


def test_a_kept_test_is_not_given_out_until_its_results_are_released(school, original, kept):
    with refused("would get 2 photos that “Mug or glass” keeps"):
        school.assign(original, teachers_test=False)
    school.assign(original)
    assignments.release(school.teacher, kept.id, released=True)
    assert "gives out" not in in_results(school, kept)
    for one in assignments.listed(school.teacher, school.classroom.id):
        assignments.release(school.teacher, one.id, released=True)
    school.assign(original, teachers_test=False)
    assert "gives out 2 of them" in in_results(school, kept)


def test_a_copy_of_a_kept_photo_is_not_given_out_either(school, original):
    original.add("final-test", "mug", [photo(size=(200, 150), seed=1)])
    school.assign(original)
    other = Bench.ready(school.teacher)
    other.add("training", "mug", [saved(picture(size=(200, 150), seed=1).resize((100, 75)))])
    with refused("would get 1 photo"):
        school.assign(other)


def test_an_erased_test_photo_hides_no_leak(school, original, kept):
    original.add("final-test", "mug")
    selections.put_in_bin(school.teacher, original.id, [15])
    erasure.empty_bin(school.teacher, original.id)
    selections.move(school.teacher, original.id, [13], Collection.TRAINING, None)
    with refused("would get 1 photo"):
        school.assign(original)


def test_a_test_with_a_copy_in_its_own_training_is_told_and_can_be_set_again(school, original):
    original.add("final-test", "mug", [photo(size=(200, 150), seed=1)])
    original.add("training", "mug", [saved(picture(size=(200, 150), seed=1).resize((100, 75)))])
    assert "gives out 1 of them" in in_results(school, school.assign(original))
    school.assign(original)


def test_photos_that_another_assignment_offers_make_no_clean_test(school, given, kept):
    bench = started(school, kept)
    run = bench.train()
    assert "2 of these photos, or copies of them, are in" in on_own_page(school, bench, "hand-in")
    assert handed_in(bench, run).reasons == {"given": 2}
    assert "Not a clean test" in in_results(school, kept)


def test_a_kept_photo_in_a_learners_bin_makes_no_clean_test(school, original, kept):
    bench = started(school, kept)
    other = Bench.empty(bench.actor)
    other.add("training", "mug", [picture_of(original, 13)])
    selections.put_in_bin(bench.actor, other.id, [1])
    projects.put_in_bin(bench.actor, other.id)
    assert handed_in(bench, bench.train()).reasons == {"given": 1}
    classmate = started(school, kept)
    assert handed_in(classmate, classmate.train()).clean


def test_an_earlier_hand_in_neither_spoils_the_test_nor_hides_what_does(school, original, kept):
    bench = started(school, kept)
    for _ in range(2):
        assert handed_in(bench, bench.train()).clean
        assignments.reopen(school.teacher, kept.id, bench.actor.id)
    selections.move(school.teacher, original.id, [13], Collection.TRAINING, None)
    assert handed_in(bench, open_model(bench, original)).reasons == {Met.USED: 1}


def test_photos_that_a_hand_in_was_marked_on_are_met(school, original, kept):
    bench = started(school, kept)
    handed_in(bench, bench.train())
    assignments.release(school.teacher, kept.id, released=True)
    later = Bench(bench.actor, assignments.start(bench.actor, school.assign(original, False).id).id)
    runs.choose(later.actor, later.id, later.train())
    assert evaluations.seal(later.actor, later.id, 1).exposed == {Met.MARKED_ON: [13, 14]}


def test_the_baseline_is_a_class_that_the_test_has(school, original):
    classes.add(school.teacher, original.id, "cup", "")
    original.add("training", "cup", 9)
    original.add("training", "glass")
    bench = started(school, school.assign(original))
    mark = handed_in(bench, bench.train())
    assert (mark.baseline_class, mark.baseline_right) == ("glass", 1)


def test_no_win_is_claimed_over_a_baseline_that_cannot_be_right(school, given):
    bench = started(school, given)
    classes.add(bench.actor, bench.id, "cup", "")
    bench.add("training", "cup", 9)
    bench.predict(run := bench.train())
    handed_in(bench, run)
    assignments.release(school.teacher, given.id, released=True)
    for page in (in_overview(school), in_results(school, given), on_own_page(school, bench)):
        assert "no fair baseline" in page
        assert "0/4" not in page
    assert (line(school)["hand_in_baseline"], line(school)["development_baseline"]) == ("", "")


# Whose score it is


def test_a_model_files_score_is_not_the_learners_own(school, original, given):
    bench = started(school, given)
    bench.add("training", "mug", 20, looks="glass")
    bench.predict(bench.train())
    bench.predict(opened := open_model(bench, original))
    look(bench, opened, 1)
    assert "2/4 baseline 2/4" in in_overview(school)
    assert (line(school)["development_right"], line(school)["final_test_right"]) == ("2", "")

    handed_in(bench, opened)
    for page in (in_overview(school), in_results(school, given)):
        assert "From a model file" in page
    marked = ("development_right", "development_from_model_file", "hand_in_from_model_file")
    assert [line(school)[column] for column in marked] == ["4", "yes", "yes"]


def test_hand_in_on_a_runs_page_leads_to_that_run(school, kept):
    bench = started(school, kept)
    bench.train(), bench.train()
    client = school.client(bench.actor)
    page = client.get(f"/projects/{bench.id}/test?run=1").text
    page = client.get(re.search(r'href="([^"]+)">Hand in<', page)[1]).text
    assert re.findall(r'value="(\d)" selected', page) == ["1"]
    assert "Hand in Run 1?" in on_own_page(school, bench, "hand-in?run=1")


def test_the_gradebook_gives_the_handed_in_runs_development_score(school, given):
    bench = started(school, given)
    bench.predict(first := bench.train())
    bench.add("training", "mug", 20, looks="glass")
    bench.predict(bench.train())
    handed_in(bench, first)
    columns = ("hand_in_run", "development_run", "development_right", "hand_in_clean")
    assert [line(school)[column] for column in columns] == ["Run 1", "Run 1", "4", ""]
    assert "Sealed" not in in_overview(school)


def test_a_score_that_an_exercise_holds_back_is_not_handed_in(school, original):
    wanted = Assignment(
        classroom_id=school.classroom.id, title="Guess", instructions="", teachers_test=False
    )
    assignment = assignments.create(school.teacher, original.id, wanted, guess_first=True)
    bench = started(school, assignment)
    bench.predict(run := bench.train())
    assert "4/4" not in school.client(bench.actor).get(f"/projects/{bench.id}/hand-in").text
    assert "answer the question" in why_it_failed(bench.attempt(HandInRun(run=run)))
    exercises.answer(bench.actor, bench.id, 1, 3, is_guess=True)
    assert handed_in(bench, run).right == 4


def test_a_development_result_on_other_photos_is_not_handed_in(school, given):
    bench = started(school, given)
    bench.predict(run := bench.train())
    bench.add("development", "mug")
    assert "has changed" in why_it_failed(bench.attempt(HandInRun(run=run)))
    bench.predict(run)
    assert handed_in(bench, run).total == 5


def test_a_later_look_and_changed_photos_are_told(school, given):
    bench = started(school, given)
    look(bench, bench.train(), 1)
    look(bench, second := bench.train(), 2)
    bench.add("final-test", "mug")
    assert "from look 2" in on_own_page(school, bench, "hand-in")
    handed_in(bench, second)
    assert "Look 2 Not a clean test Photos changed since" in in_results(school, given)
    columns = ("hand_in_look", "hand_in_clean", "hand_in_photos_changed", "final_test_run")
    assert [line(school)[column] for column in columns] == ["2", "no", "yes", "Run 1"]


# Reopening, and the Overview


def test_a_reopened_mark_stands_and_can_be_closed_again(school, kept):
    bench = started(school, kept)
    handed_in(bench, bench.train())
    assignments.release(school.teacher, kept.id, released=True)
    teacher, here, before = school.client(school.teacher), f"/assignments/{kept.id}", line(school)
    assert 'hx-confirm="Let Learner' in teacher.get(f"{here}?names=1").text
    teacher.post(f"{here}/reopen", data={"learner": bench.actor.id})
    assert line(school) == before | {"hand_in_reopened": "yes"}
    for page in (in_overview(school), in_results(school, kept), on_own_page(school, bench)):
        assert "2/2" in page
        assert "reopened" in page.lower()
    teacher.post(f"{here}/reopen", data={"learner": bench.actor.id, "reopened": False})
    assert "have handed in" in why_it_failed(bench.attempt(HandInRun(run=1)))


def test_the_overview_keeps_a_hand_in_in_sight_beside_another_project(school, kept, monkeypatch):
    bench = started(school, kept)
    handed_in(bench, bench.train())
    assert "Sealed" not in in_overview(school)
    Bench.empty(bench.actor, name="Just playing")
    later = overview.now() + timedelta(minutes=10)
    monkeypatch.setattr(overview, "now", lambda: later)
    assert f"{bench.actor.account.nickname} Handed in Mug or glass Just playing" in in_overview(
        school
    )


def test_a_hand_in_does_not_count_for_the_next_assignment(school, original, kept):
    bench = started(school, kept)
    handed_in(bench, bench.train())
    assignments.start(bench.actor, school.assign(original).id)
    assert "Handed in" not in in_overview(school)


def test_a_learner_who_has_signed_out_is_not_stuck(school, monkeypatch):
    school.learner("Here")
    accounts.sign_out(school.lab, school.tokens[school.learner("Left").id])
    later = overview.now() + timedelta(minutes=10)
    monkeypatch.setattr(overview, "now", lambda: later)
    rows = overview.of(school.teacher, school.classroom.id).rows
    assert [row.stuck for row in rows] == [True, False]


@pytest.mark.only_on("sqlite")
def test_a_released_versions_hand_ins_find_their_run_and_look(settings):
    with open_lab(unpacked(RELEASES[0] / "classroom", settings)) as lab, lab.database.read() as db:
        marks = db.scalars(select(HandIn).order_by(HandIn.created))
        assert [(one.run_number, one.look) for one in marks] == [(1, 0), (1, 1), (2, 0)]


def test_two_learners_of_one_name_are_told_apart(school):
    _, second = learners.enrol(school.teacher, school.classroom.id, ["Sam", "Sam"])
    bench = Bench.ready(Actor(school.lab, second.learner))
    address = f"/projects/{bench.id}/photos/1"
    assert "This is Sam 2’s project" in words(school, school.teacher, address)
    assert "from all of Sam 2’s projects" in school.client(school.teacher).get(address).text


def test_scores_from_a_project_file_say_so(school):
    other = Bench.ready(school.teacher)
    other.predict(other.train())
    data = b"".join(downloads.whole_project(other.actor, other.id).pieces)
    bench = Bench.opened(school.learner(), data)
    assert "From a project file" in in_overview(school)
    assert line(school)["runs_from_project_file"] == "1"
    bench.predict(bench.train())
    assert "From a project file" not in in_overview(school)


def test_handing_in_another_run_does_not_hide_a_final_test(school):
    assignment = school.assign(Bench.ready(school.teacher), teachers_test=False)
    learner = school.learner()
    bench = Bench(learner, assignments.start(learner, assignment.id).id)
    runs.choose(learner, bench.id, bench.train())
    bench.predict(1, "final-test", look=1)
    bench.predict(bench.train())
    page = school.client(learner).get(f"/projects/{bench.id}/test?run=1").text
    assert "assignment?run=1" in page
    assert "Final test was opened with Run 1: 2/2" in on_own_page(school, bench, "hand-in?run=2")
    handed_in(bench, 2)
    assert "Final test was opened with Run 1: 2/2" in in_results(school, assignment)
    assert "Run 2 is handed in" in on_own_page(school, bench, "hand-in?run=2")


def test_a_teacher_hears_that_learners_still_hold_a_deleted_assignments_photos(school):
    starter, learner = Bench.ready(school.teacher), school.learner()
    given = school.assign(starter, teachers_test=False)
    assignments.start(learner, given.id)
    kept = school.assign(starter)
    assignments.erase(school.teacher, given.id)
    assert "2 of them are in learners’ projects" in in_results(school, kept)
