"""`jaxlint check`."""

import sys
from argparse import Namespace
from functools import cache
from pathlib import Path

from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver import batch
from jaxlint.driver.results import most_specific
from jaxlint.frontends.terminal import progress_bar, use_colour
from jaxlint.output import concise, full, json, statistics
from jaxlint.project.files import find_files
from jaxlint.settings import Options, Selection, SettingsFinder, absolute
from jaxlint.source import Source, UnreadableError, decode, read_bytes


def settings_finder(arguments: Namespace) -> SettingsFinder:
    selection = Selection(
        None if arguments.select is None else tuple(arguments.select),
        tuple(arguments.extend_select or ()),
        tuple(arguments.ignore or ()),
    )
    return SettingsFinder(Options(selection, arguments.config, arguments.isolated))


def run(arguments: Namespace) -> int:
    finder = settings_finder(arguments)
    batch.collect_garbage_rarely()
    buffers: dict[Path, bytes] = {}
    if "-" in arguments.paths or arguments.stdin_filename:
        if arguments.paths not in ([], ["-"]):
            raise UsageError("standard input cannot be checked together with other paths")
        path = absolute(arguments.stdin_filename or "-")
        buffers[path] = sys.stdin.buffer.read()
        diagnostics = _check_buffer(path, buffers[path], finder, arguments)
    else:
        diagnostics = _check_paths(finder, arguments)
    sys.stdout.write(render(diagnostics, buffers, arguments))
    return int(bool(diagnostics))


def _check_buffer(
    path: Path, content: bytes, finder: SettingsFinder, arguments: Namespace
) -> list[Diagnostic]:
    from jaxlint.driver.checker import Checker

    settings = finder.for_folder(path.parent)
    if arguments.force_exclude and settings.excludes(path):
        return []
    return most_specific(Checker({path: content}).check(path, settings).findings)


def _check_paths(finder: SettingsFinder, arguments: Namespace) -> list[Diagnostic]:
    files = find_files(arguments.paths or ["."], finder, force_exclude=arguments.force_exclude)
    if not files:
        print("jaxlint: warning: no Python files found", file=sys.stderr)
    jobs = arguments.jobs or batch.available_cores()
    with progress_bar(len(files)) as progress:
        return batch.check_files(
            files, finder, jobs=jobs, use_cache=not arguments.no_cache, progress=progress
        )


def render(
    diagnostics: list[Diagnostic],
    buffers: dict[Path, bytes],
    arguments: Namespace,
    colour: bool | None = None,
) -> str:
    colour = use_colour() if colour is None else colour
    if arguments.statistics:
        return statistics.render(diagnostics, as_json=arguments.output_format == "json")
    if arguments.output_format == "json":
        return json.render(diagnostics)
    if arguments.output_format == "concise":
        return concise.render(diagnostics, colour=colour)

    @cache
    def source(path: Path) -> Source | None:
        try:
            return Source(path, decode(buffers[path] if path in buffers else read_bytes(path)))
        except UnreadableError:
            return None

    def read_line(path: Path, row: int) -> str | None:
        found = source(path)
        return found.line(row) if found else None

    return full.render(diagnostics, read_line, colour=colour)
