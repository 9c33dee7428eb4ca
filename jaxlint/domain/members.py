"""The members of plain enums, which are constants that equal nothing but themselves."""

from dataclasses import dataclass, field

from jaxlint.domain.objects import Class
from jaxlint.domain.values import Const, Value


@dataclass(frozen=True, repr=False)
class Member:
    """The content of a `Const`. A class may be evaluated twice, so its place tells it apart."""

    owner: str
    row: int
    name: str
    cls: Class = field(compare=False)
    value: Const | None = field(compare=False)

    def __repr__(self) -> str:
        return f"{self.owner}.{self.name}"


def member_of(value: Value) -> Member | None:
    return value.value if type(value) is Const and type(value.value) is Member else None


def has_members(cls: Class) -> bool:
    return cls.is_interface and any(map(member_of, cls.members.values()))
