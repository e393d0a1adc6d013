"""In the browser: from choosing a task's files to reading its Development results."""

import json
import subprocess
import sys
import tempfile
import time
from statistics import median

from tests.browser.learner import Learner
from tests.serving import Server, chromium

RUNS = 5


def appears(page, selector):
    """Playwright's own waits back off to 100 ms and more between looks, which would be timed."""
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector)


def press(page, selector):
    """A click with no wait for animations: only the machine's time counts."""
    appears(page, selector)
    page.evaluate("selector => document.querySelector(selector).click()", selector)


def teacup_seconds(browser, task):
    """A new server and a new browser profile, so that no photo has been seen before."""
    classes = sorted(folder.name for folder in (task / "Training").iterdir())
    with tempfile.TemporaryDirectory() as data, Server(data) as server:
        page = browser.new_page()
        page.goto(server.url)
        Learner(page).new_project(task.name, classes)
        fields = page.locator("[data-add-photos]").element_handles()
        began = time.perf_counter()
        for collection in ("Training", "Development"):
            press(page, f"#in-{collection.lower()}")
            for field, label in zip(fields, classes, strict=True):
                field.set_input_files(sorted((task / collection / label).iterdir()))
        appears(page, "#uploads:not(:has(.upload:not([data-state=done])))")
        press(page, ".tabs [href$=train]")
        press(page, "#train")
        press(page, "[action$=predict] button")
        appears(page, "#accuracy")
        seconds = time.perf_counter() - began
        photos = len(list((task / "Development").glob("*/*")))
        assert f" of {photos} right" in page.inner_text(".headline")
        page.close()
    return seconds


def peer_seconds(shared, task):
    command = [sys.executable, shared / "peer/teachable_machine.py", "--runs", "3", task]
    runs = map(json.loads, subprocess.check_output(command).splitlines())
    return median(run["describe_s"] + run["fit_s"] + run["predict_s"] for run in runs)


def measure(shared):
    for name in ("glass-or-metal", "recycling"):
        task = shared / "photos" / name
        with chromium() as browser:
            ours = median(teacup_seconds(browser, task) for _ in range(RUNS))
        yield f"Files to results in the browser, {name}", ours, peer_seconds(shared, task), "s"
