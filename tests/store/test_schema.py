import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from teacup.host.startup import open_lab
from teacup.store import schema
from tests.factories import refused


def is_ours(name, kind, _parents):
    return not (kind == "table" and name.startswith("procrastinate_"))


def test_the_migrations_make_the_tables_that_the_code_expects(lab):
    with lab.database.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"include_name": is_ours})
        assert compare_metadata(context, schema.metadata) == []


def test_a_database_from_a_newer_teacup_is_left_alone(settings):
    with open_lab(settings) as lab, lab.database.write() as db:
        db.execute(text("UPDATE alembic_version SET version_num = 'later'"))
    with refused("newer Teacup"), open_lab(settings):
        pass


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "db").write_text("not a database " * 100)
    with refused("db cannot be used"):
        schema.migrate(tmp_path / "db")


@pytest.mark.only_on("sqlite")
def test_one_folder_has_one_server(lab):
    with refused("already running"), open_lab(lab.settings):
        pass
