"""The files in a folder or a zip, listed alike. Nothing is ever unpacked to a path it names."""

import io
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from teacup.errors import BadFile, Damaged

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_FILES = 250_000
MAX_INDEX_BYTES = 50 * MEGABYTE  # a zip's table of contents: 200 bytes for each of MAX_FILES
# Photos barely shrink in a zip. One that grows more than this is not a zip of photos.
MAX_GROWTH, GROWTH_ALLOWANCE = 50, 250 * MEGABYTE

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "ehthumbs.db"}
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError)


@dataclass(frozen=True, slots=True)
class File:
    path: str  # within its folder or zip, with "/" between the parts
    size: int
    open: Callable[[], AbstractContextManager[IO[bytes]]]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def stem(self) -> str:
        return self.name.rsplit(".", 1)[0]

    @property
    def suffix(self) -> str:
        return self.name[len(self.stem) :].lower()

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise BadFile(self.path, f"is larger than {MAX_FILE_BYTES // MEGABYTE} MB")
        return self.start(self.size + 1)

    def start(self, length: int) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(length)
        except UNREADABLE as error:
            raise BadFile(self.path, "is damaged inside its zip") from error
        except OSError as error:
            raise BadFile(self.path, f"cannot be read ({error.strerror})") from error

    @property
    def is_zip(self) -> bool:
        return self.start(4) in (b"PK\x03\x04", b"PK\x05\x06")


def clean_path(path: str) -> str:
    """Windows writes backslashes, and macOS writes accents apart from their letters."""
    text = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    return "/".join(part for part in text.replace("\\", "/").split("/") if part.strip("."))


def is_clutter(path: str) -> bool:
    """Files that an operating system leaves in folders, and that nobody meant to bring."""
    return any(part.startswith(".") or part.lower() in _CLUTTER for part in path.split("/"))


def grows_enormously(packed: int, unpacked: int) -> bool:
    return unpacked > packed * MAX_GROWTH + GROWTH_ALLOWANCE


def on_disk(path: Path, name: str) -> File:
    return File(clean_path(name), path.stat().st_size, lambda: path.open("rb"))


def in_memory(data: bytes, name: str) -> File:
    return File(clean_path(name), len(data), partial(io.BytesIO, data))


def in_folder(folder: Path) -> list[File]:
    found = []
    waiting, visited = [(folder, "")], set()
    while waiting:
        here, prefix = waiting.pop()
        if (real := here.resolve()) in visited:  # links may lead in a circle
            continue
        visited.add(real)
        for child in here.iterdir():
            if is_clutter(child.name):
                continue
            if child.is_dir():
                waiting.append((child, f"{prefix}{child.name}/"))
            elif child.is_file():
                found.append(on_disk(child, prefix + child.name))
        if len(found) > MAX_FILES:
            raise BadFile(str(folder), f"holds more than {MAX_FILES:,} files")
    return sorted(found, key=lambda file: file.path)


@contextmanager
def in_zip(file: File) -> Iterator[list[File]]:
    if not file.is_zip:
        raise BadFile(file.path, "is empty" if not file.size else "is not a zip file")
    with file.open() as stream, _open_zip(file.path, stream) as archive:
        members = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
        _check_members(file, members)
        # zipfile's own record of a member takes five times the memory of a `_Member`.
        archive.filelist.clear()
        archive.NameToInfo.clear()
        found = []
        while members:
            info = members.pop()
            path = clean_path(info.filename)
            if not is_clutter(path):
                path = info.orig_filename if path == info.orig_filename else path  # one string
                found.append(File(path, info.file_size, _Member(archive, info)))
        found.reverse()
        found.sort(key=lambda one: one.path)
        yield found


class _Member:
    """Opens one file in a zip."""

    __slots__ = ("_archive", "_name", "_numbers")
    _FIELDS = ("header_offset", "compress_size", "file_size", "CRC", "compress_type", "flag_bits")
    _PACKING = struct.Struct("<qQQIHH")

    def __init__(self, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> None:
        self._archive, self._name = archive, info.orig_filename
        self._numbers = self._PACKING.pack(*(getattr(info, field) for field in self._FIELDS))

    def __call__(self) -> IO[bytes]:
        info = zipfile.ZipInfo(self._name)
        for field, number in zip(self._FIELDS, self._PACKING.unpack(self._numbers), strict=True):
            setattr(info, field, number)
        return self._archive.open(info)


def _open_zip(name: str, stream: IO[bytes]) -> zipfile.ZipFile:
    try:
        # zipfile builds the whole table of contents on opening, and has no public way to ask first.
        end = zipfile._EndRecData(stream)  # type: ignore[attr-defined]
        if end and end[zipfile._ECD_SIZE] > MAX_INDEX_BYTES:  # type: ignore[attr-defined]
            raise BadFile(name, f"holds more than {MAX_FILES:,} files")
        # Neither marks how it spells names: macOS uses UTF-8, and Windows its old code page.
        try:
            return zipfile.ZipFile(stream, metadata_encoding="utf-8")
        except UnicodeDecodeError:
            return zipfile.ZipFile(stream, metadata_encoding="cp850")
    except (*UNREADABLE, OSError) as error:
        raise Damaged(name, "it is cut off, or its list of contents is broken") from error


def _check_members(file: File, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_FILES:
        raise BadFile(file.path, f"holds more than {MAX_FILES:,} files")
    if grows_enormously(file.size, sum(info.file_size for info in members)):
        raise BadFile(file.path, "would unpack to far more than a zip of photos does")
    if not all(0 <= info.header_offset < file.size for info in members):
        raise Damaged(file.path, "its list of contents is broken")
    if any(info.flag_bits & 1 for info in members):
        raise BadFile(file.path, "is locked with a password. Zip the folder again without one")
    # zipfile bounds the memory that unpacking takes for these two methods only.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise BadFile(file.path, "uses an unusual kind of compression. Unzip it and use the folder")
