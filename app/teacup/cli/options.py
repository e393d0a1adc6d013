"""Kinds of option that several commands have."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from teacup.settings import default_data_folder

EXISTING = click.Path(exists=True, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)


class Setting(click.Option):
    """An option that a variable can give too: TEACUP_PUBLIC_URL for --public-url."""

    def __init__(self, *declarations: Any, **traits: Any) -> None:
        super().__init__(*declarations, **traits)
        self.envvar = f"TEACUP_{self.name}".upper()
        self.show_envvar = True


data_option = click.option(
    "--data",
    cls=Setting,
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_folder,
    help="Folder for the lab's database.  [default: your user data folder]",
)

models_option = click.option(
    "--models",
    cls=Setting,
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for the pretrained views' networks.  [default: models, in the data folder]",
)


def _postgres_url(_context: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    if not url:
        return None
    if not url.startswith(("postgresql://", "postgres://")):
        raise click.BadParameter("give one like postgresql://user:password@host/database")
    if not (find_spec("psycopg") and find_spec("procrastinate")):
        raise click.ClickException(
            "PostgreSQL needs Teacup's “postgres” extra, which is not installed. "
            'In Teacup\'s folder, run: pip install ".[postgres]"'
        )
    return url


database_option = click.option(
    "--database-url",
    cls=Setting,
    callback=_postgres_url,
    metavar="URL",
    help="The PostgreSQL database that holds the lab, in place of the data folder.",
)
