"""Frozen records that cost nothing to define.

`dataclass` compiles several methods for each class. For the sixty events, of which a run makes few,
that was a fifth of the time that a small file takes.
"""

from typing import NoReturn, Self, dataclass_transform


@dataclass_transform(frozen_default=True, eq_default=False)
class Record:
    """A subclass's annotations are its fields, after those of its base."""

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
