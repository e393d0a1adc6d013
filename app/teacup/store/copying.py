"""Every row of a SQLite database, into PostgreSQL."""

from collections.abc import Sequence
from typing import cast

import psycopg
from sqlalchemy import Connection, Table, exists, func, select


def any_rows(connection: Connection, tables: Sequence[Table]) -> bool:
    return any(connection.scalar(select(exists().select_from(table))) for table in tables)


def copy(source: Connection, target: Connection, tables: Sequence[Table]) -> None:
    """Parents first. Values go as SQLite stores them, which is how PostgreSQL reads them too."""
    names = target.dialect.identifier_preparer
    driver = cast(psycopg.Connection, target.connection.driver_connection)
    for table in tables:
        name = names.format_table(table)
        columns = ", ".join(map(names.format_column, table.columns))
        with driver.cursor().copy(f"COPY {name} ({columns}) FROM STDIN".encode()) as rows:
            for row in source.exec_driver_sql(f"SELECT {columns} FROM {name}"):
                rows.write_row(row)
        if (counted := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(name, counted.name)
            target.execute(select(func.setval(sequence, func.max(counted))))
        target.exec_driver_sql(f"ANALYZE {name}")
