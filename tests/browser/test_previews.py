import json
import re

import pytest
from playwright.sync_api import expect

from teacup.terms import Collection
from tests.browser.learner import Learner
from tests.browser.test_lesson import payloads
from tests.factories import photo, zip_of

TWO_COLUMNS = "photo,label,place\n" + "".join(
    f"{n}.jpg,{('cat', 'dog')[n % 2]},{('garden', 'house', 'park')[n % 3]}\n" for n in range(6)
)


def file(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def zipped(*paths, **others):
    return file("set.zip", zip_of({path: photo() for path in paths} | others))


def lots(learner):
    return learner.page.locator("[data-lot] label")


def shown(learner):
    """Each class's captions, as the preview has them."""
    return {
        lot.get_attribute("data-lot"): lot.locator("figcaption").all_inner_texts()
        for lot in learner.page.locator("[data-lot]").all()
    }


def test_a_correction_lives_in_the_address(learner):
    table = {"labels.csv": TWO_COLUMNS}
    learner.field("Open project").set_input_files(zipped(*(f"{n}.jpg" for n in range(6)), **table))
    learner.sees("from the column “label” of labels.csv")
    column = learner.field("The column with the label")
    expect(column).to_be_hidden()
    learner.page.get_by_text("Not right?").click()
    column.focus()
    column.select_option(label="place")
    expect(lots(learner)).to_have_text(["garden", "house", "park"])
    expect(column).to_be_focused()
    learner.page.go_back()
    expect(lots(learner)).to_have_text(["cat", "dog"])
    learner.page.go_forward()
    learner.field("park").select_option(label="Leave out")
    learner.sees("2 photos left out")
    learner.page.reload()
    learner.sees("4 photos for a new project")
    learner.button("Create project").click()
    expect(learner.page.locator(".shelf h2")).to_contain_text(["garden 2", "house 2"])
    learner.page.go_back()
    learner.sees("These files are no longer waiting")


def test_levels_and_one_class_or_collection_for_everything(learner):
    learner.new_project()
    paths = ("mug/blue/1.jpg", "mug/red/1.jpg", "glass/tall/1.jpg")
    learner.field("Add a zip or label table").set_input_files(zipped(*paths))
    learner.page.get_by_text("Not right?").click()
    learner.page.get_by_label(re.compile("Folders like.*blue")).select_option(
        label="Classes, like mug"
    )
    expect(lots(learner)).to_have_text(["blue", "red", "tall"])
    learner.field("One collection for everything").select_option(label="Development")
    learner.sees("1 photo for Development")
    learner.enter({"One class for everything": "cup"}, "Use")
    learner.sees("3 photos for Development")
    learner.button("Add these photos").click()
    expect(learner.page.locator("#shelf-3 h2")).to_contain_text("cup 3 photos in Development")


def test_a_class_that_is_left_out_stays_out(learner, visit):
    learner.new_project(classes=("mug", "glass", "cup"))
    settings = learner.page.url.replace("/photos", "/settings")
    paths = ("mug/1.jpg", "glass/1.jpg", "cup/1.jpg")
    learner.field("Add a zip or label table").set_input_files(zipped(*paths))
    learner.field("glass").select_option(label="Leave out")
    learner.sees("1 photo left out")
    learner.page.get_by_text("Not right?").click()
    learner.field("One collection for everything").select_option(label="Development")
    learner.sees("1 photo for Development")
    assert shown(learner)["glass"] == ["1 photo left out"]

    other = visit(settings)
    cup = other.page.locator("form[action$='classes/3/move']")
    cup.get_by_role("button", name="Remove").click()
    expect(cup).to_have_count(0)
    learner.button("Add these photos").click()
    learner.sees("something changed after you looked")
    assert shown(learner)["glass"] == ["1 photo left out"]


def test_a_correction_that_never_arrived_is_not_shown_as_made(browser, server):
    with browser.new_context() as device:  # not `visit`: htmx logs the failed request as an error
        learner = Learner(device.new_page())
        learner.page.goto(server.url)
        learner.new_project()
        learner.field("Add a zip or label table").set_input_files(zipped("mug/1.jpg"))
        learner.page.get_by_text("Not right?").click()
        device.set_offline(True)
        collection = learner.field("One collection for everything")
        collection.select_option(label="Development")
        learner.sees("Teacup cannot be reached")
        expect(collection.locator("option:checked")).to_have_text("No, as the files say")


def test_back_after_a_drop_and_a_second_tab_lead_somewhere(learner, visit):
    learner.new_project()
    learner.field("Add a zip or label table").set_input_files(zipped("mug/1.jpg"))
    learner.sees("1 photo to add")
    other = visit(learner.page.url)
    learner.button("Add these photos").click()
    learner.sees("1 photo in Training")
    learner.page.go_back()
    expect(learner.page).to_have_url(re.compile("/photos$"))
    learner.sees("1 photo in Training")
    other.button("Add these photos").click()
    other.link("Go to the project").click()
    other.sees("1 photo in Training")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("metadata.jsonl", '{"file_name": "0.jpg", "label": "glass"}'),
        (
            "info.labels",
            '{"files": [{"path": "0.jpg", "label": {"type": "label", "label": "glass"}}]}',
        ),
    ],
)
def test_any_table_that_is_put_on_a_class_gets_a_preview(learner, name, text):
    learner.new_project()
    learner.add("Training", "mug", payloads(photo()))
    learner.choose_files("Training", "mug", file(name, text.encode()))
    learner.sees("mug → glass")


def test_skipped_files_stay_together_across_batches(learner):
    learner.new_project()
    learner.choose_files("Training", "mug", payloads(*[b"%PDF"] * 60, photo()[:300]))
    learner.sees("57 more like this")
    learner.sees("60.jpg is cut off")


def answered(learner, wanted):
    """Answers each question with its first choice, and chooses the encoding if it is wrong."""
    expect(lots(learner).first).to_be_visible()
    while learner.page.locator("#question").count():
        learner.page.goto(learner.page.locator("#question a").first.evaluate("link => link.href"))
    if not shown(learner).keys() >= {*wanted["classes"]}:
        learner.page.get_by_text("Not right?").click()
        caption = learner.page.locator("#encoding option", has_text=wanted["encoding"]).inner_text()
        learner.field("The names are written in").select_option(label=caption)
        expect(learner.field(wanted["classes"][0])).to_be_visible()
    return shown(learner)


def check_holds(learner, wanted):
    for collection in Collection:
        count = learner.page.locator(f"#about-{collection} b")
        expect(count).to_have_text(f"{wanted.get(collection, 0)} photos")
    shelves = learner.page.locator(".shelf:has(.tile)").all()
    assert {shelf.get_attribute("data-name") for shelf in shelves} == {*wanted["classes"]}


def test_every_layout_is_read_alike_when_opened_and_when_dropped(learner, server, shared):
    cases = json.loads((shared / "layouts/expected.json").read_text("utf-8"))
    for name, wanted in cases.items():
        learner.page.goto(server.url)
        learner.new_project()
        learner.field("Add a zip or label table").set_input_files(shared / "layouts" / name)
        when_dropped = answered(learner, wanted)
        learner.button("Add these photos").click()
        _past_any_receipt(learner)
        check_holds(learner, wanted)

        learner.page.goto(server.url)
        learner.field("Open project").set_input_files(shared / "layouts" / name)
        expect(learner.page.locator("#album, #confirm")).to_be_visible()
        if lots(learner).count():
            assert answered(learner, wanted) == when_dropped, name
            learner.button("Create project").click()
        _past_any_receipt(learner)
        check_holds(learner, wanted)


def _past_any_receipt(learner):
    onward = learner.link("Go to the project")
    expect(learner.page.locator("#album").or_(onward)).to_be_visible()
    if onward.count():
        onward.click()
