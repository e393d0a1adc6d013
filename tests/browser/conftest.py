import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import Error, expect

from tests.browser.learner import Learner
from tests.serving import Server, chromium

TWO_CAMERAS = "--use-fake-device-for-media-stream=device-count=2"

expect.set_options(timeout=20_000)


@pytest.fixture(scope="package")
def browser():
    with ExitStack() as stack:
        try:
            browser = stack.enter_context(chromium(TWO_CAMERAS))
        except Error as error:  # Playwright's own may be missing, or lack the system's libraries
            if shutil.which("chromium"):
                raise
            pytest.skip(f"needs Chromium on PATH. {error.message.splitlines()[0]}")
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


@pytest.fixture
def visit(browser):
    """Opens an address on a new device. A script error or a blocked resource fails the test."""
    devices, faults = [], []

    def note(message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            faults.append(message.text)

    def visit(url):
        devices.append(browser.new_context(ignore_https_errors=True))
        page = devices[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", note)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return Learner(page)

    yield visit
    for device in devices:
        device.close()
    assert faults == []


@pytest.fixture
def learner(visit, server):
    return visit(server.url)
