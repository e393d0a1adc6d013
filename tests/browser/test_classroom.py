import re

import pytest
from playwright.sync_api import expect

from tests.browser.learner import Learner
from tests.browser.test_lesson import payloads
from tests.factories import PASSWORD, lesson_files, photo, table, zip_of
from tests.serving import Server


@pytest.fixture
def classroom(tmp_path):
    with Server(tmp_path / "data", "--classroom", "--host", "127.0.0.1") as server:
        yield server


@pytest.fixture
def teacher(classroom, visit):
    teacher = visit(classroom.first_link)
    teacher.enter({"Name": "Teacher", "Password": PASSWORD}, "Create account")
    teacher.enter({"New classroom": "8B"}, "Create classroom")
    teacher.sees("Nobody has joined yet")
    return teacher


def test_an_assignment_from_setting_it_to_the_gradebook(teacher, visit, classroom, tmp_path):
    overview = teacher.page.url
    teacher.link("Teacup").click()
    (tmp_path / "Starter.zip").write_bytes(zip_of(lesson_files()))
    teacher.field("Open project").set_input_files(tmp_path / "Starter.zip")
    teacher.sees("98 photos")
    teacher.page.goto(overview)
    teacher.tab("Assignments")
    teacher.field("Keep the Final test to myself").check()
    teacher.enter({"Title": "Mug or glass", "Instructions": "Beat it."}, "Set assignment")
    teacher.sees("0 of 0 handed in")
    teacher.tab("Projector")
    address, code = teacher.page.locator(".huge").all_inner_texts()
    teacher.tab("Overview")

    for name in ("Ana", "Ben"):
        learner = visit(f"http://{address}")
        learner.enter({"Code": code, "Nickname": name, "Password": PASSWORD}, "Join")
        learner.button("Start Mug or glass").click()
        learner.link("Start with the photos").click()
        if name == "Ben":  # swamps the glasses with ones labelled as mugs
            learner.field("Select all 48").check()
            learner.field("New class").select_option("mug")
            learner.button("Relabel").click()
            learner.sees("Relabelled 48")
            learner.add("Training", "glass", payloads(photo("cup")))
        learner.train()
        learner.button("Predict Development").click()
        learner.link("Hand in").click()
        learner.button("Hand in").click()
        learner.sees("Hand in Run 1?")
        learner.button("Yes, hand it in").click()
        learner.sees("when your teacher releases it")

    teacher.sees("1 not above baseline")
    rows = table(teacher.download("Download gradebook", tmp_path).read_bytes())
    columns = ["learner", "development_right", "hand_in_right", "hand_in_total", "hand_in_baseline"]
    assert [[row[column] for column in columns] for row in rows] == [
        ["Ana", "13", "5", "5", "3"],
        ["Ben", "10", "3", "5", "3"],
    ]

    teacher.tab("Assignments")
    expect(teacher.field("Keep the Final test to myself")).to_be_checked()
    teacher.link("Mug or glass").click()
    teacher.link("Show names").click()
    teacher.button("Reopen for Ana").click()
    teacher.button("Close again for Ana").click()
    expect(teacher.button("Reopen for Ana")).to_be_visible()

    teacher.tab("Overview")
    teacher.link("Ben").click()
    teacher.link("Leave a comment").click()
    teacher.enter({"Comment": "Check your labels."}, "Send comment")
    teacher.sees("Teacher, just now")
    learner.page.reload()
    learner.sees("Check your labels.")
    learner.button("Got it").click()
    expect(learner.page.get_by_text("Check your labels.")).to_have_count(0)


def test_a_card_signs_in_and_signing_out_leaves_nothing(teacher, visit, classroom):
    teacher.tab("Learners")
    teacher.enter({"Names": "Surname\tFirst name\nLee\tSam"}, "Check the names")
    teacher.button("Make sign-in cards").click()
    teacher.sees("cannot show them again")
    _, name, password = teacher.page.locator(".sign-in-cards dd").all_inner_texts()
    learner = visit(classroom.url)
    learner.enter({"Name": name, "Password": password}, "Sign in")
    learner.new_project("Secret")
    learner.tab("Notes")
    other_tab = learner.page.context.new_page()
    other_tab.goto(learner.page.url)

    learner.button("Sign out").click()
    expect(other_tab).to_have_url(re.compile("/sign-in"))
    for _ in range(2):
        learner.page.go_back()
        expect(learner.button("Sign in")).to_be_visible()
        assert "Secret" not in learner.page.content()
    assert learner.page.context.cookies() == []
    assert learner.page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_the_device_test_tells_a_refused_certificate_from_success(teacher, visit, browser):
    teacher.link("Teacup").click()
    teacher.link("Test from a learner’s device").click()
    teacher.sees("Waiting for the device")
    url = f"http://{teacher.page.inner_text('.lead.code')}"
    with browser.new_context() as strict, pytest.raises(Exception, match="ERR_CERT"):
        strict.new_page().goto(url)
    teacher.sees("has not opened the page")
    visit(url).sees("This device can reach Teacup")
    teacher.sees("It works")


def test_notes_outlast_a_lost_connection_and_an_ended_sign_in(teacher, classroom):
    page = teacher.page
    teacher.link("Teacup").click()
    teacher.new_project()
    teacher.tab("Notes")
    page.context.set_offline(True)
    teacher.field("Objects").fill("Two mugs")
    teacher.sees("Not saved yet")
    page.context.clear_cookies()
    page.context.set_offline(False)
    expect(page.get_by_role("alert").filter(has_text="Sign in")).to_be_visible()

    other_tab = Learner(page.context.new_page())
    other_tab.page.goto(classroom.url)
    other_tab.enter({"Name": "Teacher", "Password": PASSWORD}, "Sign in")
    expect(page.locator(".saving[data-state=saved]")).to_have_count(1)
    page.reload()
    expect(teacher.field("Objects")).to_have_value("Two mugs")
