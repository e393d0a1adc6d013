import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.test_lesson import payloads
from tests.factories import PASSWORD, difference, folder_of, photo, saved, scene
from tests.serving import Server


def picture(learner, number):
    url = learner.page.url.partition("?")[0]
    return Image.open(io.BytesIO(learner.page.request.get(f"{url}/{number}/picture").body()))


def test_the_webcam_takes_one_or_a_burst_and_keeps_the_objects_name(learner):
    learner.page.context.grant_permissions(["camera"])
    learner.new_project()
    learner.button("Webcam for mug").click()
    learner.field("Which object is this?").fill("blue mug")
    expect(learner.field("Camera").locator("option")).to_have_count(2)
    expect(learner.button("Relabel")).to_be_hidden()  # a chosen camera is no ticked photo
    learner.button("Take photo").click()
    learner.sees("1 photo in Training")
    learner.button("Take photo").hover()
    learner.page.mouse.down()
    learner.page.wait_for_function("() => document.querySelector('[data-taken]').textContent > 4")
    learner.page.mouse.up()
    expect(learner.page.locator("#shelf-1 .tile").nth(2)).to_contain_text("blue mug")
    learner.button("Webcam for glass").click()
    expect(learner.field("Which object is this?")).to_have_value("")
    learner.button("Webcam for mug").click()
    expect(learner.field("Which object is this?")).to_have_value("blue mug")


def test_each_burst_with_no_name_gets_its_own(learner):
    learner.page.context.grant_permissions(["camera"])
    learner.new_project()
    learner.button("Webcam for mug").click()
    expect(learner.field("Camera").locator("option")).to_have_count(2)
    for taken in (10, 14):  # the first is sent in two batches
        learner.button("Take photo").hover()
        learner.page.mouse.down()
        learner.page.wait_for_function(
            "taken => document.querySelector('[data-taken]').textContent > taken", arg=taken
        )
        learner.page.mouse.up()
    names = learner.page.locator("#shelf-1 .tile bdi")
    expect(learner.page.locator("#groups option")).to_have_count(2)
    assert len(set(names.all_inner_texts())) == 2
    assert all(name.startswith("Burst ") for name in names.all_inner_texts())


def test_a_refused_camera_says_why_and_offers_the_picker(learner):
    learner.page.context.grant_permissions([])
    learner.new_project()
    learner.button("Webcam for glass").click()
    learner.sees("not allowed to use the camera")
    learner.field("Choose photos instead").set_input_files(payloads(photo()))
    learner.sees("Added 1 of 1 to glass in Training")


def test_a_drawing_arrives_as_one_of_the_projects_digits(learner):
    learner.button("Try handwritten digits").click()
    learner.button("Draw for 1").click()
    pad = learner.field("Drawing pad")
    pad.drag_to(pad, source_position={"x": 60, "y": 40}, target_position={"x": 62, "y": 150})
    learner.button("Add drawing").click()
    learner.sees("Added 1 of 1")
    pixels = np.asarray(picture(learner, 1798))
    assert (pixels.shape, pixels[:, 0].max(), pixels.max()) == ((8, 8), 0, 255)
    assert pixels[1:7, 3:5].min() > 128


def test_a_folder_is_previewed_and_an_ambiguous_one_asks(learner, tmp_path):
    files = {"train/1.jpg": photo(), "car/1.jpg": photo(), ".DS_Store": b"x", "car/a.mov": b""}
    learner.new_project()
    learner.field("Add a folder").set_input_files(folder_of(tmp_path / "vehicles", files))
    learner.sees("Which folders are the classes?")
    expect(learner.button("Add these photos")).to_be_disabled()
    learner.page.locator("#question a").first.click()
    expect(learner.button("Add these photos")).to_be_enabled()
    learner.field("car").select_option("glass")
    learner.button("Add these photos").click()
    learner.sees("Skipped: vehicles/car/a.mov is empty")
    learner.link("Go to the project").click()
    expect(learner.page.locator(".shelf h2")).to_contain_text(["mug 0", "glass 1", "train 1"])


def test_a_folder_can_be_dropped_and_a_photo_pasted(learner, tmp_path):
    folder = folder_of(tmp_path / "mine", {f"{n}.jpg": photo() for n in range(120)})
    learner.new_project()
    devtools, box = (
        learner.page.context.new_cdp_session(learner.page),
        learner.page.locator("#shelf-1").bounding_box(),
    )
    for kind in ("dragEnter", "dragOver", "drop"):
        data = {"items": [], "files": [str(folder)], "dragOperationsMask": 1}
        devtools.send(
            "Input.dispatchDragEvent",
            {"type": kind, "x": box["x"] + 9, "y": box["y"] + 9, "data": data},
        )
    learner.button("Add these photos").click()
    learner.sees("120 photos in Training")

    learner.page.locator("#shelf-2").hover()
    paste = """bytes => {
        const clipboardData = new DataTransfer();
        clipboardData.items.add(new File([new Uint8Array(bytes)], "image.png"));
        document.dispatchEvent(new ClipboardEvent("paste", {clipboardData}));
    }"""
    learner.page.evaluate(paste, list(photo()))
    learner.sees("Added 1 of 1 to glass")


@pytest.mark.parametrize("browser_lacks", ["nothing", "OffscreenCanvas"])
def test_a_large_photo_is_shrunk_upright_and_survives_a_lost_answer(learner, browser_lacks):
    grain = np.random.default_rng(0).integers(-20, 20, (2000, 3000, 1))
    big = Image.fromarray((np.asarray(scene((3000, 2000))) + grain).astype(np.uint8))
    exif = Image.Exif()
    exif[0x0112] = 6
    original, sent = saved(big.rotate(90, expand=True), quality=90, exif=exif), []
    learner.new_project()
    learner.page.evaluate("name => delete window[name]", browser_lacks)
    learner.page.expose_function("sent", sent.append)
    lose_first_answer = """() => {
        const { send } = XMLHttpRequest.prototype;
        XMLHttpRequest.prototype.send = function (body) {
            XMLHttpRequest.prototype.send = send;
            Object.defineProperty(this, "status", { value: 0 });
            sent(body.getAll("files").map((file) => file.size));
            send.call(this, body);
        };
    }"""
    learner.page.evaluate(lose_first_answer)
    learner.choose_files("Training", "mug", payloads(original, original[: len(original) // 2]))
    learner.sees("1.jpg is cut off")
    learner.sees("Added 1 of 2")
    learner.sees("1 photo in Training")
    assert sent[0][0] < len(original) / 15
    assert picture(learner, 1).size == (512, 341)
    assert difference(picture(learner, 1), scene()) < 3
    assert len(picture(learner, 1).fp.getvalue()) == sent[0][0]  # it was not encoded again


def test_a_large_webp_comes_upright(learner):
    grain = np.random.default_rng(0).integers(-20, 20, (600, 900, 1))
    big = Image.fromarray((np.asarray(scene((900, 600))) + grain).astype(np.uint8))
    exif = Image.Exif()
    exif[0x0112] = 6
    original = saved(big.rotate(90, expand=True), "WEBP", lossless=True, method=0, exif=exif)
    assert len(original) > 250_000
    learner.new_project()
    learner.add("Training", "mug", payloads(original))
    assert difference(picture(learner, 1), scene()) < 3


@pytest.fixture
def reachable(tmp_path):
    """Reached on loopback under a name that is not loopback's own."""
    with Server(tmp_path, "--classroom", "--host", "127.0.0.1") as server:
        yield server


def test_a_phones_photos_appear_on_the_laptop(reachable, visit):
    laptop = visit(reachable.first_link.replace("127.0.0.1", "laptop.localhost"))
    laptop.enter({"Name": "Teacher", "Password": PASSWORD}, "Create account")
    laptop.new_project()
    laptop.button("Phone").click()
    phone = visit(laptop.link("Open it here").get_attribute("href"))
    phone.field("Collection").select_option("Development")
    phone.field("Class").select_option("glass")
    phone.field("Which object is this?").fill("tall & thin")
    phone.page.reload()
    expect(phone.field("Collection")).to_have_value("development")
    expect(phone.field("Which object is this?")).to_have_value("tall & thin")
    phone.field("Collection").select_option("Training")
    phone.field("Take a photo").set_input_files(payloads(photo()))
    phone.sees("Added 1 of 1 to glass in Training")
    laptop.sees("1 photo in Training")
    laptop.button("End the link").click()
    expect(laptop.button("End the link")).to_have_count(0)
    phone.field("Take a photo").set_input_files(payloads(photo()))
    phone.sees("This link has ended")
    expect(phone.button("Try again")).to_be_visible()
