"""Walks every route. A new one is covered as soon as it exists, or fails until it is listed."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from teacup.lab.classroom import assignments
from teacup.lab.imports import drops
from teacup.lab.insight import findings
from teacup.lab.jobs import queue
from teacup.lab.photos import selections
from teacup.lab.runs.evaluations import Predict
from teacup.web.application import create_app
from tests.factories import Bench, School, every_row, photo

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


@pytest.fixture
def owned(school):
    return one_of_everything(school)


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
        "sample": "digits",
    }


FORM = {
    **dict.fromkeys(["name", "title", "text", "names", "pasted", "writer"], "8B"),
    **dict.fromkeys(["run", "label", "photo", "version", "right"], "1"),
    "collection": "development",
    "do": "delete",
}


def routes(lab):
    found = [
        (method, route.path)
        for route in iter_route_contexts(create_app(lab).routes)
        for method in route.methods or ()
    ]
    assert len(found) > 60
    return [(method, path) for method, path in found if path not in OPEN_TO_ALL]


def ask(client, method, path, values):
    form = FORM | ({"do": "keep"} if path.endswith("twins") else {})
    sent = {"data": form, "files": {"file": photo(), "files": photo()}} if method == "POST" else {}
    return client.request(method, path.format(**values), follow_redirects=False, **sent)


def everything(lab):
    return repr(every_row(lab))


def test_a_stranger_is_sent_to_sign_in(school, owned):
    client, before = school.client(), everything(school.lab)
    for method, path in routes(school.lab):
        response = ask(client, method, path, owned[1])
        if method == "GET":
            assert response.headers["location"].startswith("/sign-in"), path
        else:
            assert response.status_code == 401, path
    assert everything(school.lab) == before


@pytest.mark.parametrize("who", ["classmate", "outside learner", "outside teacher"])
def test_nobody_else_finds_anything(school, owned, who):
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
            assert ask(client, method, path, owned[1]).status_code == 404, (method, path)
    assert everything(school.lab) == before


def test_their_teacher_reads_a_project_and_changes_nothing(school, owned):
    client, before = school.client(school.teacher), everything(school.lab)
    for method, path in routes(school.lab):
        if path.startswith("/projects/{") and path not in A_TEACHERS_ALONE:
            status = ask(client, method, path, owned[1]).status_code
            readable = method == "GET" and "{upload_id}" not in path
            assert status in ((200, 303, 422) if readable else (403, 404)), (method, path)
    assert everything(school.lab) == before


def test_the_walk_asks_for_things_that_exist(school, owned):
    """Or else every 404 above would mean nothing."""
    learner, teacher = school.client(owned[0]), school.client(school.teacher)
    for method, path in routes(school.lab):
        if method == "GET":
            client = learner if re.match("/(projects|jobs)", path) else teacher
            assert ask(client, method, path, owned[1]).status_code in (200, 303, 422), path


@pytest.mark.parametrize("odd", ["%00", "9" * 10, "9" * 30])
def test_an_address_that_no_database_could_hold_finds_nothing(school, owned, odd):
    learner, teacher = school.client(owned[0]), school.client(school.teacher)
    for method, path in routes(school.lab):
        client = learner if re.match("/(projects|jobs)", path) else teacher
        for name in re.findall(r"{(\w+)}", path)[-1:]:
            response = ask(client, method, path, owned[1] | {name: odd})
            assert response.status_code in (404, 422), (method, path)
