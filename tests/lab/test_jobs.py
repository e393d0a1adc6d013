import threading

import pytest

from app.lab import jobs, training
from app.lab.actor import Actor
from app.lab.starting import open_lab
from app.lab.training import Train
from app.learn import softmax
from tests.factories import Bench, finished


@pytest.fixture
def gate(monkeypatch):
    """Training waits until this is set."""
    gate, fit = threading.Event(), softmax.fit
    monkeypatch.setattr(softmax, "fit", lambda *arguments: gate.wait(20) and fit(*arguments))
    monkeypatch.setattr(jobs, "MOMENT_SECONDS", 0.05)
    yield gate
    gate.set()


def start(bench, **settings):
    return training.start(bench.actor, bench.id, Train(**settings))


def test_repeated_presses_queue_one_job(bench, gate):
    first, second = start(bench), start(bench)
    gate.set()
    assert finished(bench.actor, first).id == second.id
    assert len(bench.board().runs) == 1


def test_a_cancelled_job_saves_nothing(bench, gate):
    jobs.cancel(bench.actor, start(bench, name="Cancelled").id)
    gate.set()
    bench.train(name="Kept")
    assert [run.name for run in bench.board().runs] == ["Kept"]


def test_an_interrupted_job_finishes_after_a_restart(settings, gate):
    with open_lab(settings) as lab:
        bench = Bench.ready(Actor(lab))
        job = start(bench)
        lab.pool.stopping = True
        gate.set()
    with open_lab(settings) as lab:
        assert finished(Actor(lab), job).attempts == 2
        assert len(Bench(Actor(lab), bench.id).board().runs) == 1


def test_one_learners_jobs_do_not_hold_up_anothers(school, gate):
    busy, other = Bench.ready(school.learner()), Bench.ready(school.learner())
    gate.set()
    run = other.train()
    gate.clear()
    queued = [start(busy, name=f"Run {number}") for number in range(jobs.MAX_WAITING)]
    assert other.predict(run).scores.accuracy == (4, 4)
    assert all(jobs.find(busy.actor, job.id).unfinished for job in queued)
    gate.set()
