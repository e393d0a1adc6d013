"""Bringing a run in from a model file."""

import numpy as np

from teacup.errors import BadFile
from teacup.formats import model_file
from teacup.intake.files import File
from teacup.lab.access import quotas
from teacup.lab.access.actor import Actor
from teacup.lab.photos import exposure
from teacup.lab.projects import classes
from teacup.lab.runs.runs import following, record
from teacup.store.tables.history import Run


def open_model(actor: Actor, project_id: str, file: File) -> Run:
    actor.changeable(project_id)
    model = model_file.read(file)
    with actor.editing(project_id) as (db, project):
        quotas.check(db, actor, runs=1)
        found = {name: classes.named(project, name) for name in model.classes}
        if missing := [name for name, one in found.items() if one is None]:
            raise BadFile(file.path, "model-has-other-classes", classes=missing)
        run = following(db, project, model.name, [one.number for one in found.values() if one])
        run.opened = True
        exposure.note(db, project, model.trained_on)
        return record(db, run, model, np.zeros((0, 2), np.int32))
