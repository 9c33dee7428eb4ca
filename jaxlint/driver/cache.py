"""Findings remembered between runs. The cache is disposable: a damaged entry is a miss.

Each folder of sources has one file here, since neighbours rest on much the same facts.
"""

import os
from contextlib import suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.driver.records import MALFORMED, read_record, write_record
from jaxlint.driver.results import Finding, Idle, Outcome, Use
from jaxlint.project.store import UNREADABLE, Basis, digest_of_file
from jaxlint.settings import Settings
from jaxlint.source import TOO_DEEP

Fact = tuple[str, str | bool]  # A path, and its digest or whether it exists.


class Entry(NamedTuple):
    facts: list[Fact]
    outcome: list[Any]  # As JSON.


Shelf = dict[str, Entry]  # One folder's entries, by the name of the file.


class Cache:
    """For one run: it looks at each path once."""

    def __init__(self) -> None:
        self._shelves: dict[tuple[Path, Settings], Shelf] = {}
        self._new: dict[tuple[Path, Settings], Shelf] = {}
        self._facts: dict[Fact, Fact] = {}  # One copy of each.
        self._holds = cache(_holds)

    def load(self, path: Path, settings: Settings) -> list[Finding] | None:
        outcome = self.recall(path, settings)
        return outcome.findings if outcome else None

    def recall(self, path: Path, settings: Settings) -> Outcome | None:
        """The outcome, without its basis, if nothing that it rests on has changed."""
        place = path.parent, settings
        if (shelf := self._shelves.get(place)) is None:
            shelf = self._shelves[place] = _read(*place)
        entry = shelf.get(path.name)
        with suppress(*MALFORMED):
            if entry and all(map(self._holds, entry.facts)):
                return _decoded(entry.outcome, path)
        return None

    def record(self, path: Path, settings: Settings, outcome: Outcome) -> None:
        """`outcome` has a flattened basis."""
        digests, probes = outcome.basis.digests, outcome.basis.probes
        if digests.get(os.fspath(path), UNREADABLE) == UNREADABLE or any(
            found.code == "JAX002" or TOO_DEEP in found.message for found, *_ in outcome.findings
        ):
            return  # The cause may pass, as a lack of permission or of memory does.
        facts: list[Fact] = [*digests.items(), *probes.items()]
        entry = Entry([self._facts.setdefault(fact, fact) for fact in facts], _encoded(outcome))
        self._new.setdefault((path.parent, settings), {})[path.name] = entry

    def save(self) -> None:
        for (folder, settings), new in self._new.items():
            with suppress(OSError):
                # Read again, since another run may have added to it.
                old, present = _read(folder, settings), set(os.listdir(folder))
                _write(folder, settings, {name: old[name] for name in old.keys() & present} | new)


def _holds(fact: Fact) -> bool:
    name, expected = fact
    return expected == (
        os.path.exists(name) if isinstance(expected, bool) else digest_of_file(name)
    )


def _read(folder: Path, settings: Settings) -> Shelf:
    with suppress(*MALFORMED):
        listed, entries = read_record(folder, settings)
        facts = list(map(tuple, listed))
        return {
            name: Entry([facts[number] for number in numbers], outcome)
            for name, (numbers, outcome) in entries.items()
        }
    return {}


def _write(folder: Path, settings: Settings, shelf: Shelf) -> None:
    numbers: dict[Fact, int] = {}
    entries = {
        name: ([numbers.setdefault(fact, len(numbers)) for fact in facts], outcome)
        for name, (facts, outcome) in shelf.items()
    }
    write_record(folder, settings, [list(numbers), entries])


def _encoded(outcome: Outcome) -> list[Any]:
    def encoded(found: Finding) -> list[Any]:
        return [
            asdict(found.diagnostic),
            asdict(found.origin),
            found.is_presumed,
            found.origin_cell,
        ]

    idle = [(encoded(finding), sorted(uses)) for finding, uses in outcome.idle]
    return [list(map(encoded, outcome.findings)), sorted(outcome.used), idle]


def _decoded(outcome: list[Any], checked: Path) -> Outcome:
    findings, used, idle = outcome
    return Outcome(
        [_finding(item, checked) for item in findings],
        Basis(),
        _uses(used),
        tuple(Idle(_finding(item, checked), _uses(uses)) for item, uses in idle),
    )


def _uses(items: list[Any]) -> frozenset[Use]:
    return frozenset(Use(Path(path), row, code) for path, row, code in items)


def _located(item: dict[str, Any]) -> dict[str, Any]:
    return item | {
        "filename": Path(item["filename"]),
        "location": Position(**item["location"]),
        "end_location": Position(**item["end_location"]),
    }


def _finding(item: list[Any], checked: Path) -> Finding:
    diagnostic, origin, is_presumed, cell = item
    fields = _located(diagnostic)
    fields["related"] = tuple(Related(**_located(part)) for part in fields["related"])
    fields["_remedy"] = tuple(fields["_remedy"])
    return Finding(Diagnostic(**fields), checked, Position(**origin), (), is_presumed, cell)
