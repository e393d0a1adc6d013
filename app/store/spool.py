"""Where the bytes of uploaded files wait. They are originals, so they stay out of the database."""

import shutil
from pathlib import Path
from typing import IO


class Spool:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def save(self, upload_id: str, key: str, stream: IO[bytes]) -> None:
        (self._folder / upload_id).mkdir(parents=True, exist_ok=True)
        with (self._folder / upload_id / key).open("wb") as file:
            shutil.copyfileobj(stream, file, 1_000_000)

    def open(self, upload_id: str, key: str) -> IO[bytes]:
        return (self._folder / upload_id / key).open("rb")

    def uploads(self) -> set[str]:
        return {folder.name for folder in self._folder.glob("*")}

    def drop(self, upload_id: str) -> None:
        shutil.rmtree(self._folder / upload_id, ignore_errors=True)
