"""A process that decodes photos for `decoders.py`. Its arguments are modules to import early.

It says True once it has started. Then, for each (keep, seconds, parcel) that it reads, it says a
list with an outcome for each file. All of these are pickles, on its standard input and output.
"""

import copy
import faulthandler
import importlib
import os
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from PIL import Image

from teacup.errors import BadFile
from teacup.intake.files import in_memory
from teacup.intake.working_copy import WorkingCopy
from teacup.processor import DECODER_NICENESS

MAX_BYTES = 4 * 10**9  # of memory; the largest photo within the limits takes 1.5 GB


def serve(questions: IO[bytes], answers: IO[bytes], nowhere: IO[str]) -> None:
    def say(answer: object) -> None:
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()

    say(True)
    while True:
        keep, seconds, parcel = pickle.load(questions)
        # This timer ends the process even while a decoder holds the interpreter.
        faulthandler.dump_traceback_later(seconds, file=nowhere, exit=True)
        outcomes = [_outcome(keep, name, data) for name, data in parcel]
        faulthandler.cancel_dump_traceback_later()
        say(outcomes)
        del parcel  # an idle decoder holds no file


def _outcome(keep: Callable[[WorkingCopy], object], name: str, data: bytes) -> object:
    try:
        return keep(WorkingCopy.read(in_memory(data, name)))
    except BadFile as error:
        return copy.copy(error)  # without the frames that hold its pixels


def _set_limits() -> None:
    if sys.platform != "win32":
        os.nice(DECODER_NICENESS)
    if sys.platform == "linux":
        import fcntl
        import resource

        with suppress(OSError):  # with more room in the pipe, a file crosses in fewer turns
            fcntl.fcntl(sys.stdin, fcntl.F_SETPIPE_SZ, 2**20)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold photos
        with suppress(ValueError):  # the host's own limit is lower
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_BYTES, MAX_BYTES))


if __name__ == "__main__":
    _set_limits()
    for module in sys.argv[1:]:
        importlib.import_module(module)
    Image.init()
    pipe = os.dup(1)
    os.dup2(2, 1)  # what a library prints goes to standard error, and not among the answers
    with (
        suppress(EOFError, BrokenPipeError, pickle.UnpicklingError),  # the server has gone
        os.fdopen(pipe, "wb") as answers,
        os.fdopen(os.open(os.devnull, os.O_WRONLY), "w") as nowhere,
    ):
        serve(sys.stdin.buffer, answers, nowhere)
