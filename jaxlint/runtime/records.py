"""The plain data that passes between the command and the process that runs user code."""

import ast
import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from jaxlint.diagnostic import Verdict


class Span(NamedTuple):
    """A piece of a file as Python counts it: rows from 1, columns in UTF-8 bytes from 0."""

    file: str
    start: tuple[int, int]
    end: tuple[int, int]

    def holds(self, other: "Span") -> bool:
        return self.file == other.file and self.start <= other.start and other.end <= self.end

    def meets(self, other: "Span") -> bool:
        return self.holds(other) or other.holds(self)

    def __str__(self) -> str:
        return f"{os.path.basename(self.file)}:{self.start[0]}"


def span_of(file: str, node: ast.expr | ast.stmt) -> Span:
    end = (node.end_lineno or node.lineno, node.end_col_offset or 0)
    return Span(file, (node.lineno, node.col_offset), end)


class Suspect(NamedTuple):
    """A static finding that awaits its verdict."""

    number: int
    code: str
    span: Span
    related: tuple[Span, ...] = ()
    route: tuple[Span, ...] = ()  # The calls that lead to it, innermost first.
    quoted: tuple[str, ...] = ()  # The names that its message quotes.


class Outcome(NamedTuple):
    verdict: Verdict
    evidence: str


class Reuse(NamedTuple):
    """A key that a run spent twice. Each use is its stack of user frames, outermost first."""

    first: tuple[Span, ...]
    second: tuple[Span, ...]
    evidence: str


class Observations(NamedTuple):
    outcomes: dict[int, Outcome]
    reuses: tuple[Reuse, ...] = ()


class Trial(NamedTuple):
    """One attempt of `verify` to reach one suspect. The others are probed on the way."""

    target: int
    suspects: tuple[Suspect, ...]
    entry: str
    roots: tuple[str, ...]
    calls: tuple[str, ...] = ()
    forced: bool = True  # What a test that raised counts as, so that tracing can go on.
    simulate: bool = False


def inconclusive(reason: str) -> Outcome:
    return Outcome("inconclusive", reason)


def merged(parts: Iterable[Mapping[int, Outcome]]) -> dict[int, Outcome]:
    """One run that shows the fault outweighs any number that do not."""
    strength = {"inconclusive": 0, "not-reproduced": 1, "confirmed": 2}
    best: dict[int, Outcome] = {}
    for part in parts:
        for number, outcome in part.items():
            if number not in best or strength[outcome.verdict] > strength[best[number].verdict]:
                best[number] = outcome
    return best


def _spans(items: Any) -> tuple[Span, ...]:
    return tuple(Span(file, tuple(start), tuple(end)) for file, start, end in items)


def load_suspects(items: Any) -> tuple[Suspect, ...]:
    return tuple(
        Suspect(number, code, _spans([span])[0], _spans(related), _spans(route), tuple(quoted))
        for number, code, span, related, route, quoted in items
    )


def load_trial(item: Any) -> Trial:
    target, suspects, entry, roots, calls, *rest = item
    return Trial(target, load_suspects(suspects), entry, tuple(roots), tuple(calls), *rest)


def load_observations(item: Any) -> Observations:
    outcomes, reuses = item
    return Observations(
        {int(number): Outcome(*outcome) for number, outcome in outcomes.items()},
        tuple(Reuse(_spans(first), _spans(second), text) for first, second, text in reuses),
    )
