"""The log of runs, as a table."""

from teacup.formats.tables.csv_files import csv_file
from teacup.lab.access.actor import Actor
from teacup.lab.exports.downloads import Download
from teacup.lab.insight.experiments import (
    Line,
    log,
)

COLUMNS = """run trained hypothesis photos_version training_photos view rounds changed photos_added
photos_removed photos_relabelled right total baseline_right accuracy accuracy_low accuracy_high
on_todays_photos note""".split()  # noqa: SIM905


def log_csv(actor: Actor, project_id: str) -> Download:
    shown = log(actor, project_id)

    def row(line: Line) -> list[object]:
        run, difference, evaluation = line.run, line.difference, line.evaluation
        cells: list[object] = [run.name, run.created.isoformat(timespec="seconds"), run.hypothesis]
        cells += [line.version, run.total, run.view, run.rounds]
        cells += [" ".join(difference.things), *difference[2:]] if difference else [""] * 4
        if evaluation and line.interval:
            shares = evaluation.right / evaluation.total, *line.interval
            cells += [evaluation.right, evaluation.total, evaluation.baseline_right]
            cells += [round(share, 4) for share in shares]
            cells += ["no" if shown.board.is_stale(evaluation) else "yes"]
        else:
            cells += [""] * 7
        return [*cells, run.note]

    return Download("experiments.csv", csv_file(COLUMNS, map(row, shown.lines)))
