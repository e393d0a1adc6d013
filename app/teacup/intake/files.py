"""The files in a folder or a zip, listed alike. Nothing is ever unpacked to a path it names."""

import io
import struct
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from teacup.errors import BadFile, Refusal
from teacup.intake import encodings

MEGABYTE = 1_000_000
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_FILES = 250_000
MAX_INDEX_BYTES = 50 * MEGABYTE  # a zip's table of contents: 200 bytes for each of MAX_FILES
# Photos barely shrink in a zip. One that grows more than this is not a zip of photos.
MAX_GROWTH, GROWTH_ALLOWANCE = 50, 250 * MEGABYTE

_NAME_IS_UTF8, _UNICODE_PATH = 0x800, 0x7075  # a flag and an extra field of the zip format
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
            raise BadFile(self.path, "file-too-large", megabytes=MAX_FILE_BYTES // MEGABYTE)
        return self.start(self.size + 1)

    def start(self, length: int) -> bytes:
        try:
            with self.open() as stream:
                return stream.read(length)
        except UNREADABLE as error:
            raise BadFile(self.path, "damaged-in-zip") from error
        except OSError as error:
            raise BadFile(self.path, "file-unreadable", reason=str(error.strerror)) from error

    @property
    def is_zip(self) -> bool:
        return self.start(4) in (b"PK\x03\x04", b"PK\x05\x06")


class Listed(NamedTuple):
    files: list[File]
    encoding: str  # of their names; empty for Unicode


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
            raise BadFile(str(folder), "too-many-files", most=MAX_FILES)
    return sorted(found, key=lambda file: file.path)


@contextmanager
def in_zip(file: File, encoding: str = "") -> Iterator[Listed]:
    with open_zip(file) as archive:
        yield files_in(archive, encoding)


@contextmanager
def open_zip(file: File) -> Iterator[zipfile.ZipFile]:
    """A zip that is within the limits."""
    if not file.is_zip:
        raise BadFile(file.path, "not-a-zip") if file.size else BadFile(file.path, "empty-file")
    with file.open() as stream:
        guarded = _GuardedStream(file.path, stream)
        with _read_index(file.path, guarded) as archive:
            guarded.reading_index = False
            _check_members(file, archive.infolist())
            yield archive


def files_in(archive: zipfile.ZipFile, encoding: str = "") -> Listed:
    """Names are decoded before they are split: half a Japanese character may be a backslash."""
    members = [(_spelling(info), info) for info in archive.infolist()]
    unmarked = b"\n".join(name for name, _ in members if isinstance(name, bytes))
    encoding = encodings.pick(unmarked, encodings.IN_ZIPS, encoding)
    found = []
    for spelling, info in members:
        try:
            name = spelling.decode(encoding) if isinstance(spelling, bytes) else spelling
        except UnicodeError as error:
            raise Refusal("encoding-wrong-for-names", encoding=encoding) from error
        path = clean_path(name.partition("\0")[0])
        if not name.endswith(("/", "\\")) and not is_clutter(path):
            found.append(File(path, info.file_size, partial(archive.open, info)))
    return Listed(sorted(found, key=lambda file: file.path), encodings.assumed(encoding))


def _spelling(info: zipfile.ZipInfo) -> str | bytes:
    """A member's name if the zip gives it in Unicode, or else its bytes.

    Not `info.filename`, in which zipfile on Windows has already replaced the backslashes.
    """
    if info.flag_bits & _NAME_IS_UTF8:
        return info.orig_filename
    spelling, extra = info.orig_filename.encode("cp437"), info.extra  # zipfile decoded it so
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + length], extra[4 + length :]
        # The checksum tells whether the member was renamed by a tool that ignores this field.
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BI", 1, zlib.crc32(spelling)):
            with suppress(UnicodeError):
                return field[5:].decode() or spelling
    return spelling


class _GuardedStream:
    """On opening, ZipFile reads the whole table of contents at once, however long it is."""

    def __init__(self, name: str, stream: IO[bytes]) -> None:
        self._name, self._stream = name, stream
        self.seek, self.tell, self.seekable = stream.seek, stream.tell, stream.seekable
        self.reading_index = True

    def read(self, size: int = -1) -> bytes:
        if self.reading_index and size > MAX_INDEX_BYTES:
            raise BadFile(self._name, "too-many-files", most=MAX_FILES)
        return self._stream.read(size)


def _read_index(name: str, stream: _GuardedStream) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(stream)
    except (*UNREADABLE, OSError) as error:
        raise BadFile(name, "zip-damaged") from error


def _check_members(file: File, members: list[zipfile.ZipInfo]) -> None:
    if len(members) > MAX_FILES:
        raise BadFile(file.path, "too-many-files", most=MAX_FILES)
    if grows_enormously(file.size, sum(info.file_size for info in members)):
        raise BadFile(file.path, "zip-grows")
    if not all(0 <= info.header_offset < file.size for info in members):
        raise BadFile(file.path, "zip-damaged")
    if any(info.flag_bits & 1 for info in members):
        raise BadFile(file.path, "zip-locked")
    # zipfile bounds the memory that unpacking takes for these two methods only.
    if any(m.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for m in members):
        raise BadFile(file.path, "zip-compression")
