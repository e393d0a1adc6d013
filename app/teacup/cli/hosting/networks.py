"""Telling the host of networks that a lab's runs use, and that this computer lacks."""

import click
from sqlalchemy import select

from teacup.formats.networks import weights
from teacup.learn.views import PRETRAINED
from teacup.settings import Settings
from teacup.store.database import Database
from teacup.store.tables.history import Run


def name_the_missing(database: Database, settings: Settings) -> None:
    """They are no part of the database, so neither a backup nor a move brings them along."""
    with database.read() as db:
        used = set(db.scalars(select(Run.view).distinct()))
    for view in PRETRAINED.values():
        if view.key in used and not weights.is_ready(view, settings.models):
            click.echo(
                f"Some runs need the network “{view.name}”, which is not in {settings.models}. "
                "They cannot predict until you get it:\n"
                f'  teacup download-models {view.name} --models "{settings.models}"'
            )
