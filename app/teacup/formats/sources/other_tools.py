"""Other tools' files: those that Teacup reads, and those that it can only name."""

from teacup.formats.sources import idx, teachable_machine
from teacup.formats.sources.source import Source
from teacup.intake.files import File

READERS = (teachable_machine.read, idx.read)


def read(name: str, files: list[File]) -> Source | None:
    """None for files that are no other tool's."""
    return next(filter(None, (reader(name, files) for reader in READERS)), None)


def refuse(name: str, files: list[File]) -> None:
    """Say what these files are, if they are something other than photos to classify."""
