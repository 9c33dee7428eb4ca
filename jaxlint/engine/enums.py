"""Enums, whose members often choose between code for the host and code for a trace."""

from jaxlint.domain.join import same
from jaxlint.domain.members import Member, member_of
from jaxlint.domain.objects import Class
from jaxlint.domain.values import Const, Data, External, Value, term

PLAIN = "enum.Enum"
# With one of these, a member may be made otherwise, or be equal to something else.
HOOKS = ("__new__", "__init__", "__eq__", "__bool__", "_ignore_")


def make_members(cls: Class, bases: list[Value]) -> None:
    """A member of an `IntEnum` or the like stays the number or the text that it stands in for."""
    if [base.name if type(base) is External else "" for base in bases] != [PLAIN]:
        return
    if any(hook in cls.members for hook in HOOKS):
        return
    row = cls.node.lineno if cls.node else 0
    by_value: dict[object, Const] = {}  # A second name for a value is an alias.
    for name, value in list(cls.members.items()):
        if type(name) is str and not name.startswith("_") and type(value) in (Const, Data):
            member = Member(cls.name, row, name, cls, value if type(value) is Const else None)
            cls.members[name] = by_value.setdefault(term(value), Const(member))


def with_value(cls: Class, value: Value) -> Value | None:
    """What `cls(value)` gives, if that is known."""
    for constant in cls.members.values():
        member = member_of(constant)
        if member and (same(constant, value) or (member.value and same(member.value, value))):
            return constant
    return None


def named(cls: Class, name: str | None) -> Value:
    """`cls[name]`."""
    found = cls.members.get(name)
    return found if found and member_of(found) else Data()
