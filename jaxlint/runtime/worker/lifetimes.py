"""Whether a variable or an object will outlive the trace that is active now."""

import gc
from collections import deque
from collections.abc import Callable
from types import FrameType, FunctionType, ModuleType
from typing import Any

import jax

from jaxlint.runtime.worker import frames

MAX_OBJECTS = 200_000
TRANSFORMING = ("jax._src.linear_util", "jax._src.interpreters", "jax._src.api")


def _user_frames() -> tuple[list[FrameType], list[FrameType]]:
    """Those inside the innermost transform, and those outside it."""
    inside: list[FrameType] = []
    outside: list[FrameType] = []
    current = inside
    for frame in frames.outwards():
        if frames.is_users(frame.f_code.co_filename):
            current.append(frame)
        elif inside and frame.f_globals.get("__name__", "").startswith(TRANSFORMING):
            current = outside
    return inside, outside


def variable_outlives(read: Callable[[], Any]) -> bool:
    """`read` is a lambda whose body is the variable's name."""
    own = {name for frame in _user_frames()[0] for name in frame.f_code.co_cellvars}
    return own.isdisjoint(read.__code__.co_freevars)


def object_outlives(target: Any) -> bool:
    """Whether code outside the transform can reach it."""
    inside, outside = _user_frames()
    roots = [frame.f_globals for frame in inside + outside]
    pending: deque[Any] = deque([*roots, *(dict(frame.f_locals) for frame in outside)])
    seen: dict[int, Any] = {}
    while pending and len(seen) < MAX_OBJECTS:
        item = pending.popleft()
        if item is target:
            return True
        if id(item) not in seen:
            seen[id(item)] = item
            pending.extend(_held_by(item))
    return False


def _held_by(item: Any) -> list[Any]:
    """Libraries' modules and tracers lead to everything, the trace's own objects included."""
    kind = type(item)
    if issubclass(kind, ModuleType):
        return [vars(item)] if frames.is_users(vars(item).get("__file__") or "<none>") else []
    if kind is FunctionType:
        own = [item.__globals__] if frames.is_users(item.__code__.co_filename) else []
        return [item.__closure__, item.__defaults__, vars(item), *own]
    is_ours = str(kind.__module__).startswith("jaxlint.")
    if is_ours or issubclass(kind, jax.core.Tracer | FrameType):
        return []
    return gc.get_referents(item)
