"""Decoding in other processes, so that a photo that crashes or stalls a decoder costs only itself.

`decoder_process.py` is the other end of the pipes. Each process has its own pair, and shares no
queue or lock with the others, so it can be killed at any moment without harm to them.
"""

import copy
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import LifoQueue
from typing import TypeVar

from teacup.errors import BadFile
from teacup.intake.files import MEGABYTE, File
from teacup.intake.working_copy import WorkingCopy
from teacup.processor import CORES

Kept = TypeVar("Kept")
Keep = Callable[[WorkingCopy], Kept]
Parcel = list[tuple[str, bytes]]  # names and contents

MAX_SECONDS = 60.0  # for one photo; the whole of a 200 megapixel HEIC takes 4 to 11
PARCEL_BYTES = MEGABYTE  # small files travel together
STARTED_EARLY = 4  # any others start when they are first needed


class _Died(Exception):
    def __init__(self, *, stalled: bool) -> None:
        self.stalled = stalled


class _Decoder:
    """One process. It ends when its pipe closes, so it never outlives the server."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._ready = False  # it has said that it started
        self._starting = threading.Lock()

    def start(self, *modules: str) -> subprocess.Popen[bytes]:
        with self._starting:  # a resumed job may ask while the server is still getting ready
            if self._process is None:
                self._ready = False
                self._process = subprocess.Popen(
                    [sys.executable, "-P", "-m", "teacup.intake.decoder_process", *modules],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                    start_new_session=True,  # Ctrl+C is for the server
                    creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),  # on Windows
                )
            return self._process

    def decode(self, parcel: Parcel, keep: Keep[Kept]) -> list[Kept | BadFile]:
        try:
            return self._ask(parcel, keep)
        except _Died as death:
            if death.stalled and len(parcel) == 1:
                return [self._blame(parcel[0][0], death)]
        # Each gets a try alone, in a new process. This one may have been ended from outside.
        return [self._decode_alone(name, data, keep) for name, data in parcel]

    def _decode_alone(self, name: str, data: bytes, keep: Keep[Kept]) -> Kept | BadFile:
        try:
            return self._ask([(name, data)], keep)[0]
        except _Died as death:
            return self._blame(name, death)

    def _blame(self, name: str, death: _Died) -> BadFile:
        if not self._ready:
            raise RuntimeError("A decoder process did not start")
        return BadFile(name, "photo-stalls") if death.stalled else BadFile(name, "photo-crashes")

    def _ask(self, parcel: Parcel, keep: Keep[Kept]) -> list[Kept | BadFile]:
        began = time.monotonic()
        process = self.start()
        assert process.stdin
        assert process.stdout
        try:
            if not self._ready:
                self._ready = pickle.load(process.stdout)
            pickle.dump((keep, MAX_SECONDS, parcel), process.stdin, pickle.HIGHEST_PROTOCOL)
            process.stdin.flush()
            answers: list[Kept | BadFile] = pickle.load(process.stdout)
        except Exception as error:  # whatever it was, the pipes are out of step
            self._process = None
            with suppress(OSError), process:
                process.kill()
            if isinstance(error, EOFError | OSError | pickle.UnpicklingError):
                raise _Died(stalled=time.monotonic() - began > MAX_SECONDS) from error
            raise
        return answers


# One more than imports can keep busy, so that a single photo never waits for them.
_all = [_Decoder() for _ in range(CORES + 1)]
_idle: LifoQueue[_Decoder] = LifoQueue()  # the last ones are used first, so the rest need not start
for _one in _all:
    _idle.put(_one)


def start(keep: Keep[object]) -> None:
    """Get ready for this work now, and not while somebody waits."""
    for decoder in _all[-min(CORES, STARTED_EARLY) :]:
        decoder.start(keep.__module__)


def read(files: Sequence[File], keep: Keep[Kept]) -> Iterator[Kept | BadFile]:
    """What `keep` takes from each file's working copy, or why it has none.

    `keep` runs in the decoder's process, which finds it by its name.
    """
    parcel: Parcel = []
    size = 0
    for file in files:
        if size + file.size > PARCEL_BYTES:
            yield from _decoded(parcel, keep)
            parcel, size = [], 0
        try:
            parcel.append((file.path, file.read()))
            size += file.size
        except BadFile as error:
            yield from _decoded(parcel, keep)
            yield copy.copy(error)  # without the frames that hold the parcel
            parcel, size = [], 0
    yield from _decoded(parcel, keep)


def copy_of(file: File) -> WorkingCopy:
    """`WorkingCopy.read`, for the server."""
    (outcome,) = read([file], _whole)
    if isinstance(outcome, BadFile):
        raise outcome
    return outcome


def _whole(working_copy: WorkingCopy) -> WorkingCopy:
    return working_copy


def _decoded(parcel: Parcel, keep: Keep[Kept]) -> list[Kept | BadFile]:
    if not parcel:
        return []
    decoder = _idle.get()
    try:
        return decoder.decode(parcel, keep)
    finally:
        _idle.put(decoder)
