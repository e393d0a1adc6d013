"""A hand-in keeps which run and which look it was, and why it was not clean."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

OF_ITS_PROJECT = (
    "project_id IN (SELECT id FROM project "
    "WHERE assignment_id = hand_in.assignment_id AND owner_id = hand_in.learner_id)"
)


def upgrade() -> None:
    for name, kind, default in (
        ("run_number", sa.Integer(), "0"),
        ("look", sa.Integer(), "0"),
        ("reasons", sa.JSON(), "{}"),
    ):
        op.add_column("hand_in", sa.Column(name, kind, nullable=False, server_default=default))
    op.add_column(
        "hand_in", sa.Column("stale", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute(
        "UPDATE hand_in SET run_number = (SELECT coalesce(min(number), 0) FROM run "
        f"WHERE {OF_ITS_PROJECT} AND name = hand_in.run_name)"
    )
    op.execute(
        "UPDATE hand_in SET look = (SELECT coalesce(min(evaluation.look), 0) FROM evaluation "
        f"WHERE {OF_ITS_PROJECT} AND evaluation.run_number = hand_in.run_number "
        "AND evaluation.look > 0) WHERE scored_on = 'OWN_FINAL_TEST'"
    )
