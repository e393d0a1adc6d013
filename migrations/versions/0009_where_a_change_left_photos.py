"""A change records where it left its photos, so that Undo can tell what has changed since."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

FIELDS = ("collection", "class_number", "group", "deleted")  # of a place, in its order
CHANGED_BY = {
    "MOVED": ("collection", "class_number", "group"),
    "RELABELLED": ("class_number",),
    "LABELLED_FROM_TABLE": ("collection", "class_number", "group"),
    "NAMED_GROUP": ("group",),
    "CLEARED_GROUP": ("group",),
    "DELETED": ("deleted",),
    "RESTORED": ("collection", "class_number", "deleted"),
    "SPLIT": ("collection",),
    "REMOVED_CLASS": ("deleted",),
}

changes = sa.table(
    "change",
    *map(sa.column, ("project_id", "id", "created", "action")),
    sa.column("before", sa.JSON()),
    sa.column("after", sa.JSON()),
)
photos = sa.table("photo", *map(sa.column, ("project_id", "number", *FIELDS)))


def upgrade() -> None:
    for name in ("after", "returned", "undone"):
        op.add_column("change", sa.Column(name, sa.JSON(), nullable=False, server_default="{}"))
    for project_id in op.get_bind().scalars(sa.select(changes.c.project_id).distinct()).all():
        _work_out_after(project_id)


def _work_out_after(project_id: str) -> None:
    """A change left each photo where the next one found it, or else where it is today."""
    db = op.get_bind()
    today = db.execute(sa.select(photos).filter_by(project_id=project_id))
    later: dict[str, list[Any]] = {
        str(number): [collection.lower().replace("_", "-"), class_number, group, bool(deleted)]
        for _, number, collection, class_number, group, deleted in today
    }
    own = sa.select(changes).filter_by(project_id=project_id)
    for change in db.execute(own.order_by(changes.c.created.desc())).all():
        after = {
            number: [
                new if field in CHANGED_BY[change.action] else old
                for field, old, new in zip(FIELDS, place, later[number], strict=True)
            ]
            for number, place in change.before.items()
        }
        later |= change.before
        this = changes.update().filter_by(project_id=project_id, id=change.id)
        db.execute(this.values(after=after))
