"""The files in the cache folder. Each holds JSON about one path, under a checksum."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from jaxlint.project.store import digest
from jaxlint.settings import Settings, is_project
from jaxlint.source import UnreadableError, read_bytes, write_atomically

FOLDER = ".jaxlint_cache"
# What taking apart a record raises if it is absent or has another shape.
MALFORMED = (ValueError, LookupError, TypeError, AttributeError)
NO_PART_IN_RESULTS = ("__pycache__", "frontends", "output", "rule_pages", "runtime")


def read_record(subject: Path, settings: Settings) -> Any:
    """What this build wrote under these settings, or None."""
    with suppress(UnreadableError, ValueError):
        checksum, _, body = read_bytes(_file(subject, settings)).partition(b"\n")
        if checksum == _checksum(subject, settings, body):
            return json.loads(body)
    return None


def write_record(subject: Path, settings: Settings, value: object) -> None:
    body = json.dumps(value, default=os.fspath, separators=(",", ":")).encode()
    file = _file(subject, settings)
    with suppress(OSError):  # A read-only project is checked all the same.
        if not (file.parent / ".gitignore").exists():
            file.parent.mkdir(exist_ok=True)
            write_atomically(file.parent / ".gitignore", b"*\n")
        write_atomically(file, _checksum(subject, settings, body) + b"\n" + body)


def _file(subject: Path, settings: Settings) -> Path:
    return Path(_home(settings), digest(os.fsencode(subject)))


def _home(settings: Settings) -> str:
    # A mere folder of sources does not want a cache in it.
    return os.path.join(settings.root if is_project(settings.root) else os.getcwd(), FOLDER)


@cache
def _describe(settings: Settings) -> str:
    ignores = [(pattern, sorted(codes)) for pattern, codes in settings.per_file_ignores]
    rest = replace(settings, rules=frozenset(), per_file_ignores=())
    return ascii((sorted(settings.rules), ignores, rest))


def _checksum(subject: Path, settings: Settings, body: bytes) -> bytes:
    """Differs for a damaged body, and for one that was written under other conditions."""
    # Imports resolve from the working folder when no project root is found.
    environment = os.getcwd(), sys.prefix, os.environ.get("PYTHONPATH")
    return digest(
        ascii((_build(), subject, _describe(settings), environment)).encode() + body
    ).encode()


@cache
def _build() -> str:
    """Tells installs apart, even two of one version, as installs from git are."""
    files = sorted(_program_files(os.path.dirname(os.path.dirname(__file__))))
    return digest(b"".join([sys.version.encode(), *map(read_bytes, files)]))


def _program_files(folder: str) -> Iterator[str]:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith((".py", ".tsv")):
                yield entry.path
            elif entry.name not in NO_PART_IN_RESULTS and entry.is_dir():
                yield from _program_files(entry.path)
