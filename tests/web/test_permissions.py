"""Walks every route. A new one is covered as soon as it exists, or fails until it is listed."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from PIL import Image

from teacup.formats.networks import weights
from teacup.lab.classroom import assignments
from teacup.lab.imports import drops
from teacup.lab.insight import findings
from teacup.lab.jobs import queue
from teacup.lab.photos import selections
from teacup.lab.runs.evaluations import Predict
from teacup.web.application import create_app
from tests.factories import PASSWORD, Bench, School, eventually, every_row, photo, saved

OPEN_TO_ALL = {
    "/healthz",
    "/sign-in",
    "/sign-in/end",
    "/join",
    "/join/teacher/{token}",
    "/join/test/{code}",
    "/phone/{token}",
}
ABOUT_ONESELF = {
    "/",
    "/account",
    "/account/password",
    "/projects",
    "/projects/new",
    "/projects/open",
    "/samples/{sample}",
    "/views",
}
FOR_ANY_TEACHER = {"/account/invitations", "/classrooms", "/device-test"}
A_TEACHERS_ALONE = {
    "/projects/{project_id}/comments",
    "/projects/{project_id}/photos/{number}/erase",
}


def one_of_everything(school):
    """One of everything, owned by a learner or their teacher, by the names that paths use."""
    assignment = school.assign(Bench.ready(school.teacher), teachers_test=False)
    owner = school.learner()
    bench = Bench(owner, assignments.start(owner, assignment.id).id)
    run = bench.train()
    bench.predict(run)
    change = selections.put_in_bin(owner, bench.id, [2])
    findings.refreshed(owner, bench.id)  # as the owner's page would, or a reader's does it
    return owner, {
        "project_id": bench.id,
        "classroom_id": school.classroom.id,
        "assignment_id": assignment.id,
        "learner_id": owner.id,
        "job_id": queue.submit(owner, Predict(run=run, collection="development"), bench.id).id,
        "change_id": change.id,
        "upload_id": drops.begin(owner, bench.id),
        "run": run,
        "result": 1,
        "number": 9,
        "size": "thumbnail",
        "prompt": "rules",
        "exercise": "guess_first",
        "sample": "lopsided",
        "check": "very-dark",
    }


FORM = {
    **dict.fromkeys(["name", "title", "text", "names", "pasted"], "8B"),
    **dict.fromkeys(["run", "label", "photo", "right", "first"], "1"),
    **dict.fromkeys(["old", "new"], PASSWORD),
    **dict.fromkeys(["class_name", "class_rule"], ("mug", "glass")),
    "collection": "development",
    "second": "2",
    "do": "delete",
    "view": "pixels",
    "check": "very-dark",
}


class Walk:
    """A request for every route, which its rightful sender would be granted."""

    def __init__(self, school):
        self.owner, self.values = one_of_everything(school)
        self.learner, self.teacher = school.client(self.owner), school.client(school.teacher)
        home = f"/projects/{self.values['project_id']}"
        drop = f"{home}/drops/{self.values['upload_id']}"
        self.learner.post(f"{drop}/files", files={"files": photo()})
        Bench(self.owner, self.values["project_id"]).train()  # a second run, to compare with
        self.learner.post(f"{home}/runs/1/choose")

        # An assignment's project will not do for every route.
        own, binned = Bench.empty(self.owner, ["mug", "glass", "cup"]), Bench.empty(self.owner)
        own.add("training", "mug", 3)
        own.add("training", "mug", [saved(Image.new("L", (9, 9), "black"))])  # for a finding
        self.learner.post(f"/projects/{binned.id}/delete")
        self.other_values = {
            "/projects/{project_id}/classes/{number}/name": {"number": 1},
            "/projects/{project_id}/classes/{number}/rule": {"number": 1},
            "/projects/{project_id}/classes/{number}/move": {"number": 1},
            "/projects/{project_id}/classes/{number}/remove": {"project_id": own.id, "number": 1},
            "/projects/{project_id}/delete": {"project_id": own.id},
            "/projects/{project_id}/exercises/{exercise}": {"project_id": own.id},
            "/projects/{project_id}/findings": {"project_id": own.id},
            "/projects/{project_id}/findings/{check}": {"project_id": own.id},
            "/projects/{project_id}/split": {"project_id": own.id},
            "/projects/{project_id}/restore": {"project_id": binned.id},
            "/projects/{project_id}/erase": {"project_id": binned.id},
        }
        self.form = FORM | {
            "project": Bench.ready(school.teacher).id,
            "learner": self.owner.id,
            "seen": [Bench(self.owner, self.values["project_id"]).project.name, "mug", "Is a mug."],
            "state": self._hidden(f"/projects/{own.id}/findings/very-dark", "state"),
            "token": self._hidden(f"/projects/{own.id}/split", "token"),
        }
        self.other_fields = {
            "/projects/{project_id}/photos/twins": {"do": "keep"},
            "/views": {"view": "quick", "project": ""},
        }
        self.other_files = {
            "/classrooms/{classroom_id}/names": b"Ada",
            "/projects/open": self.learner.get(f"{home}/download").content,
            "/projects/{project_id}/models": self.learner.get(f"{home}/runs/1/model").content,
        }

    def _hidden(self, page, field):
        """Findings take turns, so their form may not be there at once."""
        pattern = rf'name="{field}" value="([^"]+)"'
        return eventually(lambda: re.search(pattern, self.learner.get(page).text))[1]

    def ask(self, client, method, path, **odd):
        url = path.format(**self.values | self.other_values.get(path, {}) | odd)
        if method != "POST":
            return client.request(method, url, follow_redirects=False)
        form = self.form | self.other_fields.get(path, {})
        files = {"file": self.other_files.get(path, photo()), "files": photo()}
        return client.post(url, data=form, files=files, follow_redirects=False)

    def rightful(self, path):
        learners = path.startswith(("/projects", "/jobs")) or path.endswith("/start")
        return self.learner if learners and path not in A_TEACHERS_ALONE else self.teacher

    def is_granted(self, method, path):
        response = self.ask(self.rightful(path), method, path)
        return response.status_code < 400 and "/sign-in" not in response.headers.get("location", "")


@pytest.fixture
def walk(school):
    return Walk(school)


def routes(lab):
    found = [
        (method, route.path)
        for route in iter_route_contexts(create_app(lab).routes)
        for method in route.methods or ()
    ]
    assert len(found) > 60
    return [(method, path) for method, path in found if path not in OPEN_TO_ALL]


def everything(lab):
    """Apart from pictures' rows of numbers, which any page may work out and keep."""
    return repr(every_row(lab) | {"features": None})


def test_a_stranger_is_sent_to_sign_in(school, walk):
    client, before = school.client(), everything(school.lab)
    for method, path in routes(school.lab):
        response = walk.ask(client, method, path)
        if method == "GET":
            assert response.headers["location"].startswith("/sign-in"), path
        else:
            assert response.status_code == 401, path
    assert everything(school.lab) == before


@pytest.mark.parametrize("who", ["classmate", "outside learner", "outside teacher"])
def test_nobody_else_finds_anything(school, walk, who):
    other = School(school.lab, school.teacher, "Other teacher")
    client = {
        "classmate": lambda: school.client(school.learner()),
        "outside learner": lambda: other.client(other.learner()),
        "outside teacher": lambda: other.client(other.teacher),
    }[who]()
    allowed = ABOUT_ONESELF | (FOR_ANY_TEACHER if who == "outside teacher" else set())
    if who == "classmate":
        allowed |= {"/assignments/{assignment_id}/start"}
    before = everything(school.lab)
    for method, path in routes(school.lab):
        if path not in allowed:
            assert walk.ask(client, method, path).status_code == 404, (method, path)
    assert everything(school.lab) == before


def test_their_teacher_reads_a_project_and_changes_nothing(school, walk):
    client, before = school.client(school.teacher), everything(school.lab)
    for method, path in routes(school.lab):
        if path.startswith("/projects/{") and path not in A_TEACHERS_ALONE:
            status = walk.ask(client, method, path).status_code
            readable = method == "GET" and "{upload_id}" not in path
            assert status in ((200, 303) if readable else (403, 404)), (method, path)
    assert everything(school.lab) == before


def test_the_walk_asks_for_pages_that_exist(school, walk):
    """Or else every 404 above would mean nothing."""
    for method, path in routes(school.lab):
        if method == "GET":
            assert walk.is_granted(method, path), path


@pytest.mark.only_on("sqlite")
def test_the_walk_sends_forms_that_the_rightful_person_may_send(school, monkeypatch):
    """Each gets a new classroom, since many of them delete what the next would need."""
    monkeypatch.setattr(weights, "download", lambda *_: None)
    for turn, (method, path) in enumerate(routes(school.lab)):
        if method != "GET":
            walk = Walk(School(school.lab, school.teacher, f"Teacher {turn}"))
            assert walk.is_granted(method, path), path


@pytest.mark.parametrize("odd", ["%00", "9" * 10, "9" * 30])
def test_an_address_that_no_database_could_hold_finds_nothing(school, walk, odd):
    for method, path in routes(school.lab):
        for name in re.findall(r"{(\w+)}", path)[-1:]:
            response = walk.ask(walk.rightful(path), method, path, **{name: odd})
            assert response.status_code in (404, 422), (method, path)
