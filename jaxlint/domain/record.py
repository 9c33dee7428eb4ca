"""Records that cost little to define.

`dataclass` takes most of a millisecond for each class. For the hundred of the domain, that would be
a third of the time that a small file takes.
"""

from dataclasses import Field, field
from typing import Any, NoReturn, Self, TypeVar, cast, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def slotted(cls: type[T]) -> type[T]:
    """As `dataclass(slots=True, eq=False)`, for a class that inherits no field."""
    members, names = dict(vars(cls)), tuple(cls.__annotations__)
    defaults: dict[str, Any] = {name: members.pop(name) for name in names if name in members}
    parameters, lines = [], []
    for name in names:
        value = name
        if isinstance(default := defaults.get(name), Field):
            defaults[f"make_{name}"], defaults[name] = default.default_factory, None
            value = f"make_{name}() if {name} is None else {name}"
        parameters.append(f"{name}={name}" if name in defaults else name)
        lines.append(f"self.{name} = {value}")
    exec(f"def __init__(self, {', '.join(parameters)}): {'; '.join(lines)}", defaults, members)
    members.pop("__dict__", None)
    members.pop("__weakref__", None)
    return cast("type[T]", type(cls.__name__, cls.__bases__, members | {"__slots__": names}))


@dataclass_transform(frozen_default=True, eq_default=False)
class Record:
    """Frozen, and seldom made. A subclass's annotations are its fields, after its base's."""

    __match_args__: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        type.__setattr__(cls, "__match_args__", (*cls.__match_args__, *cls.__annotations__))

    def __init__(self, *values: object, **named: object) -> None:
        fields = self.__match_args__
        vars(self).update(zip(fields, values, strict=False), **named)
        fits = len(vars(self)) == len(values) + len(named) and named.keys() <= set(fields)
        if not fits or not all(hasattr(self, field) for field in fields):
            raise TypeError(f"{type(self).__name__} takes {', '.join(fields)}")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"{type(self).__name__} is frozen")

    def replace(self, **changes: object) -> Self:
        return type(self)(**vars(self) | changes)
