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

    @property
    def assignment(self) -> Assignment | None:
        return self.progress.assignment

    @property
    def hand_in(self) -> HandIn | None:
        return self.progress.hand_in


def around(actor: Actor, project: Project) -> Frame:
    with actor.lab.database.read() as db:
        reached, noticed = progress.of(db, [project])[0], findings.kept(db, [project])[project.id]
        if actor.account is None:
            return Frame(reached, noticed)
        learner = None if actor.may_change(project) else actor.learner_with(db, project)
        comments = select(Comment).filter_by(project_id=project.id).order_by(Comment.created)
        return Frame(reached, noticed, learner, db.scalars(comments).all())
