"""What depends on whether a person is watching."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from jaxlint.output.text import printable

MANY_FILES = 50


def warn(message: str, details: Iterable[str] = ()) -> None:
    lines = [f"jaxlint: warning: {message}", *(f"  {detail}" for detail in details)]
    print(*map(printable, lines), sep="\n", file=sys.stderr)


def use_colour(stream: TextIO | None = None) -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = (stream or sys.stdout).isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


@contextmanager
def progress_bar(
    total: int, title: str = "", least: int = MANY_FILES
) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of items just finished."""
    if total < least or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: worker processes are forked while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(title or f"Checking {total} files", total=total)
        yield lambda done: bar.update(task, advance=done, refresh=True)
