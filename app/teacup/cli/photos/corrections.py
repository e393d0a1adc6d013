"""The options that correct how a SOURCE is read."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

import click

from teacup.terms import Collection

Command = TypeVar("Command", bound=Callable[..., None])

ROLES = ("class", "collection", "object", "nothing")


def given() -> dict[str, Any]:
    """The fields of `Corrections` that this command's options fill."""
    fields = dict(click.get_current_context().meta.get(__name__, {}))
    fields |= {
        "label": fields.pop("all_class", ""),
        "collection": fields.pop("all_collection", None),
    }
    tables = dict.fromkeys(fields.pop("use_table", ()), True)
    return fields | {"tables": tables | dict.fromkeys(fields.pop("ignore_table", ()), False)}


def _keep(context: click.Context, option: click.Parameter, value: object) -> None:
    if value is not None:
        context.meta.setdefault(__name__, {})[option.name] = value


def _keep_levels(context: click.Context, option: click.Parameter, text: str | None) -> None:
    if text is not None:
        roles = [one.strip().lower() for one in text.split(",")]
        if not {*roles} <= {*ROLES}:
            raise click.BadParameter(f"put commas between any of {', '.join(ROLES)}")
        _keep(context, option, roles)


_option = partial(click.option, expose_value=False, callback=_keep)
_OPTIONS = (
    _option(
        "--levels",
        callback=_keep_levels,
        metavar="ROLE,...",
        help=f"What each level of folders means, from the top: {', '.join(ROLES)}.",
    ),
    _option(
        "--label-in-names/--no-label-in-names",
        default=None,
        help="Whether names such as cat.1.jpg hold the labels.",
    ),
    _option("--file-column", metavar="HEADING", help="The column that names the photos."),
    _option("--label-column", metavar="HEADING", help="The column that holds the labels."),
    _option("--ignore-table", multiple=True, metavar="PATH", help="A table to leave out."),
    _option("--use-table", multiple=True, metavar="PATH", help="A table to use after all."),
    _option("--all-class", metavar="NAME", help="One class for every photo."),
    _option(
        "--all-collection",
        type=click.Choice([one.value for one in Collection]),
        help="One collection for every photo.",
    ),
    _option("--encoding", metavar="NAME", help="Of text that is not Unicode, such as cp1250."),
)


def options(command: Command) -> Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
