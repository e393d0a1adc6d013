"""Bringing a run in from a model file."""

import numpy as np

from teacup.errors import BadFile
from teacup.formats import model_file
from teacup.intake.files import File
from teacup.lab.access import quotas
from teacup.lab.access.actor import Actor
from teacup.lab.photos.exposure import expose
from teacup.lab.projects import classes
from teacup.lab.runs.runs import following, record
from teacup.store.tables.history import Run


def open_model(actor: Actor, project_id: str, file: File) -> Run:
    with actor.lab.database.read() as db:
        actor.project(db, project_id)
    model = model_file.read(file)
    with actor.editing(project_id) as (db, project):
        quotas.check(actor, db, runs=1)
        found = {name: classes.named(project, name) for name in model.classes}
        if missing := [name for name, one in found.items() if one is None]:
            cause = (
                f"has classes that this project does not: {', '.join(missing)}. "
                "Add or rename classes under “Classes & project”, then open it again"
            )
            raise BadFile(file.path, cause)
        run = following(db, project, model.name, [one.number for one in found.values() if one])
        run.opened = True
        expose(db, project, model.trained_on)
        return record(db, run, model, np.zeros((0, 2), np.int32))
