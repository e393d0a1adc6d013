"""Kinds of option that several commands have."""

from pathlib import Path
from typing import Any

import click

from app.settings import default_data_folder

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
