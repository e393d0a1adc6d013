"""What was stored as English becomes data, so that it can be worded in any language."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

ACTIONS = {  # a pattern for each sentence that described a change
    "SPLIT": r"Moved {photos} to Development and Final test",
    "MOVED": r"Moved {photos}( to (?P<collection>{collections}))?( as (?P<label>.*))?",
    "RELABELLED": r"Relabelled {photos}( as (?P<label>.*))?",
    "LABELLED_FROM_TABLE": r"Labelled {photos} from the table",
    "NAMED_GROUP": r"Named the object in {photos}",
    "CLEARED_GROUP": r"Cleared the object's name from {photos}",
    "DELETED": r"Deleted {photos}",
    "RESTORED": r"Restored {photos}",
    "REMOVED_CLASS": r"Removed “(?P<label>.*)” and its {photos}",
}
COLLECTIONS = {
    "Training": "TRAINING",
    "Development": "DEVELOPMENT",
    "Final test": "FINAL_TEST",
    "Unlabelled targets": "UNLABELLED",
}
SCORED_ON = {
    "own Development": "OWN_DEVELOPMENT",
    "own Final test": "OWN_FINAL_TEST",
    "the teacher’s Final test": "TEACHERS_TEST",
}
SAMPLES = {
    "drawn": "Drawn mugs and glasses",
    "lopsided": "The 97.6% trap",
    "leaky": "A leaky split",
    "shortcut": "A background shortcut",
}

Json = dict[str, Any]


def upgrade() -> None:
    _upgrade_changes()
    _upgrade_hand_ins()
    _upgrade_jobs()


def _upgrade_changes() -> None:
    added: list[sa.Column[Any]] = [
        sa.Column("action", sa.String(20)),
        sa.Column("count", sa.Integer()),
        sa.Column("label", sa.String()),
    ]
    for column in [*added, sa.Column("collection", sa.String(20))]:
        op.add_column("change", column)
    names = ("project_id", "id", "summary", "action", "count", "label", "collection")
    changes = sa.table("change", *map(sa.column, names))
    for row in op.get_bind().execute(sa.select(changes)).all():
        own = changes.update().filter_by(project_id=row.project_id, id=row.id)
        op.execute(own.values(_described_by(row.summary)))
    with op.batch_alter_table("change") as table:
        table.drop_column("summary")
        for column in added:
            table.alter_column(column.name, nullable=False)


def _described_by(summary: str) -> Json:
    parts = {"photos": r"(?P<count>[\d,]+) photos?", "collections": "|".join(COLLECTIONS)}
    for action, pattern in ACTIONS.items():
        if match := re.fullmatch(pattern.format(**parts), summary.removesuffix(".")):
            found = match.groupdict()
            return {
                "action": action,
                "count": int(found["count"].replace(",", "")),
                "collection": COLLECTIONS.get(found.get("collection", "")),
                "label": found.get("label") or "",
            }
    raise ValueError(f"No change is described as {summary!r}")


def _upgrade_hand_ins() -> None:
    hand_ins = sa.table("hand_in", sa.column("scored_on"))
    op.execute(hand_ins.update().values(scored_on=sa.case(SCORED_ON, value=hand_ins.c.scored_on)))
    with op.batch_alter_table("hand_in") as table:
        table.alter_column("scored_on", type_=sa.String(20))


def _upgrade_jobs() -> None:
    op.add_column(
        "job", sa.Column("in_background", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    jobs = sa.table(
        "job",
        *map(sa.column, ("id", "project_id", "kind", "lane", "state")),
        sa.column("in_background", sa.Boolean()),
        sa.column("details", sa.JSON()),
        sa.column("outcome", sa.JSON()),
    )
    for job in op.get_bind().execute(sa.select(jobs)).all():
        values = {"in_background": job.lane == job.kind, "outcome": _outcome(job.kind, job.outcome)}
        if job.state in ("WAITING", "RUNNING"):
            values["details"] = job.details | _words_for(job.kind, job.details, job.project_id)
        op.get_bind().execute(jobs.update().filter_by(id=job.id).values(values))


def _outcome(kind: str, old: Json) -> Json:
    """A message does not tell which of its words are a file's name, so it is only quoted."""

    def quoted(text: str) -> list[object]:
        return ["quoted", {"text": text}]

    if "message" in old:
        return {"problem": quoted(old["message"])}
    if "skipped" in old:
        receipt: Json = {
            name: old[name] for name in ("added", "already_here", "elsewhere") if name in old
        }
        receipt["skipped"] = list(map(quoted, old["skipped"]))
        if kind == "AddDrop":
            return {
                "receipt": receipt,
                "collection": old["collection"],
                "change": old.get("change"),
            }
        return {"receipt": receipt, "project": old["project"]}
    if "query" in old:
        return dict(old["query"])
    if old.get("page", "").startswith("experiments/"):
        return {"question": old["page"].removeprefix("experiments/")}
    return {name: old[name] for name in ("run", "evaluation") if name in old}


def _words_for(kind: str, details: Json, project_id: str | None) -> Json:
    """A job now brings the names that it will give. These are the ones that it would have made."""
    if kind == "OpenProject":
        return {"unnamed": "Project"}
    if kind == "Train" and not details["name"]:
        runs = sa.text("SELECT count(*) FROM run WHERE project_id = :id")
        return {"name": f"Run {op.get_bind().execute(runs, {'id': project_id}).scalar_one() + 1}"}
    if kind == "MakeSample" and details["sample"] == "digits":
        origin = (
            "1,797 digits of 8 × 8 pixels that come with scikit-learn. From the UCI optical digits "
            "data, by E. Alpaydin and C. Kaynak."
        )
        rules = [[digit, f"The writer meant a {digit}."] for digit in "0123456789"]
        return {"words": ["Handwritten digits", origin, rules, ""]}
    if kind == "MakeSample":
        origin = "Drawn by a program, not photographed."
        if details["sample"] == "drawn":
            origin += " Each object appears in one collection only."
        rules = [
            ["mug", "It has a handle."],
            ["glass", "It has no handle, and you can see through it."],
        ]
        return {"words": [SAMPLES[details["sample"]], origin, rules, "drawing {}"]}
    return {}
