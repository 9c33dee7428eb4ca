"""The names that JAX has deprecated or removed.

`retired.tsv` has a row for each. The versions come from comparing the public modules of every
release since 0.2.0, and from the changelog for keywords. A name is dotted, and covers what lies
below it. `f(keyword=)` is one keyword of a function, and `import m` is a module whose name lives on
as an attribute. A `safe` rename names the same thing; an `unsafe` one may behave otherwise.
"""

from functools import cache
from pathlib import Path

from jaxlint.domain.api_events import Retirement, Version

TABLE = Path(__file__).with_name("retired.tsv")


def _version(text: str) -> Version | None:
    return tuple(map(int, text.split("."))) if text else None


@cache
def _rows() -> dict[str, str]:
    rows = TABLE.read_text(encoding="utf-8").splitlines()[1:]
    return {row.partition("\t")[0]: row for row in rows}


def names() -> list[str]:
    return list(_rows())


def find(name: str) -> Retirement | None:
    if name not in _rows():
        return None
    cells = (*_rows()[name].split("\t"), "", "", "", "", "")
    _, deprecated, removed, replacement, rename, since, advice = cells[:7]
    return Retirement(
        name, _version(deprecated), _version(removed), replacement, rename, _version(since), advice
    )


@cache
def along(dotted: str) -> tuple[Retirement, ...]:
    """The rows for a name and for the modules above it, the most specific first."""
    parts = dotted.split(".")
    return tuple(filter(None, (find(".".join(parts[:n])) for n in range(len(parts), 1, -1))))


def as_of(row: Retirement, version: Version) -> Retirement:
    """If the replacement has been removed in its turn, what is said of that one holds."""
    later = next((other for other in along(row.replacement) if other.is_removed(version)), None)
    return row._replace(replacement="", rename="", advice=later.advice) if later else row


@cache
def owners() -> set[str]:
    """The modules and classes that have a row somewhere below them."""
    dotted = (name.partition("(")[0].split(".") for name in _rows())
    return {".".join(parts[:n]) for parts in dotted for n in range(1, len(parts))}


@cache
def keywords() -> dict[str, list[str]]:
    """The retired keywords of each function that has some."""
    found: dict[str, list[str]] = {}
    for name in _rows():
        if name.endswith("=)"):
            function, _, keyword = name.removesuffix("=)").partition("(")
            found.setdefault(function, []).append(keyword)
    return found
