from sqlalchemy import JSON, Column, Integer, MetaData, Table, create_engine, insert, select

from teacup.host.startup import in_postgres
from teacup.store import copying


def test_counting_goes_on_from_the_last_row_and_null_stays_null(postgres):
    metadata = MetaData()
    used, unused = (
        Table(name, metadata, Column("id", Integer, primary_key=True), Column("order", JSON))
        for name in ("user", "unused")
    )
    with (
        create_engine("sqlite://").begin() as source,
        in_postgres(postgres) as database,
        database.engine.begin() as target,
    ):
        metadata.create_all(source)
        metadata.create_all(target)
        source.execute(insert(used).values(id=7))
        copying.copy(source, target, metadata.sorted_tables)
        assert target.scalar(select(used.c.id).where(used.c.order.is_(None))) == 7
        assert target.scalar(insert(used).returning(used.c.id)) == 8
        assert target.scalar(insert(unused).returning(unused.c.id)) == 1
