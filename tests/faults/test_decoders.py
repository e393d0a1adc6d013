"""No file at hand crashes a real decoder, so `keep` does that for it, in the decoder's process."""

import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from teacup.errors import BadFile
from teacup.formats.sources.source import Entry, Source
from teacup.intake import decoders
from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from teacup.lab.pictures.prepared import Prepared
from teacup.wording.problems import said
from tests.factories import photo, refused
from tests.faults import treachery
from tests.faults.killing import until
from tests.remote import Remote, family
from tests.serving import Server

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds processes through /proc")


def read(files, keep):
    source = Source("")
    entries = [Entry(name, in_memory(data, name)) for name, data in files.items()]
    kept = {e.path: one for batch in source.read(entries, keep, guarded=True) for e, one in batch}
    return kept, [said(one.problem) for one in source.skipped]


def test_a_decoder_process_gives_what_a_command_would():
    files = {f"{side}.jpg": photo(size=(side, 40)) for side in range(30, 700, 20)}
    kept, skipped = read(files | {"empty.jpg": b""}, Prepared.of)
    assert kept == {n: Prepared.of(WorkingCopy.read(in_memory(d, n))) for n, d in files.items()}
    assert skipped == ["empty.jpg is empty."]
    with refused(r"^a is empty", BadFile):
        decoders.copy_of(in_memory(b"", "a"))


@pytest.mark.parametrize(
    ("width", "cause"),
    [
        (treachery.CRASHES, "is damaged in a way that stops its reader"),
        (treachery.STALLS, "takes too long to read"),
    ],
)
def test_a_photo_that_stops_its_decoder_costs_only_itself(monkeypatch, width, cause):
    monkeypatch.setattr(decoders, "MAX_SECONDS", 1)
    widths = [*range(40, 60), width, *range(60, 80)]
    kept, skipped = read({f"{one}.jpg": photo(size=(one, 9)) for one in widths}, treachery.width)
    assert kept == {f"{one}.jpg": one for one in range(40, 80)}
    assert skipped == [f"{width}.jpg {cause}."]


def test_a_decoder_that_two_threads_start_is_one_process():
    decoder = decoders._Decoder()
    with ThreadPoolExecutor(4) as threads:
        (process,) = set(threads.map(lambda _: decoder.start(), range(4)))
    process.communicate()
    assert process.returncode == 0


def has_ended(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except OSError:
        return True


@on_linux
def test_a_server_outlives_its_decoders_and_they_do_not_outlive_it(tmp_path):
    with Server(tmp_path) as server, Remote(server) as remote:
        project = remote.new_project()
        assert 'data-added="1"' in remote.upload(project, {"first.jpg": photo()})
        _, *first = family(server.process.pid)
        for pid in first:
            os.kill(pid, signal.SIGKILL)
        assert 'data-added="9"' in remote.upload(project, {f"{n}": photo() for n in range(9)})
        _, *second = family(server.process.pid)
        assert first
        assert {*second} - {*first}
        server.process.kill()
    until(lambda: all(map(has_ended, second)), "its decoders end")
