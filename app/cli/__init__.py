"""The `teacup` command. Each command imports what it needs when it runs, so `--help` is quick."""

import os
import sys
from pathlib import Path

import click

from app.errors import as_refusal
from app.limits import DEFAULT_ROUNDS, MAX_ROUNDS, MAX_SEED
from app.settings import DEFAULT_PORT, Settings, default_data_folder
from app.words import Collection

EXISTING = click.Path(exists=True, path_type=Path)
EXISTING_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, writable=True, path_type=Path)

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=default_data_folder,
    envvar="TEACUP_DATA",
    show_envvar=True,
    help="Folder for the lab's database.  [default: your user data folder]",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="teacup-lab")
def teacup() -> None:
    """Train an image classifier, and find out honestly how good it is."""


@teacup.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    envvar="TEACUP_PORT",
    show_default=True,
    show_envvar=True,
    help="0 picks a free one.",
)
@data_option
@click.option("--no-browser", is_flag=True, help="Do not open the lab in a browser.")
def serve(port: int, data: Path, no_browser: bool) -> None:
    """Run the lab on this computer."""
    from app.cli import serving

    serving.serve(Settings(data), port, open_browser=not no_browser)


@teacup.command()
@click.argument("source", type=EXISTING)
@click.option("--model", type=NEW_FILE, required=True, help="Where to save the model.")
@click.option(
    "--rounds",
    type=click.IntRange(1, MAX_ROUNDS),
    default=DEFAULT_ROUNDS,
    show_default=True,
    help="Passes over the Training photos.",
)
@click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    default=0,
    show_default=True,
    help="Decides how the photos are shuffled.",
)
def train(source: Path, model: Path, rounds: int, seed: int) -> None:
    """Train a model on the Training photos in SOURCE, a folder or a zip."""
    from app.cli import learning

    learning.train(source, model, rounds, seed)


@teacup.command()
@click.argument("model", type=EXISTING_FILE)
@click.argument("source", type=EXISTING)
@click.option(
    "--collection",
    type=click.Choice([one.value for one in Collection if one is not Collection.UNLABELLED]),
    default=Collection.DEVELOPMENT.value,
    show_default=True,
    help="Which photos to score, where SOURCE has collections.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
def evaluate(model: Path, source: Path, collection: str, as_json: bool) -> None:
    """Score MODEL on the labelled photos in SOURCE, beside its baseline."""
    from app.cli import learning

    learning.evaluate(model, source, Collection(collection), as_json=as_json)


@teacup.command()
@click.argument("model", type=EXISTING_FILE)
@click.argument("photos", type=EXISTING, nargs=-1, required=True, metavar="PHOTO_OR_FOLDER...")
@click.option("--output", type=NEW_FILE, help="Where to save the CSV.  [default: standard output]")
def predict(model: Path, photos: tuple[Path, ...], output: Path | None) -> None:
    """Write MODEL's prediction for each photo, as CSV."""
    from app.cli import learning

    learning.predict(model, photos, output)


def main() -> None:
    # Teacup spreads work over cores itself, and its matrices are too small to gain from more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        teacup(prog_name="teacup")
    except Exception as error:
        if refusal := as_refusal(error):
            sys.exit(f"Error: {refusal}")
        if isinstance(error, OSError) and error.filename:
            sys.exit(f"Error: {error.filename}: {error.strerror}.")
        raise
