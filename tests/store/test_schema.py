import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from app.errors import Refusal
from app.lab.starting import open_lab
from app.store import schema


def test_the_migrations_make_the_tables_that_the_code_expects(lab):
    with lab.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []


def test_a_database_from_a_newer_teacup_is_left_alone(tmp_path):
    schema.migrate(tmp_path / "db")
    with closing(sqlite3.connect(tmp_path / "db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'later'")
    with pytest.raises(Refusal, match="newer Teacup"):
        schema.migrate(tmp_path / "db")


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "db").write_text("not a database " * 100)
    with pytest.raises(Refusal, match="db cannot be used"):
        schema.migrate(tmp_path / "db")


def test_one_folder_has_one_server(lab):
    with pytest.raises(Refusal, match="already running"), open_lab(lab.settings):
        pass
