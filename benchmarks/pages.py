"""Every page and action of a project, over HTTP, at four sizes."""

import tempfile
import time
from statistics import median

import numpy as np

from benchmarks import FASHION, SHARED
from benchmarks.plain_script import load_idx
from tests.factories import idx_files, photo, zip_of
from tests.remote import Remote
from tests.serving import Server

REPEATS = 15
SLOW = 0.25  # seconds: a page that takes longer is timed once
PAGES = """photos photos?only=1&page=999 notes train test test?mistakes=1 settings bin photos/1
photos/1/thumbnail split experiments experiments/two-runs experiments/methods results/1/scores
results/1/threshold results/1/one-class inside inside/1 runs/1/report results/1/predictions.csv
runs/1/model runs/1/onnx download""".split()  # noqa: SIM905


def lesson():
    task = SHARED / "photos/glass-or-metal"
    return {
        "a.zip": zip_of({str(f.relative_to(task)): f.read_bytes() for f in task.rglob("*.jpg")})
    }


def ten_lessons():
    """1,480 real photos, with their tasks as their classes."""
    files = sorted((SHARED / "photos").glob("*/[TD]*/*/*"), key=lambda file: file.name)[:1480]
    places = ["Training"] * 5 + ["Development", "Final test"]
    paths = (f"{places[n % 7]}/{file.parents[2].name}/{n}.jpg" for n, file in enumerate(files))
    return {"a.zip": zip_of(dict(zip(paths, (file.read_bytes() for file in files), strict=True)))}


def fashion(count):
    files = {}
    for prefix, part in (("train", count - count // 7), ("t10k", count // 7)):
        rows, labels = load_idx(FASHION, prefix)
        files |= idx_files(prefix, np.rint(255 * rows[:part]).reshape(-1, 28, 28), labels[:part])
    return files


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def times(files):
    with tempfile.TemporaryDirectory() as data, Server(data) as server, Remote(server) as remote:
        opened = []
        yield "Open project", seconds(lambda: opened.append(remote.open_project(files)))

        def act(page, files=None, **form):
            return seconds(lambda: remote.result(remote.do(f"{opened[0]}/{page}", files, **form)))

        def get(page):
            return remote.get(f"{opened[0]}/{page}").raise_for_status().text

        def checked():
            while "Checking the photos" in get("findings"):
                time.sleep(0.2)

        if not any(name.endswith(".zip") for name in files):  # IDX files have no Development
            act("photos/selected", do="move", at="final-test", to="development", shelf=[*range(11)])
        yield "Train", act("train")
        yield "Predict Development", act("runs/1/predict", collection="development")
        yield "Train again", act("train", rounds=21)
        act("runs/2/predict", collection="development")
        yield "Compare methods", act("experiments/methods")
        yield "Would more photos help?", act("experiments/more-photos")
        frame = [("file", ("frame.jpg", photo(size=(512, 384))))]
        yield "A live frame", median(act("runs/1/live", frame, origin="camera") for _ in range(5))
        yield "Add a photo", act("photos", [("files", frame[0][1])], collection="unlabelled")
        yield "Relabel a photo", act("photos/selected", do="relabel", photo=2, label=2)
        yield "Check the photos", seconds(checked)
        for page in PAGES:
            first = seconds(lambda page=page: get(page))
            again = [seconds(lambda page=page: get(page)) for _ in range(REPEATS * (first < SLOW))]
            yield f"`{page}`", median(again or [first])
        yield "Copy project", act("copy")


if __name__ == "__main__":
    sizes = {
        "148 real photos": lesson,
        "1,480 real photos": ten_lessons,
        "Fashion-MNIST, 100": lambda: fashion(100),
        "Fashion-MNIST, 70,000": lambda: fashion(70_000),
    }
    columns = [dict(times(files())) for files in sizes.values()]
    print(f"| Milliseconds | {' | '.join(sizes)} |\n|---|{'---|' * len(sizes)}")
    for work in columns[0]:
        print(f"| {work} | {' | '.join(f'{1000 * one[work]:,.0f}' for one in columns)} |")
