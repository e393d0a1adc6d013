"""Where things are, and what the host can change."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import platformdirs

DEFAULT_PORT = 8000
DEFAULT_HTTPS_PORT = 8443

_PACKAGE = Path(__file__).parent
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
"""Holds templates/, static/ and migrations/: the package in a wheel, else the checkout."""


def default_data_folder() -> Path:
    return platformdirs.user_data_path("Teacup", appauthor=False)


class Quota(NamedTuple):
    """What one learner may keep, over all of their projects."""

    photos: int = 5000
    projects: int = 100
    runs: int = 1000


@dataclass(frozen=True)
class Network:
    """How a classroom is reached."""

    host: str = ""  # empty for all addresses
    https: bool = True
    certificate: Path | None = None  # None for a self-made one
    key: Path | None = None
    public_url: str | None = None
    redirect_port: int | None = None


@dataclass(frozen=True)
class Settings:
    data: Path
    port: int = DEFAULT_PORT
    classroom: Network | None = None  # None for a lab that only this computer can reach
    quota: Quota = Quota()  # noqa: RUF009
    models_folder: Path | None = None

    @property
    def database(self) -> Path:
        return self.data / "teacup.sqlite"

    @property
    def models(self) -> Path:
        """Holds the pretrained views' networks."""
        return self.models_folder or self.data / "models"

    @property
    def incoming(self) -> Path:
        """Uploaded files wait here until a job has read them."""
        return self.data / "incoming"
