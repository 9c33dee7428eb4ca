"""Uses of the parts of JAX that are deprecated or gone."""

from typing import Literal, NamedTuple

from jaxlint.domain.events import Event

Version = tuple[int, ...]
Use = Literal["attribute", "import", "keyword"]


class Retirement(NamedTuple):
    name: str
    deprecated: Version | None
    removed: Version | None
    replacement: str
    rename: str  # "safe" or "unsafe", if there is a replacement.
    replacement_since: Version | None  # Only if it came later than the retirement.
    advice: str

    def is_removed(self, version: Version) -> bool:
        return self.removed is not None and self.removed <= version

    def is_retired(self, version: Version) -> bool:
        return self.is_removed(version) or (self.deprecated or (99,)) <= version


class RetiredUse(Event):
    retirement: Retirement
    use: Use
    version: Version  # That of the JAX which the project runs on.
    reason: str  # Names that JAX, and says how it is known.
