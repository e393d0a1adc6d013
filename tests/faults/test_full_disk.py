"""The system refuses a real server's writes: to its database, and to every file on the way."""

import resource
import sys

import numpy as np
import pytest

from tests.factories import idx_files, photo, saved, scene, unzipped, zip_of
from tests.faults.killing import facts_in, until
from tests.faults.wholeness import flaws, rows
from tests.remote import Refused, Remote, parts
from tests.serving import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="limits another process's files")

PHOTOS = {f"{label}/{label} {n}.jpg": photo(label) for label in ("mug", "glass") for n in (0, 1)}
SWEEPING_OFTEN = (
    sys.executable,
    "-c",
    "import teacup.cli, teacup.host.startup as s; s.SWEEP_SECONDS = 0.2; teacup.cli.main()",
)


def allow(server, size):
    """No file can be written beyond this size."""
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def test_with_no_room_everything_is_refused_clearly_and_downloads_still_work(tmp_path):
    with Server(tmp_path) as server, Remote(server) as remote:
        project = remote.open_project({"Mugs.zip": zip_of(PHOTOS)})
        remote.result(remote.do(f"{project}/train"))
        drop, before = remote.do(f"{project}/drops"), facts_in(tmp_path)
        attempts = [
            lambda: remote.upload(project, {"small.jpg": photo()}),
            lambda: remote.upload(project, {"large.bmp": saved(scene((900, 900)), "BMP")}),
            lambda: remote.do(f"{drop}/files", parts("files", {"cup/a.jpg": photo()})),
            lambda: remote.open_project({"Again.zip": zip_of(PHOTOS)}),
            lambda: remote.result(remote.do(f"{project}/train")),
            lambda: remote.do(f"{project}/notes/rules", text="Hello"),
            lambda: remote.do(f"{project}/photos/selected", do="delete", photo=1),
            lambda: remote.do(f"{project}/copy"),
        ]
        allow(server, 0)
        for attempt in attempts:
            with pytest.raises(Refused, match="disk that Teacup saves to is full"):
                attempt()
        assert facts_in(tmp_path) == before
        for tab in ("photos", "train", "test", "notes", "runs/1/model"):
            assert remote.get(f"{project}/{tab}").status_code == 200
        kept = unzipped(remote.get(f"{project}/download").content)
        assert sum(path.endswith(".png") for path in kept) == len(PHOTOS)

        allow(server, resource.RLIM_INFINITY)
        for attempt in attempts:
            attempt()
    assert {fact[1] for fact in facts_in(tmp_path)} == {"Mugs", "Again", "Mugs (copy)"}
    assert flaws(tmp_path) == {}


def test_an_import_that_fills_the_disk_leaves_nothing_behind(tmp_path):
    images = np.random.default_rng(0).integers(0, 256, (1500, 28, 28))
    files = idx_files("train", images, np.arange(1500) % 2)
    with Server(tmp_path, command=SWEEPING_OFTEN) as server, Remote(server) as remote:
        allow(server, 3_000_000)
        with pytest.raises(Refused, match="disk that Teacup saves to is full"):
            remote.open_project(files)
        allow(server, resource.RLIM_INFINITY)
        remote.new_project()
        until(lambda: rows(tmp_path, "SELECT state FROM job") == [("FAILED",)], "it has ended", 10)
    assert rows(tmp_path, "SELECT * FROM picture") == []
    assert facts_in(tmp_path) == {("project", "Mugs", "", False)}
    assert [path for path in (tmp_path / "incoming").rglob("*") if path.is_file()] == []
