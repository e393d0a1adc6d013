"""A photo keeps the stamp that it was sent with."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("photo", sa.Column("stamp", sa.String(), nullable=True))
