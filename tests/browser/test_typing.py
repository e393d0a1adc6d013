"""Fields that save themselves. Each test of `every_field` runs over all of them."""

import pytest
from playwright.sync_api import expect

from tests.browser.learner import Learner
from tests.browser.test_evidence import first_result
from tests.factories import PASSWORD
from tests.serving import Server

FIELDS = [
    ("notes", "#note-objects"),
    ("settings", "#name-1"),
    ("settings", "#rule-2"),
    ("settings", "#project-name"),
    ("experiments", "#note-1"),
]
ASKS_BEFORE_CLOSING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"


def home_of(page):
    return "/".join(page.url.split("/")[:5])


def around(page, field):
    return page.locator(f".saving:has({field})")


def reaches(page, field, state):
    expect(around(page, field)).to_have_attribute("data-state", state)


def enter(page, field, text, state="saved"):
    page.fill(field, text)
    page.locator(field).blur()
    reaches(page, field, state)


def opened(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def on_saves(where, handle):
    where.route("**/*", lambda r: handle(r) if r.request.method == "POST" else r.fallback())


@pytest.fixture
def every_field(learner):
    first_result(learner, "Try drawn mugs and glasses")
    learner.sees("right:")
    return [(f"{home_of(learner.page)}/{path}", field) for path, field in FIELDS]


@pytest.fixture
def classes(learner):
    learner.new_project(classes=("mug", "glass", "cup"))
    learner.page.goto(f"{home_of(learner.page)}/settings")
    return learner


def test_newer_text_is_never_overwritten_unseen(learner, every_field):
    page, older = learner.page, learner.page.context.new_page()
    for url, field in every_field:
        page.goto(url)
        older.goto(url)
        enter(page, field, "first")
        enter(older, field, "second", "clash")
        expect(around(older, field).locator("blockquote")).to_have_text("first")
        Learner(older).button("Keep mine").click()
        reaches(older, field, "saved")
        enter(page, field, "third", "clash")
        learner.button("Keep that one").click()
        expect(page.locator(field)).to_have_value("second")
        page.reload()
        expect(page.locator(field)).to_have_value("second")


def test_text_outlasts_a_lost_answer_and_a_closed_tab(learner, every_field):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    device = learner.page.context
    for url, field in every_field:
        page = opened(device, url)
        on_saves(page, lose_the_answer)
        enter(page, field, "arrived ", "unsaved")
        page.evaluate("() => { window.fetch = () => Promise.reject(new TypeError()); }")
        page.fill(field, "arrived and more")
        assert page.evaluate(ASKS_BEFORE_CLOSING)
        page.close()
        page = opened(device, url)
        reaches(page, field, "saved")
        assert not page.evaluate(ASKS_BEFORE_CLOSING)
        assert "arrived and more" in page.request.get(url).text()
        page.close()


def test_a_silent_network_is_given_up_on_and_tried_again(classes):
    page, held = classes.page, []
    page.clock.install()
    on_saves(page, lambda route: route.fallback() if held else held.append(route))
    with page.expect_request("**/rename"):
        enter(page, "#project-name", "Cups", "saving")
    page.clock.fast_forward(10_000)
    classes.sees("Not saved yet")
    page.clock.fast_forward(2000)
    expect(page.get_by_role("heading", level=1)).to_have_text("Cups")


def test_two_tabs_keep_both_texts_of_a_note(classes):
    page, field = classes.page, "#note-other"
    classes.tab("Notes")
    older = opened(page.context, page.url)
    enter(page, field, "One.")
    enter(older, field, "Two.", "clash")
    enter(page, "#note-costs", "Another note.")
    expect(page.locator(field)).to_have_value("One.")
    Learner(older).button("Keep both").click()
    reaches(older, field, "saved")
    page.reload()
    expect(page.locator(field)).to_have_value("One.\nTwo.")


def test_buttons_send_no_other_text_and_lose_none(classes):
    page = classes.page
    enter(opened(page.context, page.url), "#rule-1", "Newer")
    enter(page, "#name-2", "MUG", "rejected")
    page.fill("#name-new", "bow")
    page.fill("#rule-2", "No handle")
    page.click("#down-1")
    expect(page.locator("#up-1")).to_be_visible()
    page.get_by_role("group", name="Class cup").get_by_role("button", name="Remove").click()
    classes.link("Go back to it").click()
    typed = {"#rule-1": "Newer", "#name-2": "MUG", "#rule-2": "No handle", "#name-new": "bow"}
    for field, text in typed.items():
        expect(page.locator(field)).to_have_value(text)
    expect(around(page, "#name-2")).to_contain_text("already a class called “mug”")

    enter(page, "#name-1", "", "rejected")
    expect(around(page, "#name-1")).to_contain_text("name is empty")
    enter(page, "#name-1", "beaker")
    reaches(page, "#name-2", "saved")
    classes.button("Add class").click()
    expect(page.locator("#name-4")).to_have_value("bow")
    expect(page.locator("#name-new")).to_have_value("")


def test_an_exercise_is_switched_alone(classes):
    page, older = classes.page, opened(classes.page.context, classes.page.url)
    for tab, exercise in (
        (page, "[data-draft$=guess_first]"),
        (older, "[data-draft$=count_first]"),
    ):
        tab.check(exercise)
        reaches(tab, exercise, "saved")
    page.reload()
    expect(page.get_by_role("checkbox", checked=True)).to_have_count(2)


def test_unsent_text_waits_for_its_writer_alone_until_they_sign_out(visit, tmp_path):
    with Server(tmp_path, "--classroom", "--host", "127.0.0.1") as server:
        teacher = visit(server.first_link)
        page, account = teacher.page, {"Name": "Teacher", "Password": PASSWORD}
        teacher.enter(account, "Create account")
        teacher.enter({"New classroom": "8B"}, "Create classroom")
        teacher.tab("Learners")
        url = page.url
        page.get_by_text("Rename or delete").click()
        enter(page, "#classroom-name", "9C")
        page.route("**/rename", lambda route: route.abort())
        enter(page, "#classroom-name", "Private", "unsaved")

        page.context.clear_cookies()
        page.goto(server.url)
        assert not page.evaluate(ASKS_BEFORE_CLOSING)
        teacher.enter(account, "Sign in")
        expect(teacher.button("Sign out")).to_be_visible()
        page.goto(url)
        expect(page.locator("#classroom-name")).to_have_value("Private")
        teacher.button("Sign out").click()
        expect(teacher.button("Sign in")).to_be_visible()
        assert page.evaluate("localStorage.length") == 0
