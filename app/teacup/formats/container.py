"""What project and model files share: a zip of JSON and plain arrays, with a format number."""

import io
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED

import numpy as np
from numpy.typing import DTypeLike, NDArray
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError
from zipstream import ZipStream

from teacup.errors import BadFile, Value
from teacup.intake.files import MEGABYTE, File
from teacup.limits import MAX_NAME, MAX_SENTENCE
from teacup.text import tidy

PROJECT_MANIFEST = "teacup-project.json"
MODEL_MANIFEST = "teacup-model.json"
MAX_VALUES = 1_200_000  # in one piece of JSON: above all a digest for each ID of a project
MAX_NUMBER = 1e9  # in an array; nothing that is worked out from such numbers overflows

Name = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=MAX_NAME)]
Sentence = Annotated[str, AfterValidator(tidy), Field(max_length=MAX_SENTENCE)]
Count = Annotated[int, Field(ge=0, lt=10**9)]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]

Item = TypeVar("Item")
Several = Annotated[list[Item], Field(fail_fast=True)]  # a million errors would fill the memory

Member = tuple[str, bytes | Iterable[bytes]]
"""A path in a zip, and what to write there."""


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False, from_attributes=True)


class _Versioned(Record):
    format: int


AnyRecord = TypeVar("AnyRecord", bound=Record)


def zipped(members: Iterable[Member]) -> Iterator[bytes]:
    """A zip, a piece at a time: members are asked for only as they are written."""
    piece = bytearray()
    for written in _written(members):
        piece += written
        if len(piece) >= MEGABYTE:
            yield bytes(piece)
            piece.clear()
    yield bytes(piece)


def _written(members: Iterable[Member]) -> Iterator[bytes]:
    archive = ZipStream()
    for path, data in members:
        is_text = path.endswith((".json", ".jsonl", ".csv", ".txt", ".html"))
        archive.add(data, path, compress_type=ZIP_DEFLATED if is_text else ZIP_STORED)
        yield from archive.all_files()
    yield from archive.footer()


def array_bytes(array: NDArray[Any]) -> bytes:
    buffer = io.BytesIO()
    np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def find_manifest(files: list[File], manifest: str) -> File | None:
    """It may lie in a wrapping folder: people unzip a download, and zip it again."""
    found = (file for file in files if file.name == manifest)
    return min(found, key=lambda file: len(file.path), default=None)


def _holds_too_much(json: bytes) -> bool:
    """Parsed, a value takes many times the memory of its text."""
    return json.count(b",") + json.count(b"[") + json.count(b"{") > MAX_VALUES


class Container:
    """Reads the members of one file, and blames that file for whatever is wrong with them."""

    def __init__(self, name: str, files: list[File], manifest: File) -> None:
        self.name = name
        self.manifest = manifest.name
        self.root = root = manifest.path.removesuffix(manifest.name)
        self.files = {f.path.removeprefix(root): f for f in files if f.path.startswith(root)}

    def require(self, condition: object, code: str, /, **values: Value) -> None:
        if not condition:
            raise BadFile(self.name, code, **values)

    def read(self, path: str) -> bytes:
        self.require(path in self.files, "part-missing", part=path)
        try:
            return self.files[path].read()
        except BadFile as error:
            raise BadFile(self.name, "part-unreadable", part=path) from error

    def lines(self, path: str) -> Iterator[bytes]:
        return iter(io.BytesIO(self.read(path)))

    def header(self, kind: type[AnyRecord], newest_format: int) -> AnyRecord:
        data = self.read(self.manifest)
        if self.parse(_Versioned, self.manifest, data).format > newest_format:
            raise BadFile(self.name, "made-by-newer-teacup")
        return self.parse(kind, self.manifest, data)

    def parse(self, kind: type[AnyRecord], path: str, data: bytes) -> AnyRecord:
        self.require(not _holds_too_much(data), "part-too-large", part=path)
        try:
            return kind.model_validate_json(data)
        except ValidationError as error:
            if field := ".".join(map(str, error.errors()[0]["loc"])):
                raise BadFile(self.name, "part-field-invalid", part=path, field=field) from error
            raise BadFile(self.name, "part-not-json", part=path) from error

    def array(self, path: str, dtype: DTypeLike, *shape: int | None) -> NDArray[Any]:
        """An array of this type and shape; None stands for any length."""
        data = self.read(path)
        try:
            array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
        except Exception as error:  # its header is parsed as Python, with all of that's errors
            raise BadFile(self.name, "part-not-array", part=path) from error
        self.require(
            array.dtype == dtype
            and array.ndim == len(shape)
            and all(want in (None, got) for want, got in zip(shape, array.shape, strict=True))
            and float(array.min(initial=0)) >= -MAX_NUMBER
            and float(array.max(initial=0)) <= MAX_NUMBER,
            "part-wrong-numbers",
            part=path,
        )
        return array
