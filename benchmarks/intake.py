"""Adding photos.

It needs Linux, the photos in ../shared, and Debian's dataset-fashion-mnist.
"""

import gzip
import io
import os
import sys
import tempfile
import time
from functools import partial
from statistics import median

import numpy as np
from PIL import Image

from benchmarks import FASHION, SHARED
from teacup.formats.sources.detection import source_at
from teacup.formats.sources.source import Entry, Source
from teacup.intake.files import in_memory
from teacup.intake.working_copy import SIDE, WorkingCopy
from teacup.lab.pictures.prepared import Prepared
from teacup.learn.views import PRETRAINED, Pixels
from teacup.processor import CORES
from teacup.terms import Collection
from tests import models
from tests.browser.learner import Learner
from tests.factories import idx_files, saved, unzipped
from tests.remote import Remote, family, peak_megabytes, processor_seconds
from tests.serving import Server, chromium

PHONE_JPEGS = ("iphone_hdr_NO.jpg", "HMD_Nokia_8.3_5G.jpg")
RUNS = 5


def phone_jpegs():
    return {name: (SHARED / "formats" / name).read_bytes() for name in PHONE_JPEGS}


def timed(work):
    """Processor time, with that of this process's decoders, and time on the clock."""

    def clocks():
        return np.array([sum(map(processor_seconds, family(os.getpid()))), time.perf_counter()])

    began = clocks()
    work()
    return clocks() - began


def speed():
    """Teacup's side is all that the server does to a file before it stores it."""

    def ours(photos):
        entries = [Entry("photo", in_memory(data, "photo")) for data in photos]
        assert sum(map(len, Source("").read(entries, Prepared.of, guarded=True))) == len(photos)

    def plain(photos, resample):
        for data in photos:
            image = Image.open(io.BytesIO(data))
            image.resize([round(side * SIDE / max(image.size)) for side in image.size], resample)

    def each(work, photos):
        return 1000 * median(timed(lambda: work(photos))[0] for _ in range(RUNS)) / len(photos)

    for name, data in phone_jpegs().items():
        mine = each(ours, [data] * 48)
        for kind in (Image.Resampling.BICUBIC, Image.Resampling.LANCZOS):  # its default, its best
            theirs = each(partial(plain, resample=kind), [data] * 10)
            yield f"Processor time, {name}", mine, f"Pillow, {kind.name.lower()}", theirs, "ms"
    many = [*phone_jpegs().values()] * 32 * CORES
    busy, seconds = min((timed(lambda: ours(many)) for _ in range(RUNS)), key=lambda pair: pair[1])
    yield f"Time for {len(many)} of them on {CORES} cores", seconds, "Processor time", busy, "s"


def through_browser(originals):
    """How many bytes the page sends for these files, and the working copies that it leads to."""
    with tempfile.TemporaryDirectory() as data, Server(data) as server, chromium() as browser:
        page = browser.new_page()
        page.goto(server.url)
        Learner(page).new_project()
        page.evaluate("""() => {
            const { send } = XMLHttpRequest.prototype;
            window.sent = 0;
            XMLHttpRequest.prototype.send = async function (body) {
                sent += (await new Response(body).blob()).size;
                send.call(this, body);
            };
        }""")
        for name, data in originals.items():  # one by one, so that their IDs are in this order
            file = {"name": name, "mimeType": "image/jpeg", "buffer": data}
            with page.expect_response(lambda answer: answer.request.method == "POST"):
                Learner(page).choose_files("Training", "mug", [file])
        with Remote(server) as remote:
            kept = unzipped(remote.get(page.url.rpartition("/")[0] + "/download").content)
        copies = [data for path, data in sorted(kept.items()) if path.startswith("Training/")]
        assert len(copies) == len(originals)
        return page.evaluate("sent"), copies


def as_a_phone_saves(image, chance):
    """The tasks' photos are small, so they are enlarged to 12 megapixels and given grain."""
    grain = chance.integers(-6, 7, (3024, 4032, 1), np.int16)
    large = np.asarray(image.convert("RGB").resize((4032, 3024)))
    return saved(Image.fromarray((large + grain).clip(0, 255).astype(np.uint8)), quality=90)


def shrinking():
    real = phone_jpegs()
    sent, real_copies = through_browser(real)
    size = sum(map(len, real.values()))
    yield "Sent by the browser for those two", sent / 1000, "The files", size / 1000, "kB"

    chance = np.random.default_rng(0)
    with source_at(SHARED / "photos/glass-or-metal", "task") as source:
        training = [one for one in source.entries if one.collection is Collection.TRAINING]
        labels = np.array([source.classes.index(one.label) for one in training])
        others = [one for one in source.entries if one not in training]
        enlarged = {
            f"{n}.jpg": as_a_phone_saves(e.load().image, chance) for n, e in enumerate(others)
        }
        by_browser = [*real_copies, *through_browser(enlarged)[1]]
        by_server = [*real.values(), *enlarged.values()]
        images = [one.load().image for one in training]
    folder = models.downloaded()
    for view in (Pixels(), *PRETRAINED.values()):
        model = models.trained(view, models.rows_of(images, view, folder), labels, source.classes)
        one, other = (
            model.classifier.scores(models.rows_of(map(picture_in, files), view, folder))
            for files in (by_browser, by_server)
        )
        moved = 100 * np.abs(one - other).max(axis=1)
        changed = (one.argmax(axis=1) != other.argmax(axis=1)).sum()
        print(
            f"{view.name}: scores move by a median of {np.median(moved):.2f} points and at most "
            f"{moved.max():.1f}; {changed} of {len(moved)} predictions change",
            file=sys.stderr,
        )


def picture_in(data):
    return WorkingCopy.read(in_memory(data, "photo")).image


def fashion(count):
    def numbers(kind, header):
        packed = (path.read_bytes() for path in sorted(FASHION.glob(f"*-{kind}-*")))
        return np.frombuffer(b"".join(gzip.decompress(one)[header:] for one in packed), np.uint8)

    images = numbers("images", 16).reshape(-1, 28, 28)
    return idx_files("train", images[:count], numbers("labels", 8)[:count])


def peaks(count):
    """Each on a newly started server, since a peak never comes down."""
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as other:
        with Server(data) as server, Remote(server) as remote:
            project = remote.open_project(fashion(count))
            yield "importing IDX files", peak_megabytes(server.process.pid)
        with Server(data) as server, Remote(server) as remote:
            download = remote.get(f"{project}/download").content
            yield "downloading the project", peak_megabytes(server.process.pid)
        with Server(other) as server, Remote(server) as remote:
            remote.open_project({"project.zip": download})
            yield "opening that download", peak_megabytes(server.process.pid)


def memory():
    for (work, few), (_, all_of_them) in zip(list(peaks(1000)), peaks(70_000), strict=True):
        yield f"Peak memory {work}, 1,000 photos", few, "70,000 photos", all_of_them, "MB"


def measure():
    for part in (speed, shrinking, memory):
        yield from part()
