"""Many grey images of one size, in one file."""

import threading
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO

from PIL import Image

from teacup.errors import BadFile, refusal_for
from teacup.intake.files import MEGABYTE
from teacup.intake.working_copy import WorkingCopy


class GreyImages:
    """Unpacked on first use, and to a temporary file, so that no set has to fit in memory."""

    def __init__(self, width: int, height: int, pixels: Callable[[], Iterable[bytes]]) -> None:
        self._size, self._pixels = (width, height), pixels
        self._lock = threading.Lock()
        self._unpacked: IO[bytes] | None = None

    def load(self, place: int) -> WorkingCopy:
        length = self._size[0] * self._size[1]
        with self._lock:
            self._unpacked = self._unpacked or self._unpack()
            self._unpacked.seek(place * length)
            pixels = self._unpacked.read(length)
        return WorkingCopy.of(Image.frombytes("L", self._size, pixels))

    def _unpack(self) -> IO[bytes]:
        unpacked = TemporaryFile(buffering=MEGABYTE)  # noqa: SIM115
        weakref.finalize(self, unpacked.close)
        try:
            unpacked.writelines(self._pixels())
        except BadFile as error:  # a BadFile would only skip one image
            raise refusal_for(error.problem) from error
        return unpacked


@dataclass(frozen=True, slots=True)
class GreyImage:
    images: GreyImages
    place: int

    def __call__(self) -> WorkingCopy:
        return self.images.load(self.place)
