"""The parts of a running lab."""

from dataclasses import dataclass

from teacup.lab.pool import Pool
from teacup.settings import Settings
from teacup.store.database import Database
from teacup.store.spool import Spool


@dataclass(frozen=True)
class Lab:
    settings: Settings
    database: Database
    spool: Spool
    pool: Pool
    needs_sign_in: bool
