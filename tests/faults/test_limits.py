"""Small files that claim a great deal, sent to a real server with little memory and time."""

import gzip
import io
import json
import resource
import struct
import sys
import zipfile
import zlib

import pytest
from PIL import Image

from teacup.formats.container import MODEL_MANIFEST, PROJECT_MANIFEST
from tests.factories import idx_files, photo, saved, unzipped, workbook, zip_of
from tests.remote import Refused, Remote, family, parts, processor_seconds
from tests.serving import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits other processes")

MEMORY = 1_000_000_000  # for each process
SECONDS = 10  # of processor time for each process, for each file
PHOTOS = {"mug/a.jpg": photo(), "glass/b.jpg": photo("glass")}


def png_claiming(side):
    data = bytearray(saved(Image.new("1", (8, 8)), "PNG"))
    data[16:24] = struct.pack(">II", side, side)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    return bytes(data)


def jpeg_claiming(side):
    data = saved(Image.new("RGB", (8, 8)))
    return data.replace(b"\0\x11\x08\0\x08\0\x08", struct.pack(">HBHH", 17, 8, side, side))


def zip_claiming(size):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr("mug/a.jpg", b"0")
        archive.infolist()[0].file_size = size
    return buffer.getvalue()


def zip_listing(count):
    """A real table of contents, with its one entry repeated."""
    data = zip_of({"a": b""})
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    index = data[start:end] * count
    return data[:start] + index + data[end : end + 12] + struct.pack("<IIH", len(index), start, 0)


def idx_claiming(count, side):
    images = gzip.compress(struct.pack(">HBB3I", 0, 8, 3, count, side, side))
    return idx_files("train", [[[0]]], [0]) | {"train-images-idx3-ubyte": images}


def project_with(more='"more": 0', photos=""):
    classes = [{"number": n, "name": f"{n}", "rule": "", "removed": False} for n in (1, 2)]
    fine = {"format": 1, "name": "Mugs", "saved": 0, "classes": classes, "notes": {}}
    fine |= {"folders": {1: "1", 2: "2"}, "chosen_run": None, "final_looks": 0, "last_photo": 0}
    fine |= {"runs": [], "evaluations": [], "exposed": []}
    manifest = f"{json.dumps(fine)[:-1]}, {more}}}"
    return zip_of({PROJECT_MANIFEST: manifest, "history/photos.jsonl": photos})


def workbook_with(rows):
    files = unzipped(workbook([["file", "label"]]))
    sheet = "xl/worksheets/sheet1.xml"
    return zip_of(files | {sheet: files[sheet].replace(b"</sheetData>", rows + b"</sheetData>")})


def table(rows):
    return {"set.zip": zip_of(PHOTOS | {"labels.csv": f"file,label\n{rows}"})}


def one_name_many_times():
    paths = [f"{n}/image.jpg" for n in range(20_000)]
    rows = "".join(f"{path},class {path}\n" for path in paths)
    return {"set.zip": zip_of(dict.fromkeys(paths, b"") | {"labels.csv": f"file,label\n{rows}"})}


TOO_MUCH = {
    "a PNG of 10 gigapixels": (lambda: {**PHOTOS, "mug/c": png_claiming(100_000)}, "too large"),
    "a JPEG of 4 gigapixels": (lambda: {**PHOTOS, "mug/c": jpeg_claiming(65_000)}, "too large"),
    "a zip of 2 GB": (lambda: {"a.zip": zip_claiming(2 * 10**9)}, "would unpack to far more"),
    "a zip that lists 3 million files": (lambda: {"a.zip": zip_listing(3 * 10**6)}, "holds more"),
    "a zip that lists a million files": (lambda: {"a.zip": zip_listing(10**6)}, "holds more"),
    "four billion IDX images": (lambda: idx_claiming(4 * 10**9, 28), "at most 200,000 images"),
    "50 GB of IDX images": (lambda: idx_claiming(200_000, 500), "would unpack to far more"),
    "5 million values": (
        lambda: {"a.zip": project_with(f'"a": [{"0," * 5_000_000}0]')},
        "holds far too much",
    ),
    "half a million wrong runs": (
        lambda: {"a.zip": project_with(f'"runs": [{"{}," * 500_000}{{}}]')},
        "has no valid “runs.0",
    ),
    "a list of empty lines": (
        lambda: {"a.zip": project_with(photos="\n" * 100_000_000)},
        "photos.jsonl is not valid",
    ),
    "a .tm of 5 million values": (
        lambda: {"a.tm": zip_of({"manifest.json": f'{{"a": [{"0," * 5_000_000}0]}}'})},
        "does not say what kind",
    ),
    "a table of 300,000 rows": (lambda: table("a,b\n" * 300_000), "more than 250,000 rows"),
    "a row of 40 million cells": (lambda: table("," * 40_000_000), "more than 4,000,000 cells"),
    "a table of 60 MB": (lambda: table("a" * 60_000_000), "larger than 50 MB"),
    "a workbook of 10 million cells": (
        lambda: {**PHOTOS, "a.xlsx": workbook_with(b"<row>" + b"<c/>" * 10_000_000 + b"</row>")},
        "too large a workbook",
    ),
    "a workbook with a billion rows": (
        lambda: {**PHOTOS, "a.xlsx": workbook_with(b'<row r="1000000000"><c/></row>')},
        "has no labels",
    ),
    "folders 30,000 deep": (
        lambda: {"a.zip": zip_of({f"{'a/' * 30_000}{n}/a.jpg": b"" for n in range(20)})},
        "holds no photos",
    ),
    "20,000 classes of one name": (one_name_many_times, "20,000 classes"),
}


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """Gives the server, each time with a fresh allowance. Running over that kills it."""
    with Server(tmp_path_factory.mktemp("data")) as server, Remote(server) as remote:

        def allowed():
            for pid in family(server.process.pid):
                used = int(processor_seconds(pid))
                resource.prlimit(pid, resource.RLIMIT_CPU, (used + SECONDS, resource.RLIM_INFINITY))
                resource.prlimit(pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
            return remote

        remote.upload(remote.new_project(), PHOTOS)  # its decoders have started
        yield allowed


@pytest.mark.parametrize("case", TOO_MUCH)
def test_past_a_limit_the_cause_is_named(capped, case):
    make, cause = TOO_MUCH[case]
    files, remote = make(), capped()
    with pytest.raises(Refused, match=cause):
        remote.open_project(files)
    assert remote.get("/").status_code == 200


def test_a_model_of_5_million_values_is_refused(capped):
    model = zip_of({MODEL_MANIFEST: f'{{"format": 1, "losses": [{"0," * 5_000_000}0]}}'})
    remote = capped()
    with pytest.raises(Refused, match="would unpack to far more than a model"):
        remote.do(f"{remote.new_project()}/models", parts("file", {"a.teacup": model}))


def test_a_200_megapixel_photo_is_within_the_limits(capped):
    data, remote = saved(Image.new("L", (16_320, 12_240), 90)), capped()
    assert 'data-added="1"' in remote.upload(remote.new_project(), {"desk.jpg": data})
