"""Garbage collection for a process that only checks files.

Left alone, the collector scans the syntax trees again and again, which costs more than parsing
them. But an analysis leaves cycles, so it cannot be turned off.
"""

import ast
import gc
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from jaxlint.project.store import Parsed

# High enough that a collection seldom falls inside a file's analysis, where little is garbage yet.
THRESHOLD = 700_001
WORTH_COLLECTING = 500
# About 400 MB. Old cycles lie scattered, so they are slow to free, and most runs end first.
MAX_BLOCKS = 5_000_000


def take_over() -> None:
    """Changes the whole process, so it is for the command and its workers, not for a host."""
    gc.set_threshold(THRESHOLD)
    # Once it has freed so large a block, glibc stops returning the parser's memory after each file.
    bytes(30 << 20)


def before_batch() -> None:
    """Free what an earlier batch kept, as each round of `--fix` is one."""
    if not _is_ours():
        return
    if gc.get_freeze_count():
        _collect_all()
    else:
        gc.freeze()  # All that there is so far is the program itself.


@contextmanager
def parsing() -> Iterator[None]:
    """A tree has no cycles, so the collector need never scan it."""
    after_file()  # Garbage is cheap to free while it is young, and would be frozen too.
    yield
    if _is_ours():
        gc.freeze()


def after_file() -> None:
    """Free what the analysis left. What survives is kept for long, and is not scanned again."""
    if _is_ours() and gc.get_count()[0] > WORTH_COLLECTING:
        gc.collect()
        gc.freeze()


def after_forgetting(files: Iterable[Parsed]) -> None:
    """Free the modules that were dropped, before new ones take further memory."""
    if _is_ours():
        for source, tree, _ in files:
            dismantle(tree)
            vars(source).clear()
        if sys.getallocatedblocks() > MAX_BLOCKS:  # Counting the frozen would visit each.
            _collect_all()


def _collect_all() -> None:
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def dismantle(tree: ast.Module) -> None:
    """Emptied by hand, a tree goes at once. Held by cycles, it would be scanned first."""
    for statement in tree.body:
        for member in statement.body if type(statement) is ast.ClassDef else ():
            member.__dict__.clear()
        statement.__dict__.clear()


def _is_ours() -> bool:
    return gc.get_threshold()[0] == THRESHOLD
