"""Where things are, and what the host can change."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import platformdirs

DEFAULT_PORT = 8000
DEFAULT_HTTPS_PORT = 8443
JOBS_AT_ONCE = 8  # more than cores, so that a few long jobs do not keep short ones waiting

_PACKAGE = Path(__file__).parent
RESOURCES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parents[1]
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
    trusted_proxies: tuple[str, ...] = ()  # networks that may say whose request they pass on


@dataclass(frozen=True)
class Worker:
    """How a process runs the jobs of a lab in PostgreSQL."""

    jobs: int = JOBS_AT_ONCE
    silence: int = 30  # seconds after which another worker is taken for dead


@dataclass(frozen=True)
class Settings:
    data: Path
    port: int = DEFAULT_PORT
    classroom: Network | None = None  # None for a lab that only this computer can reach
    quota: Quota = Quota()  # noqa: RUF009
    models_folder: Path | None = None
    database_url: str | None = field(default=None, repr=False)  # None for SQLite, in `data`
    worker: Worker | None = None  # None for a process that leaves PostgreSQL's jobs to others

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
