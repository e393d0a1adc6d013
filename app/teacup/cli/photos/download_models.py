"""`teacup download-models`."""

from collections.abc import Sequence
from pathlib import Path

import click

from teacup.cli import terminal
from teacup.formats.networks import runtime, weights
from teacup.learn.views import PRETRAINED, Pretrained


def download(names: Sequence[str], folder: Path) -> None:
    runtime.require()
    for view in (PRETRAINED[name] for name in names):
        if not weights.is_ready(view, folder):
            size = f"{view.weights.size / 1e6:.0f} MB"
            click.echo(
                f"Getting “{view.name}”: {size} from huggingface.co/{view.weights.repository}"
            )
        _with_progress(view, folder)
        click.echo(f"“{view.name}” is ready, in {folder}.")


def _with_progress(view: Pretrained, folder: Path) -> None:
    shown = 0

    def arrived(done: int, _: int) -> None:
        nonlocal shown
        advance(done - shown)
        shown = done

    with terminal.progress(view.name, view.weights.size) as advance:
        weights.download(view, folder, arrived)
