"""Room for the interpreter, which recurses as deeply as the program nests."""

import sys
import threading
from collections.abc import Callable
from typing import TypeVar

from jaxlint.engine import budgets

T = TypeVar("T")
NAME = "jaxlint analysis"
# Both settings belong to the whole interpreter.
_STACK_SIZE, _RECURSION_LIMIT = threading.Lock(), threading.Lock()


def _with_spare_frames(action: Callable[[], T]) -> T:
    return action()


# CPython keeps frames in chunks of 16 kB, and maps and unmaps one each time that the recursion
# crosses its edge. A frame of 1 MB gets a chunk of 2 MB, whose rest serves the calls below it.
_with_spare_frames.__code__ = _with_spare_frames.__code__.replace(co_stacksize=1 << 17)


def on_deep_stack(action: Callable[[], T]) -> T:
    if threading.current_thread().name == NAME:
        return action()
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        # Restored here: an interrupted caller would lower the limit under this thread's feet.
        with _RECURSION_LIMIT:
            limit = sys.getrecursionlimit()
            sys.setrecursionlimit(budgets.PYTHON_RECURSION)
            try:
                results.append(_with_spare_frames(action))
            except BaseException as error:
                errors.append(error)
            finally:
                sys.setrecursionlimit(limit)

    thread = threading.Thread(target=run, name=NAME, daemon=True)
    with _STACK_SIZE:
        size = threading.stack_size(budgets.STACK_BYTES)
        try:
            thread.start()
        finally:
            threading.stack_size(size)
    thread.join()
    if errors:
        raise errors[0]
    return results[0]
