"""Where the bytes of uploaded files wait."""

import shutil
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO, Protocol

Opener = Callable[[], AbstractContextManager[IO[bytes]]]


class Spool(Protocol):
    def save(self, upload_id: str, files: Mapping[str, Opener]) -> None:
        """By their keys. A key that is saved again loses its earlier bytes."""

    def open(self, upload_id: str, key: str) -> IO[bytes]: ...

    def uploads(self) -> set[str]: ...

    def drop(self, upload_id: str) -> None: ...


class FolderSpool(Spool):
    """They are originals, so they stay out of the database and its backups."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(self, upload_id: str, files: Mapping[str, Opener]) -> None:
        (self._folder / upload_id).mkdir(parents=True, exist_ok=True)
        for key, opener in files.items():
            with opener() as stream, (self._folder / upload_id / key).open("wb") as file:
                shutil.copyfileobj(stream, file, 1_000_000)

    def open(self, upload_id: str, key: str) -> IO[bytes]:
        return (self._folder / upload_id / key).open("rb")

    def uploads(self) -> set[str]:
        return {folder.name for folder in self._folder.glob("*")}

    def drop(self, upload_id: str) -> None:
        shutil.rmtree(self._folder / upload_id, ignore_errors=True)
