"""What surrounds every page of a project."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import select

from teacup.lab.access.actor import Actor
from teacup.lab.insight import findings
from teacup.lab.lesson import progress
from teacup.store.tables.people import Account
from teacup.store.tables.projects import Project
from teacup.store.tables.teaching import Assignment, Comment, HandIn


class Frame(NamedTuple):
    progress: progress.Progress
    noticed: findings.Noticed
    learner: Account | None = None  # whose project it is, when a teacher is looking in
    comments: Sequence[Comment] = ()
    assignment: Assignment | None = None
    hand_in: HandIn | None = None


def around(actor: Actor, project: Project) -> Frame:
    with actor.lab.database.read() as db:
        own = progress.of(db, [project])[0], findings.kept(db, [project])[project.id]
        if actor.account is None:
            return Frame(*own)
        learner = (
            None if project.owner_id == actor.id else actor.learner(db, project.owner_id or "")
        )
        comments = select(Comment).filter_by(project_id=project.id).order_by(Comment.created)
        assignment = hand_in = None
        if project.assignment_id:
            assignment = db.get(Assignment, project.assignment_id)
            hand_in = db.get(HandIn, (project.assignment_id, project.owner_id))
        return Frame(*own, learner, db.scalars(comments).all(), assignment, hand_in)
