"""A run keeps the object names of its Training photos, because they shape its model."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("run", sa.Column("names", sa.JSON(), nullable=False, server_default="[]"))
