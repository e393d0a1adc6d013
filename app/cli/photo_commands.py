"""The commands that work on photos and models, with no lab."""

from pathlib import Path

import click

from app.cli.options import EXISTING, EXISTING_FILE, NEW_FILE
from app.limits import DEFAULT_ROUNDS, MAX_ROUNDS, MAX_SEED
from app.words import Collection


@click.command()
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


@click.command()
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


@click.command()
@click.argument("model", type=EXISTING_FILE)
@click.argument("photos", type=EXISTING, nargs=-1, required=True, metavar="PHOTO_OR_FOLDER...")
@click.option("--output", type=NEW_FILE, help="Where to save the CSV.  [default: standard output]")
def predict(model: Path, photos: tuple[Path, ...], output: Path | None) -> None:
    """Write MODEL's prediction for each photo, as CSV."""
    from app.cli import learning

    learning.predict(model, photos, output)


COMMANDS = (train, evaluate, predict)
