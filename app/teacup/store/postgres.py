"""The database as a PostgreSQL server, which many processes can share."""

from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.conninfo import conninfo_to_dict
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import Connection, create_engine, event, text
from sqlalchemy.exc import DBAPIError

from teacup.errors import BadFile, Refusal, as_refusal
from teacup.store import schema, tickets
from teacup.store.database import Database

WRITE_LOCK = int.from_bytes(b"teacup")
FROZEN_SECONDS = 120  # a writer that says nothing for this long is cut off, so that others go on


class _WithoutNul(StrDumperUnknown):
    """PostgreSQL's text cannot hold NUL, and an address or a file's name may."""

    def dump(self, obj: str) -> Buffer | None:
        return super().dump(obj.replace("\0", "\N{REPLACEMENT CHARACTER}"))


class Postgres(Database):
    def __init__(self, url: str) -> None:
        self.url = url
        given = _parts(url)
        self.name = f"PostgreSQL “{given.get('dbname', '')}”"  # never the password
        engine = create_engine(
            "postgresql+psycopg://",
            connect_args={"connect_timeout": 10, **given, "client_encoding": "utf8"},
            pool_size=16,
            max_overflow=-1,  # a reader may open another, so waiting for one could be for ever
            pool_pre_ping=True,
        )

        @event.listens_for(engine, "connect")
        def configure(connection: psycopg.Connection, _: object) -> None:
            connection.adapters.register_dumper(str, _WithoutNul)

        @event.listens_for(engine, "begin")
        def begin(connection: Connection) -> None:
            if connection.get_execution_options().get("writes"):
                connection.exec_driver_sql(
                    f"SET LOCAL idle_in_transaction_session_timeout = '{FROZEN_SECONDS}s';"
                    f"SELECT pg_advisory_xact_lock({WRITE_LOCK})"
                )

        super().__init__(
            engine,
            reader=engine.execution_options(
                isolation_level="REPEATABLE READ", postgresql_readonly=True
            ),
            # A snapshot would date from before the wait for the lock, and miss the last writer.
            writer=engine.execution_options(isolation_level="READ COMMITTED", writes=True),
        )

    def migrate(self) -> None:
        """Of processes that start together, one does it, and the others find it done."""
        try:
            with self.write() as db:
                if db.scalar(text("SHOW server_encoding")) != "UTF8":
                    raise BadFile(self.name, "database-not-utf8")
                schema.known_version(db.connection(), self.name)
                schema.upgrade(db.connection())
                tickets.install(db.connection())
        except DBAPIError as error:
            cause = str(error.orig).splitlines()[0]
            raise as_refusal(error) or BadFile(
                self.name, "database-unusable", cause=cause
            ) from error

    def _scrub(self) -> None:
        """The server reuses the space in its own time, and cannot be asked to overwrite it."""


def _parts(url: str) -> dict[str, Any]:
    try:
        return conninfo_to_dict(url)
    except psycopg.ProgrammingError:  # whose message may quote the password
        example = "postgresql://user:password@host/database"
        raise Refusal("bad-database-url", example=example) from None
