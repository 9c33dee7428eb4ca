"""What depends on whether a person is watching."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

MANY_FILES = 50


def use_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    is_terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal or bool(os.environ.get("FORCE_COLOR"))


@contextmanager
def progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the number of files just finished."""
    if total < MANY_FILES or not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: worker processes are forked while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(f"Checking {total} files", total=total)
        yield lambda done: bar.update(task, advance=done, refresh=True)
