"""The lesson with no mouse."""

from playwright.sync_api import expect

from tests.browser.test_lesson import payloads
from tests.factories import photo

MOST_TABS = 120


def reach(learner, control):
    """By the Tab key alone, from wherever the focus is. It must never have been dropped."""
    expect(control).to_be_attached()
    assert learner.page.evaluate("document.activeElement !== document.body")
    for _ in range(MOST_TABS):
        if control.evaluate("control => control === document.activeElement"):
            return learner.page.keyboard
        learner.page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def test_the_lesson_by_keyboard_ticks_the_checklist(learner):
    page = learner.page
    page.on("filechooser", lambda _: None)  # now, because Playwright begins to listen with a delay

    def press(control, then_sees):
        reach(learner, control).press("Enter")
        learner.sees(then_sees)

    def type_in(name, text):
        reach(learner, learner.field(name)).type(text)

    def add(name, files):
        keyboard = reach(learner, learner.field(f"Add photos to {name}"))
        with page.expect_file_chooser() as chooser:
            keyboard.press("Space")
        chooser.value.set_files(payloads(*files))
        expect(page.locator(".shelf", has_text=name).locator(".tile")).to_have_count(len(files))

    def download(name):
        keyboard = reach(learner, learner.link(name))
        with page.expect_download() as saved:
            keyboard.press("Enter")
        assert saved.value.path().stat().st_size

    page.keyboard.press("Tab")
    press(learner.link("New project"), "Rule for class 1")
    type_in("Project name", "Mugs")
    for number, label in enumerate(("mug", "glass"), 1):
        type_in(f"Class {number}", label)
        type_in(f"Rule for class {number}", f"It is a {label}.")
    press(learner.button("Create project"), "Step 2: Set objects aside")

    for collection in ("Training", "Development", "Final test"):
        for label in ("mug", "glass"):
            add(label, [photo(label) for _ in range(3)])
        reach(learner, learner.field(collection)).press("ArrowRight")
        learner.sees("Drop or paste")
    add("Unlabelled targets", [photo()])

    press(learner.link("Step 5: Write notes"), "Lab notes")
    type_in("Objects", "Two of each")
    expect(page.locator(".saving[data-state=saved]")).to_have_count(1)
    for run in ("Run 1", "Run 2"):
        press(learner.link("Train"), "A new run")
        press(learner.button("Train model"), f"{run} is trained")
        press(learner.button("Predict Development"), "6 of 6 right")
        expect(page.locator("#result")).to_be_focused()  # which makes a screen reader read it
    press(learner.button("Choose Run 2"), "Chosen")
    press(learner.button("Predict Final test"), "Open Final test?")
    press(learner.button("Yes, open Final test"), "A clean test")
    press(learner.button("Predict Unlabelled targets"), "1 prediction")
    learner.sees("12 of 14 done")
    download("Download everything for this run")
    learner.sees("14 of 14 done")
