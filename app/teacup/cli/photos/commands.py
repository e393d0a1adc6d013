"""The commands that work on photos and models, with no lab."""

from pathlib import Path

import click

from teacup.cli.options import EXISTING, EXISTING_FILE, NEW_FILE, data_option, models_option
from teacup.cli.photos import corrections
from teacup.limits import DEFAULT_ROUNDS, MAX_ROUNDS, MAX_SEED
from teacup.settings import Settings
from teacup.terms import VIEW_NAMES, Collection

sources_argument = click.argument(
    "sources", type=EXISTING, nargs=-1, required=True, metavar="SOURCE..."
)


@click.command()
@sources_argument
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
@click.option(
    "--view",
    type=click.Choice(VIEW_NAMES),
    default="pixels",
    show_default=True,
    help="What the model sees.",
)
@corrections.options
@data_option
@models_option
def train(
    sources: tuple[Path, ...],
    model: Path,
    rounds: int,
    seed: int,
    view: str,
    data: Path,
    models: Path | None,
) -> None:
    """Train a model on the Training photos in SOURCE, a folder or some archives."""
    from teacup.cli.photos import train

    train.train(sources, model, rounds, seed, view, Settings(data, models_folder=models).models)


@click.command()
@click.argument("model", type=EXISTING_FILE)
@sources_argument
@click.option(
    "--collection",
    type=click.Choice([one.value for one in Collection if one is not Collection.UNLABELLED]),
    default=Collection.DEVELOPMENT.value,
    show_default=True,
    help="Which photos to score, where SOURCE has collections.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the scores as JSON.")
@corrections.options
@data_option
@models_option
def evaluate(
    model: Path,
    sources: tuple[Path, ...],
    collection: str,
    as_json: bool,
    data: Path,
    models: Path | None,
) -> None:
    """Score MODEL on the labelled photos in SOURCE, beside its baseline."""
    from teacup.cli.photos import scores

    folder = Settings(data, models_folder=models).models
    scores.evaluate(model, sources, Collection(collection), folder, as_json=as_json)


@click.command()
@click.argument("model", type=EXISTING_FILE)
@click.argument("photos", type=EXISTING, nargs=-1, required=True, metavar="PHOTO_OR_FOLDER...")
@click.option("--output", type=NEW_FILE, help="Where to save the CSV.  [default: standard output]")
@corrections.options
@data_option
@models_option
def predict(
    model: Path, photos: tuple[Path, ...], output: Path | None, data: Path, models: Path | None
) -> None:
    """Write MODEL's prediction for each photo, as CSV."""
    from teacup.cli.photos import scores

    scores.predict(model, photos, output, Settings(data, models_folder=models).models)


@click.command()
@click.argument("views", type=click.Choice(VIEW_NAMES[1:]), nargs=-1)
@data_option
@models_option
def download_models(views: tuple[str, ...], data: Path, models: Path | None) -> None:
    """Get the networks of these pretrained views, or of all, from huggingface.co."""
    from teacup.cli.photos import download_models

    download_models.download(views or VIEW_NAMES[1:], Settings(data, models_folder=models).models)


@click.command()
@sources_argument
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
@corrections.options
def check(sources: tuple[Path, ...], as_json: bool) -> None:
    """Look in SOURCE for copies, shortcuts and other things that make a score unfair."""
    from teacup.cli.photos import check

    check.check(sources, as_json=as_json)


COMMANDS = (train, evaluate, predict, check, download_models)
