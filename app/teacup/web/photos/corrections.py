"""The corrections that a preview offers. Each is written whole, as the address's `read`."""

from dataclasses import dataclass

from teacup.formats.sources.reading import Corrections, Reading, Role
from teacup.wording.encodings import choices as encoding_choices


@dataclass(frozen=True)
class Choices:
    given: Corrections
    reading: Reading

    @staticmethod
    def written(corrections: Corrections) -> str:
        return corrections.model_dump_json(exclude_defaults=True)

    def but(self, **changed: object) -> str:
        """One change at a time, so that all the rest is still worked out, or still asked."""
        return self.written(Corrections.model_validate(dict(self.given) | changed))

    def level(self, depth: int, role: Role) -> str:
        """Only one level can be the class or the collection, so another that was gives it up."""
        is_single = role in (Role.CLASS, Role.COLLECTION)
        roles = [level.role for level in self.reading.levels]
        roles = [Role.NOTHING if is_single and one == role else one for one in roles]
        roles[depth] = role
        return self.but(levels=roles)

    def table(self, path: str, used: bool) -> str:
        return self.but(tables=self.given.tables | {path: used})

    @property
    def headings(self) -> list[str]:
        tables = [one for one in self.reading.tables if self.given.tables.get(one.path, True)]
        return list(dict.fromkeys(name for table in tables for name in table.headings if name))

    @property
    def encoding(self) -> str:
        return self.reading.encoding or self.given.encoding

    @property
    def encodings(self) -> list[tuple[str, str]]:
        return encoding_choices(self.encoding)
