"""A save says which text it was based on, so a note needs no version and no writer."""

from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    with op.batch_alter_table("note") as note:
        note.drop_column("version")
        note.drop_column("writer")
