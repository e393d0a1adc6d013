"""A run can lose its model with an erased photo, and a job counts its clean stops."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "run", sa.Column("model_dropped", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.add_column("job", sa.Column("stops", sa.Integer(), nullable=False, server_default="0"))
