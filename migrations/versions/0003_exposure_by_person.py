"""Exposure belongs to a person, and an evaluation keeps its baseline and its photos' objects."""

import io

import numpy as np
import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    _upgrade_exposure()
    _upgrade_projects()
    _upgrade_evaluations()


def _upgrade_exposure() -> None:
    op.execute(
        "CREATE TABLE met AS SELECT owner_id, digest, project.id AS project_id, project.created "
        "FROM exposure JOIN project ON project.id = exposure.project_id"
    )
    op.drop_table("exposure")
    op.create_table(
        "exposure",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("account_id", sa.String()),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("how", sa.String(20), nullable=False),
        sa.Column("project_id", sa.String(), nullable=False),
        sa.Column("created", sa.DateTime(), nullable=False),
        sa.Column("sketch", sa.LargeBinary()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_exposure")),
        sa.ForeignKeyConstraint(
            ["account_id"], ["account.id"], name=op.f("fk_exposure_account_id"), ondelete="CASCADE"
        ),
    )
    op.execute(
        "INSERT INTO exposure (account_id, digest, how, project_id, created) "
        "SELECT owner_id, digest, 'USED', project_id, created FROM met"
    )
    op.drop_table("met")
    op.create_index(op.f("ix_exposure_account_id_digest"), "exposure", ["account_id", "digest"])
    op.create_index(op.f("ix_exposure_digest"), "exposure", ["digest"])


def _upgrade_projects() -> None:
    with op.batch_alter_table("project") as table:
        table.drop_column("family")
        for name in ("opened_runs", "sample_photos"):
            table.add_column(sa.Column(name, sa.Integer(), nullable=False, server_default="0"))
        table.add_column(sa.Column("sample_started", sa.DateTime()))


def _upgrade_evaluations() -> None:
    op.add_column(
        "evaluation", sa.Column("reasons", sa.JSON(), nullable=False, server_default="{}")
    )
    op.add_column("evaluation", sa.Column("baseline_class", sa.Integer()))
    op.add_column("evaluation", sa.Column("objects", sa.LargeBinary()))
    op.execute(
        "UPDATE evaluation SET baseline_class = (SELECT baseline_class FROM run "
        "WHERE run.project_id = evaluation.project_id AND run.number = evaluation.run_number)"
    )
    evaluations = sa.table("evaluation", sa.column("total"), sa.column("objects", sa.LargeBinary()))
    for total in op.get_bind().scalars(sa.select(evaluations.c.total).distinct()).all():
        each_its_own = io.BytesIO()
        np.save(each_its_own, np.arange(total, dtype=np.int32))
        wanted = evaluations.update().filter_by(total=total)
        op.get_bind().execute(wanted.values(objects=each_its_own.getvalue()))
    with op.batch_alter_table("evaluation") as table:
        table.alter_column("baseline_class", nullable=False)
        table.alter_column("objects", nullable=False)
    with op.batch_alter_table("run") as table:
        table.drop_column("baseline_class")
