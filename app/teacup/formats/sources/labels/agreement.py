"""What all the rows that name one photo say together."""

import re
from collections import defaultdict
from collections.abc import Iterable

from teacup.errors import BadFile
from teacup.formats.sources.source import Label
from teacup.text import name_key

NO_PLACE = ("row-not-collection", "rows-place-differently")  # faults that leave no collection


def agreed(rows: Iterable[tuple[int, Label]]) -> dict[int, Label]:
    """One label for each photo. It has a `fault` where a row has one, or the rows disagree."""
    by_photo = defaultdict(list)
    for place, row in rows:
        by_photo[place].append(row)
    return {place: own[0] if len(own) == 1 else _together(own) for place, own in by_photo.items()}


def has_no_place(label: Label) -> bool:
    return label.fault is not None and label.fault.problem.code in NO_PLACE


def _together(rows: list[Label]) -> Label:
    rows = [one for one in rows if not one.only_if_unlabelled] or rows
    first = next((one for one in rows if one.name), rows[0])
    stated = {one.collection for one in rows if one.collection}
    by_name = {one.by_table_name for one in rows if one.by_table_name}
    faulty = [one for one in rows if has_no_place(one)] + [one for one in rows if one.fault]
    fault = faulty[0].fault if faulty else None
    if len(stated or by_name) > 1:
        tables = list(dict.fromkeys(one.table for one in rows))[:5]
        fault = BadFile(first.table, "rows-place-differently", photo=first.file, tables=tables)
    elif not fault:
        for one in rows:
            if one.name and name_key(one.name) != name_key(first.name or ""):
                labels = [first.name or "", one.name]
                fault = BadFile(one.table, "rows-disagree", photo=one.file, labels=labels)
    return first._replace(
        collection=min(stated, default=None),
        by_table_name=min(by_name, default=None),
        group=next((one.group for one in rows if one.group), ""),
        fault=fault,
    )


def with_whole_numbers(labels: dict[int, Label], classes: Iterable[str]) -> dict[int, Label]:
    """pandas saves the label 1 as 1.0 as soon as any label is missing."""
    names = defaultdict(set)
    for one in labels.values():
        names[one.table].update([one.name] if one.name and not one.only_if_unlabelled else [])
    known = set(classes)
    tables = {
        table
        for table, own in names.items()
        if own and own.isdisjoint(known) and all(re.fullmatch(r"-?\d+\.0+", one) for one in own)
    }
    return {
        place: one._replace(name=one.name.partition(".")[0])
        if one.name and one.table in tables
        else one
        for place, one in labels.items()
    }
