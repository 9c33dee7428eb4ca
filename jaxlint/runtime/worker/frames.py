"""Which frames belong to the user, and where in its source each one stands."""

import os
import re
import sys
import sysconfig
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import islice
from types import CodeType, FrameType, TracebackType

from jaxlint.runtime.records import Span

PACKAGE = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__)))) + os.sep
STANDARD_LIBRARY = os.path.realpath(sysconfig.get_path("stdlib")) + os.sep
real_path = cache(os.path.realpath)


@cache
def is_users(filename: str) -> bool:
    path = real_path(filename)
    is_installed = bool({"site-packages", "dist-packages"} & set(path.split(os.sep)))
    is_launcher = os.path.dirname(path) == real_path(sysconfig.get_path("scripts"))
    is_library = is_installed or is_launcher or path.startswith((PACKAGE, STANDARD_LIBRARY))
    return not is_library and (not filename.startswith("<") or filename.startswith("<ipython"))


@lru_cache(maxsize=4096)
def _position(filename: str, code: CodeType, offset: int) -> Span:
    row, end_row, column, end_column = next(islice(code.co_positions(), max(offset, 0) // 2, None))
    return Span(real_path(filename), (row or 0, column or 0), (end_row or 0, end_column or 0))


def position(frame: FrameType, offset: int) -> Span:
    # Code objects of different files compare equal, so the name is part of the cache key.
    return _position(frame.f_code.co_filename, frame.f_code, offset)


def outwards() -> Iterator[FrameType]:
    frame: FrameType | None = sys._getframe(1)
    while frame is not None:
        yield frame
        frame = frame.f_back


def user_stack() -> tuple[Span, ...]:
    """Outermost first."""
    frames = [frame for frame in outwards() if is_users(frame.f_code.co_filename)]
    return tuple(position(frame, frame.f_lasti) for frame in reversed(frames))


def entries(traceback: TracebackType | None) -> Iterator[TracebackType]:
    while traceback is not None:
        yield traceback
        traceback = traceback.tb_next


def passed_through(error: BaseException) -> list[Span]:
    """The user code that the error passed through, outermost first."""
    own = [e for e in entries(error.__traceback__) if is_users(e.tb_frame.f_code.co_filename)]
    return [position(entry.tb_frame, entry.tb_lasti) for entry in own]


def raised_at(error: BaseException) -> Span | None:
    return next(reversed(passed_through(error)), None)


def summary(error: BaseException) -> str:
    """The type and the first sentence. The rest is advice, and addresses that change."""
    sentence = str(error).strip().split("\n")[0].split(". ")[0].rstrip(".: ")
    sentence = re.sub(r" at 0x[0-9a-fA-F]+", "", sentence)
    shown = sentence if len(sentence) <= 160 else sentence[:157] + "..."
    return f"{type(error).__name__}: {shown}" if shown else type(error).__name__


def described(error: BaseException) -> str:
    where = raised_at(error)
    return f"{summary(error)} (at {where})" if where else summary(error)
