"""In the browser: from choosing a task's files to its Development results, and training again."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

from benchmarks import SHARED, own_copy
from tests import models
from tests.browser.learner import Learner
from tests.factories import folder_of
from tests.serving import Server, chromium

RUNS = 5
HUMAN_PAUSE = 2000  # milliseconds, outside the timed part: nobody acts the moment that a page opens

# The page times itself, because each of Playwright's own steps costs as much as a request.
# Its files are chosen beforehand, in spare fields, and handed over as a file dialog would.
STOPWATCH = """
const appears = (selector) => new Promise((found) => {
  const look = () => document.querySelector(selector) && (watch.disconnect(), found(document.querySelector(selector)));
  const watch = new MutationObserver(look);
  watch.observe(document, { subtree: true, childList: true, attributes: true });
  look();
});
const press = async (selector) => {
  const control = await appears(selector);
  while (control.closest("#page") && !control.closest("[data-htmx-powered]")) await new Promise((on) => setTimeout(on));
  control.click();
};
const painted = () => new Promise((on) => requestAnimationFrame(() => setTimeout(on)));
const began = performance.now();
"""  # noqa: E501
LESSON = """
for (const spare of document.querySelectorAll("[data-spare]")) {
  const [collection, place] = spare.dataset.spare.split(" ");
  document.getElementById(`in-${collection}`).click();
  const field = document.querySelectorAll("[data-add-photos]")[place];
  field.files = spare.files;
  field.dispatchEvent(new Event("change", { bubbles: true }));
}
await appears("#uploads:has(.upload):not(:has(.upload:not([data-state=done])))");
await press(".tabs [href$=train]");
await press("#train");
await press("[action$=predict] button");
await appears("#accuracy");
"""
AGAIN = """
document.getElementById("trained").remove();
await press("#train");
await appears("#trained");
"""


def timed(page, steps):
    ending = "await painted(); return (performance.now() - began) / 1000;"
    return page.evaluate(f"async () => {{ {STOPWATCH} {steps} {ending} }}")


def choose_in_advance(page, task, classes):
    for collection in ("Training", "Development"):
        for place, label in enumerate(classes):
            field = page.evaluate_handle(
                """spare => {
                  const field = Object.assign(document.createElement("input"), { type: "file" });
                  Object.assign(field, { multiple: true, hidden: true }).dataset.spare = spare;
                  return document.body.appendChild(field);
                }""",
                f"{collection.lower()} {place}",
            )
            field.as_element().set_input_files(sorted((task / collection / label).iterdir()))


def teacup_seconds(page, task, view):
    classes = sorted(folder.name for folder in (task / "Training").iterdir())
    learner = Learner(page)
    learner.new_project(task.name, classes)
    if view != "pixels":  # the peer's network, too, is loaded before its clock starts
        learner.tab("Train")
        learner.field(view.capitalize()).check()
        learner.tab("Photos")
    choose_in_advance(page, task, classes)
    page.wait_for_timeout(HUMAN_PAUSE)
    whole = timed(page, LESSON)
    photos = len(list((task / "Development").glob("*/*")))
    assert f" of {photos} right" in page.inner_text(".headline")
    assert view in page.inner_text("main .hint")

    learner.tab("Train")
    learner.field("Rounds").fill("21")
    page.wait_for_timeout(HUMAN_PAUSE)
    again = timed(page, AGAIN)
    assert page.inner_text("#trained") == "Run 2 is trained"
    return whole, again


def runs_on(task, view):
    """In one server and browser, as the peer's are in one process. Each has its own photos."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder, "data"), "--models", models.downloaded()) as server,
        chromium() as browser,
    ):
        page = browser.new_page()
        for run in range(RUNS):
            files = {f.relative_to(task): own_copy(f.read_bytes(), run) for f in task.glob("*/*/*")}
            page.goto(server.url)
            yield teacup_seconds(page, folder_of(Path(folder, str(run)), files), view)


def peer_seconds(task):
    command = [sys.executable, SHARED / "peer/teachable_machine.py", "--runs", "3", task]
    runs = list(map(json.loads, subprocess.check_output(command).splitlines()))
    whole = median(run["describe_s"] + run["fit_s"] + run["predict_s"] for run in runs)
    return whole, median(run["fit_s"] for run in runs)


def measure():
    for name, views in (
        ("glass-or-metal", ("pixels", "quick", "best")),
        ("recycling", ("pixels",)),
    ):
        task = SHARED / "photos" / name
        peer_whole, peer_fit = peer_seconds(task)
        for view in views:
            runs = list(runs_on(task, view))
            whole, again = map(median, zip(*runs, strict=True))
            yield f"Files to results, `{view}`, {name}", whole, "Peer", peer_whole, "s"
            if view == "pixels" and name == "glass-or-metal":
                yield "The first of those, on a new server", runs[0][0], "Peer", peer_whole, "s"
            yield f"Train again, `{view}`, {name}", again, "Peer's fit", peer_fit, "s"
