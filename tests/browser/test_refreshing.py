"""Pages that update by themselves, in a lab that the test can change behind their back."""

import socket
from threading import Thread
from types import SimpleNamespace

import pytest
import uvicorn
from playwright.sync_api import expect
from sqlalchemy import update

from teacup.lab.classroom import assignments, feedback
from teacup.lab.imports import phones
from teacup.store.tables.jobs import Job, JobState
from teacup.web.application import guarded_app
from tests.factories import Bench, eventually, photo
from tests.web.test_refreshing import endless_job, needing_a_network


@pytest.fixture
def room(school, visit):
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    config = uvicorn.Config(guarded_app(school.lab), lifespan="off", ws="none", log_config=None)
    server = uvicorn.Server(config)
    thread = Thread(target=server.run, args=([listener],))
    thread.start()
    eventually(lambda: server.started)

    def open_as(actor, path):
        person = visit("about:blank")
        cookie = {"name": "teacup-session", "value": school.tokens[actor.id], "url": url}
        person.page.context.add_cookies([cookie])
        person.page.clock.install()
        person.page.goto(url + path)
        return person

    ana = school.learner("Ana")
    yield SimpleNamespace(open=open_as, ana=ana, bench=Bench.ready(ana))
    server.should_exit = server.force_exit = True
    thread.join()


def refresh(page, status):
    """Skips ahead until a refresh is answered with this status."""
    seen = []
    page.on("response", lambda one: "teacup-has" in one.request.headers and seen.append(one.status))

    def answered():
        page.clock.fast_forward(4000)
        page.wait_for_timeout(150)
        return status in seen

    eventually(answered, 20)


def end(lab, job, **values):
    with lab.database.write() as db:
        db.execute(update(Job).filter_by(id=job).values(**values))


@pytest.mark.parametrize("tab", ["", "/learners", "/projector"])
def test_a_classroom_page_shows_who_joins_and_keeps_what_the_teacher_is_doing(room, school, tab):
    teacher = room.open(school.teacher, f"/classrooms/{school.classroom.id}{tab}")
    page = teacher.page
    for panel in page.locator("main summary").all():
        panel.click()
    fields = page.locator("main").get_by_role("textbox").all()
    for field in fields:
        field.fill("half a thought")
    focused = (
        teacher.link("Projector") if tab == "/projector" else teacher.link("Ana")
    ).element_handle()
    focused.focus()
    refresh(page, 204)
    school.learner("Aaron")
    refresh(page, 200)
    teacher.sees("2 learners")
    assert focused.evaluate("one => one === document.activeElement")
    assert focused.inner_text() in ("Ana", "Projector")
    assert all(field.input_value() == "half a thought" for field in fields)
    expect(page.locator("main details:not([open])")).to_have_count(0)


def test_undo_panels_and_ticks_stay_while_a_phone_sends_photos(room):
    room.bench.add(
        "training", "mug", [photo("mug", size=(9, 9))] * 1 + [photo() for _ in range(20)]
    )
    phones.start(room.ana, room.bench.id)
    ana = room.open(room.ana, f"/projects/{room.bench.id}/photos")
    page = ana.page
    page.locator("[name=photo]").first.check()
    ana.button("Delete").click()
    expect(ana.button("Undo")).to_be_visible()
    page.locator("#findings summary").first.click()
    page.locator("#group").fill("blue mug")
    page.locator("[name=photo]").first.check()
    page.locator("#checklist summary").click()
    room.bench.add("training", "glass")
    ana.sees("5 photos in Training")
    refresh(page, 204)
    expect(page.locator("#findings > details[open], #checklist details[open]")).to_have_count(2)
    expect(page.locator("#group")).to_have_value("blue mug")
    page.locator("[name=photo]:checked").uncheck()
    ana.field("Development").check()
    ana.sees("2 photos in Development")
    refresh(page, 204)
    ana.button("Undo").click()
    ana.sees("25 photos in Training")


@pytest.mark.parametrize(("tab", "then"), [("train", "Run 1 is trained"), ("test", "Test Run 1")])
def test_a_tab_opened_during_a_training_shows_its_run(room, school, tab, then):
    job = endless_job(room.ana, room.bench)
    ana = room.open(room.ana, f"/projects/{room.bench.id}/{tab}")
    ana.sees("Training the model is under way")
    fields = ana.page.locator("#run-name, #hypothesis").all()
    for field in fields:
        field.fill("Mine")
    room.bench.train()
    end(school.lab, job, state=JobState.CANCELLED)
    ana.sees(then)
    expect(ana.page.get_by_text("under way")).to_have_count(0)
    assert all(field.input_value() == "Mine" for field in fields)


def test_a_jobs_page_keeps_cancel_and_survives_a_bad_gateway(room, school):
    job = endless_job(room.ana, room.bench)
    ana = room.open(room.ana, f"/jobs/{job}")
    cancel = ana.button("Cancel").element_handle()
    cancel.focus()
    ana.page.route("**/jobs/*", lambda route: route.fulfill(status=502, body="Bad gateway"))
    ana.sees("Teacup cannot be reached")
    ana.page.unroute("**/jobs/*")
    end(school.lab, job, done=3, total=7)
    refresh(ana.page, 200)
    ana.sees("3 of 7.")
    expect(ana.page.locator(".problem")).to_have_count(0)
    assert cancel.evaluate("one => one === document.activeElement")
    end(school.lab, job, state=JobState.CANCELLED)
    ana.sees("Nothing was changed")


def test_a_result_appears_when_it_is_released(room, school):
    assignment = school.assign(Bench.ready(school.teacher))
    bench = Bench(room.ana, assignments.start(room.ana, assignment.id).id)
    ana = room.open(room.ana, f"/projects/{bench.id}/hand-in?run={bench.train()}")
    ana.button("Yes, hand it in").click()
    ana.sees("when your teacher releases it")
    assignments.release(school.teacher, assignment.id, released=True)
    refresh(ana.page, 200)
    ana.sees("Scored on the teacher’s Final test")


def test_got_it_leaves_a_comment_that_was_not_shown(room, school):
    feedback.comment(school.teacher, room.bench.id, "First thought")
    ana = room.open(room.ana, f"/projects/{room.bench.id}/photos")
    feedback.comment(school.teacher, room.bench.id, "Second thought")
    ana.button("Got it").click()
    expect(ana.button("Got it")).to_have_count(0)
    ana.tab("Train")
    ana.sees("Second thought")
    expect(ana.page.get_by_text("First thought")).to_have_count(0)


def test_no_refused_download_is_saved_and_the_message_ends_with_the_trouble(room):
    needing_a_network(room.bench)
    ana = room.open(room.ana, f"/projects/{room.bench.id}/test")
    page, saved = ana.page, []
    page.on("download", lambda download: saved.append(download))
    ana.link("Download for Python (ONNX)").click()
    expect(ana.link("Go to the download page")).to_be_visible()
    ana.button("Close this message").click()
    page.context.set_offline(True)
    for link in page.locator("a[download]").all():
        link.click()
        ana.sees("Teacup cannot be reached")
    page.context.set_offline(False)
    expect(page.locator(".problem")).to_have_count(0)
    assert saved == []
