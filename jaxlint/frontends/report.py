"""The end of a command: the report, where it goes, and whether the gate passes."""

import os
import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from jaxlint.anchors import Reader
from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver.fixing import with_fixes
from jaxlint.foreign import is_failure
from jaxlint.frontends.terminal import use_colour
from jaxlint.output import concise, full, json, statistics
from jaxlint.settings import absolute
from jaxlint.source import Source, UnreadableError, decode, read_bytes, write_atomically

if TYPE_CHECKING:
    from jaxlint.syntax.notebooks import Notebook

Buffers = Mapping[Path, bytes | str]
FOR_PEOPLE = ("full", "concise")


def reader(buffers: Buffers | None = None) -> Reader:
    """Reads each file once. A buffer stands in for its file."""

    @cache
    def text(path: Path) -> str:
        content = buffers[path] if buffers and path in buffers else read_bytes(path)
        return content if isinstance(content, str) else decode(content)

    @cache
    def notebook(path: Path) -> "Notebook":
        from jaxlint.syntax import notebooks

        return notebooks.read(text(path))

    @cache
    def read(path: Path, cell: int | None) -> Source | None:
        try:
            return Source(path, notebook(path).source(cell) if cell else text(path))
        except UnreadableError:
            return None

    return read


def prepare(arguments: Namespace) -> None:
    """A report that cannot be given must not come to light after a long run."""
    if arguments.statistics and arguments.output_format not in (*FOR_PEOPLE, "json"):
        raise UsageError(f"`--statistics` has no `{arguments.output_format}` format")
    if file := arguments.output_file:
        baselines = filter(None, (arguments.baseline, arguments.write_baseline))
        if os.path.realpath(file) in map(os.path.realpath, baselines):
            raise UsageError(f"`--output-file` would overwrite the baseline {file}")
        # As when the option's value is left out, and it takes the first path.
        if file.suffix in (".py", ".ipynb"):
            raise UsageError(f"`--output-file` names a source file, {file}")
        require_writable(file)


def _is_stream(file: Path) -> bool:
    """A pipe or a device is written to. Replacing it would take it away from everyone."""
    is_descriptor = absolute(file).parent in (Path("/dev"), Path("/dev/fd"), Path("/proc/self/fd"))
    return os.path.exists(file) and (is_descriptor or not os.path.isfile(file))


def require_writable(file: Path) -> None:
    if os.path.isdir(file):
        raise UsageError(f"cannot write {file}: it is a folder")
    if not _is_stream(file):
        folder = next(filter(os.path.exists, Path(os.path.realpath(file)).parents))
        if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
            raise UsageError(f"cannot write {file}: {folder} is not a writable folder")


def write_file(file: Path, text: str) -> None:
    data = text.encode(errors="backslashreplace")
    try:
        if _is_stream(file):
            with file.open("ab") as stream:
                stream.write(data)
        else:
            target = Path(os.path.realpath(file))
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, data)
    except OSError as error:
        raise UsageError(f"cannot write {file}: {error.strerror}") from error


def deliver(
    diagnostics: Sequence[Diagnostic],
    buffers: Buffers,
    arguments: Namespace,
    notes: Sequence[str] = (),
    stream: TextIO | None = None,
) -> int:
    """Give the report, and return the exit code. The notes end a report that is for people."""
    stream = stream or sys.stdout
    colour = not arguments.output_file and use_colour(stream)
    text = _render(diagnostics, buffers, arguments, colour)
    if arguments.output_format in FOR_PEOPLE:
        text += "".join(f"{note}\n" for note in notes)
    if arguments.output_file:
        write_file(arguments.output_file, text)
    else:
        stream.write(text)
    return int(any(_fails(found, arguments.fail_on) for found in diagnostics))


def _fails(found: Diagnostic, gate: str) -> bool:
    return is_failure(found) or gate in ("any", "warning", found.severity, found.verdict)


def _render(
    diagnostics: Sequence[Diagnostic], buffers: Buffers, arguments: Namespace, colour: bool
) -> str:
    if arguments.statistics:
        return statistics.render(diagnostics, as_json=arguments.output_format == "json")
    # The formats for CI are loaded on demand, to keep the usual start short.
    match arguments.output_format:
        case "concise":
            return concise.render(diagnostics, colour=colour)
        case "json":
            return json.render(with_fixes(diagnostics, buffers))
        case "sarif":
            from jaxlint.output import sarif

            return sarif.render(with_fixes(diagnostics, buffers), reader(buffers))
        case "github":
            from jaxlint.output import github

            return github.render(diagnostics)
        case "gitlab":
            from jaxlint.output import gitlab

            return gitlab.render(diagnostics, reader(buffers))
        case "junit":
            from jaxlint.output import junit

            return junit.render(diagnostics)
    return full.render(diagnostics, reader(buffers), colour=colour)
