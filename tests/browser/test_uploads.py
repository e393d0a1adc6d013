import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.bad_network import BadNetwork
from tests.browser.test_lesson import payloads
from tests.factories import photo, saved

ADDING = re.compile(r"/(photos|drawings)$")
SIGNED_OUT = '<div class="problem"><p>You are signed out.</p></div>'


def answer_uploads(page, *answers):
    """Each upload in turn goes to one of these, and the rest to the server."""
    left = list(answers)

    def answer(route):
        if route.request.method == "POST" and left:
            left.pop(0)(route)
        else:
            route.continue_()

    page.route(ADDING, answer)


def failing(status, body=""):
    return lambda route: route.fulfill(status=status, body=body)


def draw(learner):
    pad = learner.field("Drawing pad")
    pad.drag_to(pad, source_position={"x": 60, "y": 40}, target_position={"x": 62, "y": 150})


def draw_live(learner):
    for label in ("mug", "glass"):
        learner.add("Training", label, payloads(photo(), photo()))
    learner.train()
    learner.link("Try it live").click()
    learner.button("Draw").click()
    draw(learner)


def by_picker(learner):
    return lambda: learner.choose_files("Training", "mug", payloads(photo()))


def by_webcam(learner):
    learner.page.context.grant_permissions(["camera"])
    learner.button("Webcam for mug").click()
    expect(learner.field("Camera").locator("option")).to_have_count(2)
    return learner.button("Take photo").click


def by_drawing(learner):
    learner.button("Draw for mug").click()
    draw(learner)
    return learner.button("Add drawing").click


def by_keeping(learner):
    draw_live(learner)
    return learner.button("Add as mug").click


@pytest.mark.parametrize("way", [by_picker, by_webcam, by_drawing, by_keeping])
def test_a_photo_outlasts_a_fault_and_an_ended_sign_in(learner, way):
    learner.new_project()
    add = way(learner)
    answer_uploads(learner.page, failing(500), failing(401, SIGNED_OUT))
    add()
    learner.sees("You are signed out")
    learner.button("Try again").click()
    learner.sees("Added 1 of 1 to mug")


def test_refused_photos_share_a_card_and_hold_the_page_until_discarded(learner):
    learner.new_project()
    add = by_webcam(learner)
    answer_uploads(learner.page, *[failing(401, SIGNED_OUT)] * 2)
    add()
    add()
    learner.sees("Not added yet: 2")
    sign_in = {"status": 401, "headers": {"HX-Redirect": "/"}}
    learner.page.route("**/train", lambda route: route.fulfill(**sign_in))
    with learner.page.expect_response("**/train"):
        learner.link("Train").click()
    add()
    learner.sees("Added 1 of 3")
    learner.button("Discard").click()
    expect(learner.page.locator(".upload")).to_have_count(0)
    learner.sees("1 photo in Training")


def test_a_silent_connection_is_given_up_and_tried_again(learner):
    learner.page.clock.install()
    learner.new_project()
    silent = []
    answer_uploads(learner.page, silent.append)
    learner.choose_files("Training", "mug", payloads(photo()))
    while not silent:
        learner.page.wait_for_timeout(20)
    learner.page.clock.fast_forward(21_000)
    learner.sees("Added 1 of 1")
    silent[0].abort()


def test_a_link_that_keeps_dropping_costs_few_bytes_twice(server, visit):
    noise = np.random.default_rng(0).integers(0, 255, (30, 200, 200, 3), np.uint8)
    photos = [saved(Image.fromarray(one), quality=95) for one in noise]
    size = sum(map(len, photos))
    with BadNetwork(server.url, speed=250e3, cut_after=1_000_000) as network:
        learner = visit(network.url)
        learner.new_project()
        learner.add("Training", "mug", payloads(*photos))
        assert size < network.carried < 1.5 * size


def test_the_webcam_takes_the_name_that_was_typed_last(learner):
    learner.new_project()
    by_webcam(learner)
    learner.field("Which object is this?").fill("blue mug")
    learner.field("Object or session").fill("red mug")
    expect(learner.field("Which object is this?")).to_have_value("red mug")
    learner.button("Close").click()
    by_webcam(learner)()
    expect(learner.page.locator("#shelf-1 .tile")).to_contain_text("red mug")


def test_a_cleared_drawing_cannot_be_kept(learner):
    learner.new_project()
    draw_live(learner)
    expect(learner.button("Add as mug")).to_be_visible()
    learner.button("Clear").click()
    expect(learner.button("Add as mug")).to_be_hidden()
    draw(learner)
    expect(learner.button("Add as mug")).to_be_visible()
