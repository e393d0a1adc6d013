"""The `teacup` command. Each command imports what it needs when it runs, so `--help` is quick."""

import atexit
import gc
import io
import os
import sys

import click

from teacup.cli.hosting import commands as hosting
from teacup.cli.photos import commands as photos
from teacup.errors import as_refusal

# Where a page would show a link.
_ADVICE = {"view-needs-download": " Get it with “teacup download-models”."}


@click.group(
    commands=[*hosting.COMMANDS, *photos.COMMANDS],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="teacup-lab")
def teacup() -> None:
    """Train an image classifier, and find out honestly how good it is."""


def main() -> None:
    # Teacup spreads work over cores itself, and its matrices are too small to gain from more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # on Windows, a pipe cannot spell every name
        sys.stdout.reconfigure(errors="backslashreplace")
    # Looking for garbage among the libraries' objects took a tenth of a short command's time.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    try:
        teacup(prog_name="teacup")
    except Exception as error:
        if refusal := as_refusal(error):
            from teacup.wording.problems import said

            sys.exit(f"Error: {said(refusal.problem)}{_ADVICE.get(refusal.problem.code, '')}")
        if isinstance(error, OSError) and error.filename:
            sys.exit(f"Error: {error.filename}: {error.strerror}.")
        raise
