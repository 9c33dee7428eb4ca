"""The one place through which source is read, and the record of what a result rests on."""

import ast
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from jaxlint.domain.record import slotted
from jaxlint.source import Source, UnreadableError, decode, read_bytes

if TYPE_CHECKING:
    from hashlib import blake2b

    from jaxlint.syntax.notebooks import Notebook
else:
    try:
        from _blake2 import blake2b  # The same function, without the time to load OpenSSL.
    except ImportError:
        from hashlib import blake2b

UNREADABLE = "unreadable"


class Parsed(NamedTuple):
    source: Source
    tree: ast.Module
    notebook: "Notebook | None" = None


@slotted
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
    return blake2b(data, digest_size=12).hexdigest()


def digest_of_file(path: str) -> str:
    try:
        return digest(read_bytes(path))
    except UnreadableError:
        return UNREADABLE


def parse_file(path: Path, content: bytes | str) -> Parsed:
    """For a notebook, the source is its program. Raises `UnreadableError`."""
    from jaxlint.syntax import parse  # A run that the cache answers parses nothing.

    text = decode(content) if isinstance(content, bytes) else content
    if path.suffix != ".py":
        from jaxlint.syntax import notebooks

        if notebooks.is_notebook(path, text):
            notebook = notebooks.read(text)
            return Parsed(Source(path, notebook.program), notebook.parse(), notebook)
    source = Source(path, text)
    return Parsed(source, parse.parse(source))


class Loaded(NamedTuple):
    digest: str
    size: int
    result: Parsed | UnreadableError


class SourceStore:
    """Parses each file once. `buffers` holds text that stands in for a file on disk."""

    def __init__(
        self,
        buffers: dict[Path, bytes | str] | None = None,
        parsing: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._parsing = parsing
        self._buffers = {} if buffers is None else buffers
        self._loaded: dict[Path, Loaded] = {}
        self.size = 0
        self.recent: list[Path] = []  # Grows with each file that is parsed.

    def load(self, path: Path, basis: Basis) -> Parsed:
        if (loaded := self._loaded.get(path)) is None:
            with self._parsing():
                loaded = self._loaded[path] = self._read(path)
            self.size += loaded.size
            self.recent.append(path)
        basis.digests[os.fspath(path)], _, result = loaded
        if isinstance(result, UnreadableError):
            raise result.with_traceback(None)
        return result

    def __iter__(self) -> Iterator[Path]:
        return iter(self._loaded)

    def parsed(self) -> list[Parsed]:
        return [item.result for item in self._loaded.values() if type(item.result) is Parsed]

    def drop(self, path: Path) -> ast.Module | None:
        """Forget the file, and give its tree."""
        loaded = self._loaded.pop(path, None)
        self.size -= loaded.size if loaded else 0
        return loaded.result.tree if loaded and type(loaded.result) is Parsed else None

    def drop_changed(self, paths: Iterable[Path] | None = None) -> set[Path]:
        """Forget, and name, those of `paths` (by default, of all) whose content is now another."""
        known = self._loaded.keys() if paths is None else self._loaded.keys() & paths
        changed = {path for path in known if self._digest(path) != self._loaded[path].digest}
        for path in changed:
            self.size -= self._loaded.pop(path).size
        return changed

    def _digest(self, path: Path) -> str:
        if path in self._buffers:
            return _digest_of_content(self._buffers[path])
        return digest_of_file(os.fspath(path))

    def _read(self, path: Path) -> Loaded:
        fingerprint = UNREADABLE
        try:
            content = self._buffers[path] if path in self._buffers else read_bytes(path)
            fingerprint = _digest_of_content(content)
            parsed = parse_file(path, content)
        except UnreadableError as error:
            return Loaded(fingerprint, 0, error)
        return Loaded(fingerprint, len(parsed.source.text), parsed)


def _digest_of_content(content: bytes | str) -> str:
    if isinstance(content, bytes):
        return digest(content)
    # Text is not decoded by its coding comment, so it may read otherwise than the same bytes.
    return "text " + digest(content.encode(errors="surrogatepass"))
