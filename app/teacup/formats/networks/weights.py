"""The models folder: where the pretrained views' networks are kept, and how they get there.

The libraries that fetch, build and run a network are slow to load and of no use to pixels, so
they are imported only when they are needed.
"""

import hashlib
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from teacup import saving
from teacup.errors import BadFile, Refusal
from teacup.formats.networks import runtime
from teacup.learn.views import Look, Pixels, Pretrained, View

if TYPE_CHECKING:
    from filelock import BaseFileLock

PUBLISHED_NAME = "model.safetensors"

_loading = threading.Lock()


class MissingWeights(Refusal):
    def __init__(self, view: Pretrained) -> None:
        super().__init__(
            "view-needs-download", view=view.name, megabytes=round(view.weights.size / 1e6)
        )


class DamagedWeights(Refusal):
    def __init__(self, view: Pretrained) -> None:
        super().__init__("network-damaged", view=view.name)


@dataclass(frozen=True)
class Reader:
    """Turns photos into rows. Any number of threads may share one."""

    look: Callable[[Image.Image], Look]

    def __call__(self, image: Image.Image) -> bytes:
        return self.look(image).row


def reader(view: View, folder: Path) -> Reader:
    """A network is loaded once, and never downloaded from here."""
    if isinstance(view, Pixels):
        return Reader(lambda image: _pixels_look(view, image))
    with _loading:
        return _loaded(view, folder)


def is_ready(view: View, folder: Path) -> bool:
    if isinstance(view, Pixels):
        return True
    there = _graph_path(view, folder).is_file() or _supplied_path(view, folder).is_file()
    return there and runtime.works()


def download(
    view: View, folder: Path, progress: Callable[[int, int], object] = lambda done, total: None
) -> None:
    """Make the view ready, fetching its weights unless the folder has them. Mends damage too.

    It may be stopped at any moment, by raising from `progress` say. The next one starts afresh.
    """
    if isinstance(view, Pixels) or _works(view, folder):
        return
    runtime.require()
    from teacup.formats.networks.hub import WrongDownload, fetch

    folder.mkdir(parents=True, exist_ok=True)
    with _lock(view, folder):
        if _works(view, folder):
            return  # another process did it meanwhile
        if _supplied_path(view, folder).is_file():
            _save(view, folder, _built_from_supplied(view, folder))
            return
        with _scratch(folder / f"{view.key}.download") as scratch:
            fetched = fetch(view.weights, PUBLISHED_NAME, scratch, progress)
            if not _is_genuine(view, fetched):
                raise WrongDownload(view.weights)
            _save(view, folder, _built(view, fetched))


def graph_bytes(view: Pretrained, folder: Path) -> bytes:
    """The view's ONNX graph, built now if the host supplied only the publisher's file."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return _graph_path(view, folder).read_bytes()
    if not _supplied_path(view, folder).is_file():
        raise MissingWeights(view)
    graph = _built_from_supplied(view, folder)
    with suppress(OSError), _lock(view, folder):  # the folder may be read-only
        _save(view, folder, graph)
    return graph


def _pixels_look(view: Pixels, image: Image.Image) -> Look:
    row = view.row(image)
    return Look(row, np.frombuffer(row, np.uint8).reshape(view.height, view.width, -1))


@lru_cache(maxsize=4)
def _loaded(view: Pretrained, folder: Path) -> Reader:
    return _load(view, folder)


def _load(view: Pretrained, folder: Path) -> Reader:
    runtime.require()
    graph = graph_bytes(view, folder)
    from teacup.learn.networks.running import Network

    try:
        return Reader(Network(view, graph).look)
    except ValueError as error:
        raise DamagedWeights(view) from error


def _works(view: Pretrained, folder: Path) -> bool:
    with suppress(DamagedWeights):
        return _graph_path(view, folder).is_file() and bool(_load(view, folder))
    return False


def _graph_path(view: Pretrained, folder: Path) -> Path:
    return folder / f"{view.key}.onnx"


def _supplied_path(view: Pretrained, folder: Path) -> Path:
    return folder / view.weights.repository.split("/")[1] / PUBLISHED_NAME


def _lock(view: Pretrained, folder: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(folder / f"{view.key}.lock")


@contextmanager
def _scratch(path: Path) -> Iterator[Path]:
    """A folder that is removed afterwards. The caller holds the lock."""
    if path.is_file():  # Teacup 1.0 kept an unfinished download under this name
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)  # what a killed process left
    try:
        yield path
    finally:
        shutil.rmtree(path, ignore_errors=True)


def _is_genuine(view: Pretrained, path: Path) -> bool:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == view.weights.sha256


def _built_from_supplied(view: Pretrained, folder: Path) -> bytes:
    supplied = _supplied_path(view, folder)
    if not _is_genuine(view, supplied):
        raise BadFile(
            str(supplied.relative_to(folder)),
            "supplied-weights-wrong",
            repository=view.weights.repository,
            revision=view.weights.revision[:7],
        )
    return _built(view, supplied)


def _built(view: Pretrained, path: Path) -> bytes:
    from safetensors import safe_open

    from teacup.learn.networks.rows import graph_of

    with safe_open(path, "numpy") as file:
        names = (name for name in file.offset_keys() if not name.startswith("text_model."))
        tensors = {name: file.get_tensor(name) for name in names}
    return graph_of(view, tensors).as_bytes()


def _save(view: Pretrained, folder: Path, graph: bytes) -> None:
    """The caller holds the lock."""
    with saving.whole(_graph_path(view, folder)) as unfinished:
        unfinished.write_bytes(graph)
