"""`teacup check`."""

import json
from collections.abc import Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import click
import numpy as np
from markupsafe import Markup, escape

from teacup.cli import terminal
from teacup.cli.photos.sources import opened
from teacup.errors import BadFile
from teacup.formats.sources.source import collection_for
from teacup.learn.checks import Finding, Measures, Photos, check_photos
from teacup.text import tidy
from teacup.wording.language import ngettext
from teacup.wording.templates import environment


def check(paths: Sequence[Path], *, as_json: bool) -> None:
    measures = Measures()
    with opened(paths) as source:
        batches = terminal.read(source, source.entries, lambda c: (c.digest, measures.row(c.image)))
        read = list(chain.from_iterable(batches))
    if not read:
        raise BadFile(source.name, "no-readable-photos")
    entries = [entry for entry, _ in read]
    places = {name: place for place, name in enumerate(source.classes)}
    photos = Photos(
        measures.stack(row for _, (_, row) in read),
        [collection_for(one.collection, labelled=bool(one.label)) for one in entries],
        np.array([places.get(one.label or "", -1) for one in entries]),
        [one.group for one in entries],
        [digest for _, (digest, _) in read],
        len(places),
    )
    files = [one.path for one in entries]
    found = [_described(one, files, source.classes) for one in check_photos(photos)]
    if as_json:
        click.echo(json.dumps(found))
        return
    for one in found:
        lines = [", ".join(together) for together in one["sets"]] or one["photos"]
        click.echo(f"{one['title']} ({one['check']})\n{one['message']}")
        click.echo("".join(f"  {tidy(line)}\n" for line in lines))
    checked = ngettext("%(count)s photo", "%(count)s photos", len(read))
    findings = ngettext("%(count)s finding", "%(count)s findings", len(found))
    click.echo(f"Checked {checked}: {findings}.")


def _described(finding: Finding, paths: list[str], classes: list[str]) -> dict[str, Any]:
    said: dict[str, str] = {}

    def hear(title: str, saw: str, why: str, remedy: str) -> str:
        said.update(title=title, message=Markup(f"{escape(saw)} {escape(why)}").striptags())
        return ""

    _words().says(finding.abridged(), classes, caller=hear)
    return {
        "check": finding.check,
        **said,
        "photos": [paths[one] for one in finding.photos],
        "sets": [[paths[one] for one in together] for together in finding.sets],
        "classes": [classes[one] for one in finding.classes],
        "collection": finding.collection,
    }


@cache
def _words() -> Any:
    """The same sentences as in the lab's pages."""
    return environment().get_template("macros/finding_words.html").module
