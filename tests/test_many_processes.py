"""Two web processes and two workers, which share a PostgreSQL database and nothing else."""

import re
from contextlib import ExitStack
from itertools import cycle

import httpx2
from sqlalchemy import select, text

from teacup.host.startup import in_postgres
from teacup.store.tables.history import Run
from teacup.store.tables.jobs import Job
from teacup.store.tables.people import Classroom
from tests.factories import PASSWORD, eventually, lesson_files, zip_of
from tests.serving import Running, Server


class InTurn(httpx2.HTTPTransport):
    """A load balancer: no two requests in a row go to the same server, redirects included."""

    def __init__(self, servers):
        super().__init__()
        self._servers = cycle(httpx2.URL(server.url) for server in servers)

    def handle_request(self, request):
        there = request.url.copy_with(port=next(self._servers).port)
        passed = httpx2.Request(
            request.method, there, headers=request.headers, stream=request.stream
        )
        return super().handle_request(passed)


def browser(servers):
    return httpx2.Client(
        base_url=servers[0].url,
        transport=InTurn(servers),
        follow_redirects=True,
        trust_env=False,
        timeout=30,
        event_hooks={"response": [lambda answer: answer.is_error and answer.raise_for_status()]},
    )


def result_of(client, page):
    """The address that a job's page leads on to."""
    return eventually(lambda: "/jobs/" not in (url := str(client.get(page.url).url)) and url)


def test_a_killed_workers_run_is_finished_once(empty_postgres, tmp_path):
    url = f"--database-url={empty_postgres}"
    with ExitStack() as ending:
        start = ending.enter_context
        network = "--classroom", "--plain-http", "--host=127.0.0.1"
        servers = [start(Server(tmp_path / name, url, *network)) for name in ("one", "two")]
        database = start(in_postgres(empty_postgres))

        def look(query):
            with database.read() as db:
                return db.scalars(query).all()

        workers = {}
        for name in ("three", "four"):
            worker = start(Running("worker", url, "--data", tmp_path / name, "--silence=3"))
            known = text("SELECT id FROM procrastinate_workers")
            (new,) = eventually(lambda: {*look(known)} - {*workers})  # noqa: B023
            workers[new] = worker

        teacher, learner = start(browser(servers)), start(browser(servers))
        teacher.post(servers[0].first_link, data={"name": "Teacher", "password": PASSWORD})
        teacher.post("/classrooms", data={"name": "8B"})
        (code,) = look(select(Classroom.code))
        learner.post("/join", data={"code": code, "name": "Sam", "password": PASSWORD})
        form = {"name": "Mugs", "class_name": ["mug", "glass"], "class_rule": ["", ""]}
        project = re.match(r"/projects/\w+", learner.post("/projects", data=form).url.path)[0]
        drop = learner.post(f"{project}/drops").text
        learner.post(f"{drop}/files", files={"files": ("lesson.zip", zip_of(lesson_files()))})
        assert "glass" in learner.get(drop).text
        fates = {"name": ["mug", "glass", ""], "fate": ["1", "2", "unlabelled"]}
        result_of(learner, learner.post(drop, data=fates))

        page = learner.post(f"{project}/train", data={"rounds": 1000, "size": 96})
        training = select(Job).filter_by(kind="Train")
        eventually(lambda: look(training)[0].done)
        (busy,) = look(text("SELECT worker_id FROM procrastinate_jobs WHERE status = 'doing'"))
        workers.pop(busy).process.kill()
        assert (look(training)[0].state, look(select(Run))) == ("running", [])

        assert result_of(learner, page).endswith("/train?run=1")
        (job,), (run,) = look(training), look(select(Run))
        assert (job.state, job.attempts, run.rounds, run.total) == ("done", 2, 1000, 98)
        eventually(lambda: not look(text("SELECT id FROM procrastinate_jobs")))
    assert [worker.process.returncode for worker in workers.values()] == [0]
    assert list(tmp_path.iterdir()) == []
