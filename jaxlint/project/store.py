"""The one place through which source is read, and the record of what a result rests on."""

import ast
import hashlib
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from jaxlint.source import Source, UnreadableError, decode, read_bytes
from jaxlint.syntax.parse import parse

UNREADABLE = "unreadable"


class Parsed(NamedTuple):
    source: Source
    tree: ast.Module


@dataclass(eq=False)
class Basis:
    """The files that were read and the paths that were probed to get a result."""

    digests: dict[str, str] = field(default_factory=dict)
    probes: dict[str, bool] = field(default_factory=dict)
    parts: set["Basis"] = field(default_factory=set)  # Of the results that this one reused.

    def flattened(self) -> "Basis":
        whole, pending, seen = Basis(), [self], {self}
        while pending:
            part = pending.pop()
            whole.digests |= part.digests
            whole.probes |= part.probes
            pending += part.parts - seen
            seen |= part.parts
        return whole


def digest(data: bytes) -> str:
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def digest_of_file(path: str) -> str:
    try:
        return digest(read_bytes(Path(path)))
    except UnreadableError:
        return UNREADABLE


class SourceStore:
    """Parses each file once. `buffers` holds text that stands in for a file on disk."""

    def __init__(self, buffers: dict[Path, bytes | str] | None = None) -> None:
        self._buffers = buffers or {}
        self._loaded: dict[Path, tuple[str, Parsed | UnreadableError]] = {}
        self.size = 0

    def load(self, path: Path, basis: Basis) -> Parsed:
        if path not in self._loaded:
            self._loaded[path] = self._read(path)
        basis.digests[os.fspath(path)], result = self._loaded[path]
        if isinstance(result, UnreadableError):
            raise result
        return result

    def _read(self, path: Path) -> tuple[str, Parsed | UnreadableError]:
        fingerprint = UNREADABLE
        try:
            content = self._buffers[path] if path in self._buffers else read_bytes(path)
            if isinstance(content, bytes):
                fingerprint = digest(content)
            self.size += len(content)
            source = Source(path, decode(content) if isinstance(content, bytes) else content)
            return fingerprint, Parsed(source, parse(source))
        except UnreadableError as error:
            return fingerprint, error
