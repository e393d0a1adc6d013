import re

from playwright.sync_api import expect

from tests.browser.test_lesson import payloads
from tests.factories import photo, table


def first_result(learner, sample):
    """Four clicks from the home page."""
    learner.button(sample).click()
    learner.link("Next: train a model").click()
    learner.button("Train model").click()
    learner.button("Predict Development").click()


def test_a_finding_appears_as_photos_arrive_and_one_click_mends_it(learner):
    learner.new_project()
    copy = photo(size=(300, 200))
    learner.add("Training", "mug", payloads(copy))
    learner.sees("noticed nothing")
    learner.choose_files("Development", "mug", payloads(copy))
    learner.button("Keep both").click()
    learner.page.get_by_text(re.compile("things? to check")).click()
    learner.link("See which copies to delete").click()
    learner.sees("1 copy would stay")
    learner.button("Delete 1 photo").click()
    learner.sees("noticed nothing")
    learner.button("Undo").click()
    learner.sees("The same photo is on both sides")


def test_the_slider_sends_unsure_answers_to_a_person(learner, tmp_path):
    first_result(learner, "Try drawn mugs and glasses")
    learner.link("Threshold").click()
    learner.sees("20 accepted, 0 for a person")
    slider = learner.field("Threshold")
    slider.press("End")
    learner.sees("0 accepted, 20 for a person")
    for _ in range(30):
        slider.press("ArrowLeft")
    learner.sees("Threshold 70%")
    expect(slider).to_have_value("70")
    listed = learner.page.locator(".answers a").all_inner_texts()
    learner.button("Use this threshold").click()
    learner.sees("In use: 70%")
    learner.link("Results").click()
    rows = table(learner.download("Download predictions.csv", tmp_path).read_bytes())
    assert [row["id"] for row in rows if row["review"] == "yes"] == listed
    assert 0 < len(listed) < 20


def test_only_a_threshold_that_was_shown_is_saved(learner):
    first_result(learner, "Try drawn mugs and glasses")
    learner.link("Threshold").click()
    learner.field("Threshold").fill("60")
    learner.sees("Threshold 60%")
    learner.page.route(re.compile("at=100"), lambda route: route.fulfill(status=503))
    with learner.page.expect_response(re.compile("at=100")):
        learner.field("Threshold").press("End")
    learner.button("Use this threshold").click()
    learner.sees("In use: 60%")


def test_live_frames_go_one_at_a_time_and_one_click_keeps_one(learner):
    page, under_way, most = learner.page, set(), []
    page.context.grant_permissions(["camera"])
    first_result(learner, "Try handwritten digits")
    learner.sees("right:")
    learner.link("Try it live").click()

    learner.button("Draw").click()
    box = page.locator(".pad").bounding_box()
    page.mouse.move(box["x"] + 140, box["y"] + 40)
    page.mouse.down()
    page.mouse.move(box["x"] + 140, box["y"] + 240)
    page.mouse.up()
    learner.sees("What pushed the answer")
    expect(page.locator("[data-glimpse] tr")).to_have_count(10)
    learner.button("Add as 1").click()
    learner.sees("Added 1 of 1 to 1 in Training")

    def sent(request):
        if request.url.endswith("/live"):
            under_way.add(request)
            most.append(len(under_way))

    page.on("request", sent)
    page.on("response", lambda response: under_way.discard(response.request))
    learner.button("Webcam").click()
    for _ in range(4):
        page.wait_for_event("response", lambda response: response.url.endswith("/live"))
    assert set(most) == {1}
