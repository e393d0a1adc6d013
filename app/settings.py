"""Where things are, and what the host can change."""

from dataclasses import dataclass
from pathlib import Path

import platformdirs

DEFAULT_PORT = 8000

_PACKAGE = Path(__file__).parent
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""Holds templates/, static/ and migrations/: the package in a wheel, else the checkout."""


def default_data_folder() -> Path:
    return platformdirs.user_data_path("Teacup", appauthor=False)


@dataclass(frozen=True)
class Settings:
    data: Path

    @property
    def database(self) -> Path:
        return self.data / "teacup.sqlite"

    @property
    def incoming(self) -> Path:
        """Uploaded files wait here until a job has read them."""
        return self.data / "incoming"
