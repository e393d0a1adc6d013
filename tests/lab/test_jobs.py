import threading
from dataclasses import replace

import pytest

from teacup.host import startup
from teacup.host.startup import open_lab
from teacup.lab.access.actor import Actor
from teacup.lab.classroom import feedback
from teacup.lab.job_kinds import WORK
from teacup.lab.jobs import queue, runner
from teacup.lab.jobs.work import Work
from teacup.lab.runs import training
from teacup.lab.runs.training import Train
from teacup.learn import softmax
from teacup.settings import JOBS_AT_ONCE, Worker
from tests.factories import Bench, eventually, finished, why_it_failed


@pytest.fixture
def gate(monkeypatch):
    """Training waits until this is set."""
    gate, fit = threading.Event(), softmax.fit
    monkeypatch.setattr(softmax, "fit", lambda *arguments: gate.wait(20) and fit(*arguments))
    monkeypatch.setattr(queue, "MOMENT_SECONDS", 0.05)
    yield gate
    gate.set()


def start(bench, **settings):
    return training.start(bench.actor, bench.id, Train(**{"name": "Run"} | settings))


def started(bench, **settings):
    job = start(bench, **settings)
    eventually(lambda: queue.find(bench.actor, job.id).state == "running")
    return job


def test_repeated_presses_queue_one_job(bench, gate):
    first, second = start(bench), start(bench)
    gate.set()
    assert finished(bench.actor, first).id == second.id
    assert len(bench.board().runs) == 1


def test_a_cancelled_job_saves_nothing(bench, gate):
    queue.cancel(bench.actor, start(bench, name="Cancelled").id)
    gate.set()
    bench.train(name="Kept")
    assert [run.name for run in bench.board().runs] == ["Kept"]


def test_a_job_finishes_after_any_number_of_clean_stops(settings, gate):
    with open_lab(settings) as lab:
        bench = Bench.ready(Actor(lab))
        job = started(bench)
        lab.pool.stopping = True
        gate.set()
    for attempt in range(2, runner.MAX_ATTEMPTS + 1):
        gate.clear()
        with open_lab(settings) as lab:
            eventually(lambda: queue.find(Actor(lab), job.id).attempts == attempt)  # noqa: B023
            lab.pool.stopping = True
            gate.set()
    with open_lab(settings) as lab:
        assert finished(Actor(lab), job).attempts == runner.MAX_ATTEMPTS + 1
        assert len(Bench(Actor(lab), bench.id).board().runs) == 1


def test_a_training_saves_no_model_of_a_photo_that_a_teacher_erases_meanwhile(school, gate):
    bench = Bench.ready(school.learner())
    job = started(bench)
    feedback.erase_photo(school.teacher, bench.id, 1)
    gate.set()
    assert "erased a photo during" in why_it_failed(finished(bench.actor, job))
    bench.train(name="Afterwards")
    assert [run.name for run in bench.board().runs] == ["Afterwards"]


def test_one_learners_jobs_do_not_hold_up_anothers(school, gate):
    busy, other = Bench.ready(school.learner()), Bench.ready(school.learner())
    gate.set()
    run = other.train()
    gate.clear()
    queued = [start(busy, name=f"Run {number}") for number in range(queue.MAX_WAITING)]
    assert other.predict(run).scores.accuracy == (4, 4)
    assert all(queue.find(busy.actor, job.id).unfinished for job in queued)
    gate.set()


def test_a_persons_jobs_run_in_the_order_asked(bench, gate):
    queued = [start(bench, name=name) for name in "ABC"]
    gate.set()
    assert [finished(bench.actor, job).outcome["run"] for job in queued] == [1, 2, 3]


@pytest.mark.only_on("postgres")
@pytest.mark.parametrize("late", ["result", "error"])
def test_an_attempt_that_was_taken_for_dead_saves_nothing(bench, gate, monkeypatch, late):
    asleep, woken, fit = threading.Event(), threading.Event(), softmax.fit
    second = threading.Thread(target=lambda: runner.perform(bench.actor.lab, WORK, job.id))

    def overtaken(*arguments):
        if threading.current_thread() is second:
            woken.set()
            bench.actor.lab.pool.wait(job.id, 0.3)  # time for the first attempt to do its harm
        else:
            asleep.set()
            woken.wait(20)
            assert late == "result"
        return fit(*arguments)

    monkeypatch.setattr(softmax, "fit", overtaken)
    gate.set()
    job = start(bench)
    asleep.wait(20)
    second.start()
    second.join()
    assert finished(bench.actor, job).state == "done"
    assert len(bench.board().runs) == 1


class Endless(Work, frozen=True):
    """Background work that always has more to do."""

    def do(self, task):
        queue.in_background(task.actor, self, task.project_id)
        Endless.turns.append(task.project_id)
        with task.finishing():
            pass


@pytest.fixture
def turns(monkeypatch):
    """The projects that `Endless` has worked on, in order."""
    monkeypatch.setattr(startup, "WORK", (*WORK, Endless))
    monkeypatch.setattr(Endless, "turns", [], raising=False)
    return Endless.turns


def test_background_work_takes_turns_and_holds_up_nobody(settings, turns):
    with open_lab(replace(settings, worker=Worker(jobs=1))) as lab:
        bench = Bench.ready(Actor(lab))
        projects = {Bench.empty(bench.actor).id for _ in range(JOBS_AT_ONCE + 1)}
        for project_id in projects:
            queue.in_background(bench.actor, Endless(), project_id)
        assert bench.train() == 1
        assert queue.unfinished(bench.actor, min(projects)) == []
        eventually(lambda: all(turns.count(one) >= 2 for one in projects))


@pytest.mark.only_on("postgres")
def test_what_somebody_waits_for_goes_before_older_background_work(settings, monkeypatch):
    order = []
    monkeypatch.setattr(runner, "_attempt", lambda task, job, kinds: order.append(job.kind))
    with open_lab(replace(settings, worker=None)) as lab:
        bench = Bench.ready(Actor(lab))
        queue.in_background(bench.actor, Endless(), bench.id)
        assert start(bench).state == "waiting"
    with open_lab(replace(settings, worker=Worker(jobs=1))):
        eventually(lambda: len(order) >= 2)
    assert order[:2] == ["Train", "Endless"]


@pytest.mark.only_on("postgres")
def test_work_goes_on_after_the_database_restarts(bench, gate, cluster):
    job = started(bench)
    cluster.control("restart")
    gate.set()
    assert finished(bench.actor, job).state == "done"
    assert bench.train(name="After") == 2
