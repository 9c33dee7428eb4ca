"""Findings remembered between runs. The cache is disposable: a damaged entry is a miss."""

import json
import os
import sys
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

from jaxlint.diagnostic import Diagnostic, Position, Related
from jaxlint.driver.results import Finding
from jaxlint.project.store import Basis, digest, digest_of_file
from jaxlint.settings import ROOT_MARKERS, Settings
from jaxlint.source import write_atomically

FOLDER = ".jaxlint_cache"


@cache
def _build() -> str:
    """Tells installs apart, even two of one version, as installs from git are."""
    files = sorted(Path(__file__).parents[1].rglob("*.py"))
    return digest(b"".join([sys.version.encode(), *(file.read_bytes() for file in files)]))


class Cache:
    def __init__(self) -> None:
        self._digests: dict[str, str] = {}
        self._exists: dict[str, bool] = {}

    def load(self, path: Path, settings: Settings) -> list[Finding] | None:
        try:
            checksum, _, body = _entry(path, settings).read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != digest(body).encode():
            return None
        try:
            entry = json.loads(body)
            if entry["key"] != _key(path, settings) or not self._is_current(entry):
                return None
            return [_finding(item, path) for item in entry["findings"]]
        except (ValueError, KeyError, TypeError, AttributeError):
            return None

    def _is_current(self, entry: dict[str, Any]) -> bool:
        for name, expected in entry["digests"].items():
            if name not in self._digests:
                self._digests[name] = digest_of_file(name)
            if self._digests[name] != expected:
                return False
        for name, expected in entry["probes"].items():
            if name not in self._exists:
                self._exists[name] = os.path.exists(name)
            if self._exists[name] != expected:
                return False
        return True


def save(path: Path, settings: Settings, findings: list[Finding], basis: Basis) -> None:
    if any(finding.diagnostic.code in ("JAX001", "JAX002") for finding in findings):
        return  # The cause may pass, as a lack of permission or of memory does.
    whole = basis.flattened()
    entry = {
        "key": _key(path, settings),
        "digests": whole.digests,
        "probes": whole.probes,
        "findings": [
            [asdict(f.diagnostic), asdict(f.origin), f.is_presumed, f.origin_cell] for f in findings
        ],
    }
    body, file = json.dumps(entry, default=os.fspath).encode(), _entry(path, settings)
    with suppress(OSError):  # A read-only project is checked all the same.
        if not file.parent.is_dir():
            file.parent.mkdir(exist_ok=True)
            write_atomically(file.parent / ".gitignore", b"*\n")
        write_atomically(file, digest(body).encode() + b"\n" + body)


def _entry(path: Path, settings: Settings) -> Path:
    # Outside a project each folder is its own root, and none of them wants a cache in it.
    is_project = any(os.path.exists(os.path.join(settings.root, name)) for name in ROOT_MARKERS)
    return (settings.root if is_project else Path.cwd()) / FOLDER / digest(os.fsencode(path))


@cache
def _describe(settings: Settings) -> str:
    ignores = [(pattern, sorted(codes)) for pattern, codes in settings.per_file_ignores]
    rest = replace(settings, rules=frozenset(), per_file_ignores=())
    return ascii((sorted(settings.rules), ignores, rest))


def _key(path: Path, settings: Settings) -> str:
    # Imports resolve from the working folder when no project root is found.
    return digest(ascii((_build(), path, _describe(settings), os.getcwd())).encode())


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
