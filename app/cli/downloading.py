"""`teacup download-models`."""

from collections.abc import Sequence
from pathlib import Path

import click
from tqdm import tqdm

from app.formats import weights
from app.learn.views import PRETRAINED, Pretrained


def download(names: Sequence[str], folder: Path) -> None:
    for view in (PRETRAINED[name] for name in names):
        if not weights.is_ready(view, folder):
            size = f"{view.weights.size / 1e6:.0f} MB"
            click.echo(
                f"Getting “{view.name}”: {size} from huggingface.co/{view.weights.repository}"
            )
        _with_progress(view, folder)
        click.echo(f"“{view.name}” is ready, in {folder}.")


def _with_progress(view: Pretrained, folder: Path) -> None:
    with tqdm(total=view.weights.size, unit="B", unit_scale=True, disable=None, leave=False) as bar:
        weights.download(view, folder, lambda done, _: bar.update(done - bar.n))
