"""A project as a zip: photos in folders, and their history beside them. See docs/files.md."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import AwareDatetime, Field

from teacup.errors import BadFile
from teacup.formats import model_file
from teacup.formats.container import (
    PROJECT_MANIFEST,
    Container,
    Count,
    Digest,
    Member,
    Name,
    Record,
    Sentence,
    Several,
    array_bytes,
    find_manifest,
    zipped,
)
from teacup.formats.names import FOLDERS, safe_name
from teacup.formats.sources.folders import photos_among
from teacup.formats.sources.layouts.folder_names import collection_named
from teacup.formats.sources.source import Entry, Source
from teacup.intake.files import File, is_clutter
from teacup.intake.working_copy import is_png
from teacup.learn.arrays import Floats, Labels, Mask
from teacup.limits import MAX_CLASSES, MAX_NOTE
from teacup.terms import Collection, Met, Prompt, photo_id, photo_number
from teacup.text import name_key

FORMAT = 2
PHOTO_LIST = "history/photos.jsonl"
BIN = "history/bin"

Number = Annotated[int, Field(ge=1, lt=10**6)]
Threshold = Annotated[float, Field(ge=0, le=1)]
NoteText = Annotated[str, Field(max_length=MAX_NOTE, pattern=r"^[^\x00]*$")]
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]


class ClassRecord(Record):
    number: Number
    name: Name
    rule: Sentence
    removed: bool


class PhotoRecord(Record):
    number: Number
    file: Sentence
    group: Sentence
    collection: Collection
    class_number: Number | None
    deleted: bool
    erased: bool


class Listed(NamedTuple):
    """A `PhotoRecord` in a tenth of the memory."""

    file: str
    group: str
    collection: Collection
    class_number: int | None
    erased: bool


class RunRecord(Record):
    number: Number
    name: Name
    hypothesis: Sentence
    created: Moment
    opened: bool
    class_numbers: Several[Number]
    training_right: Count | None
    note: Sentence
    threshold: Threshold | None = None  # format 1 has it in the model alone
    model_dropped: bool = False  # never in format 1


class NamesRecord(Record):
    names: Several[Sentence]


class EvaluationRecord(Record):
    number: Number
    run_number: Number
    collection: Collection
    created: Moment
    look: Count
    exposed: Count
    threshold: Threshold
    guessed: Count | None
    counted: Count | None
    # Format 1 has none of these.
    reasons: dict[Met, Count] = {}  # noqa: RUF012
    baseline_class: Number | None = None
    to_guess: bool = False
    to_count: bool = False


class Header(Record):
    format: int = FORMAT
    name: Name
    saved: datetime
    classes: Annotated[Several[ClassRecord], Field(max_length=10 * MAX_CLASSES)]  # removed ones too
    folders: Annotated[dict[int, Sentence], Field(fail_fast=True)]  # by class number
    notes: Annotated[dict[Prompt, NoteText], Field(fail_fast=True)]
    runs: Several[RunRecord]
    evaluations: Several[EvaluationRecord]
    chosen_run: Number | None
    final_looks: Count
    last_photo: Annotated[int, Field(ge=0, lt=10**6)]
    exposed: Several[Digest]
    # Format 1 has neither of these.
    guess_first: bool = False
    count_first: bool = False


class RunData(NamedTuple):
    record: RunRecord
    model: bytes  # a model file
    photos: Labels  # a row for each Training photo: its number, and its class's number
    names: list[str]  # of those photos' objects, or none where they were not kept


class EvaluationData(NamedTuple):
    record: EvaluationRecord
    photos: Labels  # as for a run, with 0 where a photo had no class
    scores: Floats
    marks: Mask  # two for each photo: whether the run trained on it, and whether it is unfamiliar
    objects: Labels  # equal for photos of one object


def folder_names(classes: Sequence[ClassRecord]) -> dict[int, str]:
    """Names that every system can unzip, and that stay apart when letter case is ignored."""
    folders: dict[int, str] = {}
    for one in classes:
        folder = safe_name(one.name)
        while is_clutter(folder) or name_key(folder) in map(name_key, folders.values()):
            folder += f" {one.number}"
        folders[one.number] = folder
    return folders


def write(
    header: Header,
    photos: Iterable[PhotoRecord],
    pictures: Iterable[tuple[PhotoRecord, bytes]],
    runs: Iterable[RunData],
    evaluations: Iterable[EvaluationData],
    for_people: Iterable[Member],
) -> Iterator[bytes]:
    def members() -> Iterator[Member]:
        yield PROJECT_MANIFEST, header.model_dump_json(indent=2).encode()
        yield PHOTO_LIST, (f"{photo.model_dump_json()}\n".encode() for photo in photos)
        for run in runs:
            yield _run_path(run.record, f"model{model_file.SUFFIX}"), run.model
            yield _run_path(run.record, "photos.npy"), array_bytes(run.photos)
            names = NamesRecord(names=run.names).model_dump_json()
            yield _run_path(run.record, "names.json"), names.encode()
        for one in evaluations:
            yield _evaluation_path(one.record, "photos.npy"), array_bytes(one.photos)
            yield _evaluation_path(one.record, "scores.npy"), array_bytes(one.scores)
            yield _evaluation_path(one.record, "marks.npy"), array_bytes(one.marks)
            yield _evaluation_path(one.record, "objects.npy"), array_bytes(one.objects)
        yield from for_people
        for photo, data in pictures:
            folder = BIN if photo.deleted else FOLDERS[photo.collection]
            if photo.class_number and not photo.deleted:
                folder += f"/{header.folders[photo.class_number]}"
            yield f"{folder}/{photo_id(photo.number)}.{'png' if is_png(data) else 'jpg'}", data

    return zipped(members())


def _run_path(run: RunRecord, name: str) -> str:
    return f"history/runs/{run.number}/{name}"


def _evaluation_path(evaluation: EvaluationRecord, name: str) -> str:
    return f"history/evaluations/{evaluation.number}/{name}"


@dataclass(kw_only=True)
class ProjectSource(Source):
    container: Container
    header: Header
    photos: dict[int, Listed]
    binned: list[Entry] = field(default_factory=list)

    @property
    def added_files(self) -> list[File]:
        """Where a learner may have left a label table: at the top, or in an unlabelled result."""
        filled_in = f" - {FOLDERS[Collection.UNLABELLED]}/predictions.csv"
        return [
            file
            for path, file in self.container.files.items()
            if ("/" not in path and path != "notes.txt") or path.endswith(filled_in)
        ]

    def runs(self) -> Iterator[RunData]:
        for run in self.header.runs:
            path = _run_path(run, f"model{model_file.SUFFIX}")
            afresh = model_file.only_summary if run.model_dropped else model_file.checked
            try:
                model = afresh(self.container.read(path))
            except BadFile as error:
                raise BadFile(self.name, "run-model-unreadable", run=run.name) from error
            same_classes = len(model_file.summary(model).header.classes) == len(run.class_numbers)
            self.container.require(same_classes, "part-wrong-numbers", part=path)
            photos = self._photos_in(_run_path(run, "photos.npy"), labelled=True)
            names: list[str] = []
            if self.header.format > 1:
                path = _run_path(run, "names.json")
                names = self.container.parse(NamesRecord, path, self.container.read(path)).names
                fits = len(names) in (0, len(photos))
                self.container.require(fits, "part-field-invalid", part=path, field="names")
            yield RunData(run, model, photos, names)

    def evaluations(self) -> Iterator[EvaluationData]:
        columns = {run.number: len(run.class_numbers) for run in self.header.runs}
        for one in self.header.evaluations:
            labelled = one.collection is not Collection.UNLABELLED
            photos = self._photos_in(_evaluation_path(one, "photos.npy"), labelled=labelled)
            path = _evaluation_path(one, "scores.npy")
            scores = self.container.array(path, np.float32, len(photos), columns[one.run_number])
            are_scores = len(scores) and 0 <= scores.min() <= scores.max() <= 1
            self.container.require(are_scores, "part-wrong-numbers", part=path)
            marks = self.container.array(
                _evaluation_path(one, "marks.npy"), np.bool, len(photos), 2
            )
            objects = np.arange(len(photos), dtype=np.int32)
            if self.header.format > 1:
                path = _evaluation_path(one, "objects.npy")
                objects = self.container.array(path, np.int32, len(photos))
            yield EvaluationData(one, photos, scores, marks, objects)

    def _photos_in(self, path: str, *, labelled: bool) -> Labels:
        photos = self.container.array(path, np.int32, None, 2)
        classes = list(self.header.folders) if labelled else [0]
        self.container.require(
            len(photos) <= len(self.photos)
            and np.isin(photos[:, 0], list(self.photos)).all()
            and np.isin(photos[:, 1], classes).all(),
            "part-names-unknown",
            part=path,
        )
        return photos


def read(name: str, files: list[File]) -> ProjectSource | None:
    """The folders say where each photo belongs, so moving and adding photos by hand works."""
    manifest = find_manifest(files, PROJECT_MANIFEST)
    if manifest is None:
        return None
    container = Container(name, files, manifest)
    header = container.header(Header, FORMAT)
    records = (container.parse(PhotoRecord, PHOTO_LIST, one) for one in container.lines(PHOTO_LIST))
    photos = {
        one.number: Listed(one.file, one.group, one.collection, one.class_number, one.erased)
        for one in records
    }
    container.require(_adds_up(header, photos), "project-inconsistent")

    source = ProjectSource(container.name, container=container, header=header, photos=photos)
    source.keep_classes(one.name for one in header.classes if not one.removed)
    in_folder = {name_key(header.folders[one.number]): one.name for one in header.classes}
    unseen = {number for number, photo in photos.items() if not photo.erased}
    placed = (
        file
        for path, file in container.files.items()
        if path.startswith(BIN) or ("/" in path and collection_named(path.partition("/")[0]))
    )
    for file in photos_among(placed, source):
        top, *folders, _ = file.path.removeprefix(container.root).split("/")
        collection, number = collection_named(top), photo_number(file.stem)
        label = None
        if collection and collection is not Collection.UNLABELLED and folders:
            label = source.class_named(in_folder.get(name_key(folders[0]), folders[0]))
        if number in unseen:
            unseen.remove(number)
            group = photos[number].group
        else:  # added by hand, or a second file with that ID
            number, group = None, ""
        entry = Entry(file.path, file, collection, label, group, number)
        if collection:
            source.entries.append(entry)
        else:
            source.binned.append(entry)
    source.skipped += [BadFile(photo_id(number), "file-missing") for number in sorted(unseen)]
    return source


def _adds_up(header: Header, photos: dict[int, Listed]) -> bool:
    classes = {one.number for one in header.classes}
    runs = {run.number: run.class_numbers for run in header.runs}
    return (
        len({name_key(one.name) for one in header.classes}) == len(header.classes) == len(classes)
        and sum(not one.removed for one in header.classes) in range(2, MAX_CLASSES + 1)
        and classes == set(header.folders)
        and len(runs) == len(header.runs)
        and all(
            len(classes & {*run.class_numbers}) == len(run.class_numbers) for run in header.runs
        )
        and len({one.number for one in header.evaluations}) == len(header.evaluations)
        and all(one.run_number in runs for one in header.evaluations)
        and all(one.baseline_class in (None, *runs[one.run_number]) for one in header.evaluations)
        and all(one.look <= header.final_looks for one in header.evaluations)
        and all(
            bool(one.look) == (one.collection is Collection.FINAL_TEST)
            and one.collection is not Collection.TRAINING
            for one in header.evaluations
        )
        and header.chosen_run in {*runs, None}
        and {photo.class_number for photo in photos.values()} <= {*classes, None}
        and all(
            (photo.class_number is None) == (photo.collection is Collection.UNLABELLED)
            for photo in photos.values()
        )
        and max(photos, default=0) <= header.last_photo
    )
