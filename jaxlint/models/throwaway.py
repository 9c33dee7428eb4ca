"""A library function that compiles something new for one use, on each of its calls.

Its callers are not in sight. But a package's function is there to be called more than once, unless
its name says that it sets something up or does a whole job.
"""

import ast

from jaxlint.domain.context import Frame, Place
from jaxlint.domain.events import Event
from jaxlint.domain.hazards import Recompiled
from jaxlint.domain.machine import Machine, Run
from jaxlint.domain.objects import Call, Instance, Transformed
from jaxlint.models import asking, repetition, seeds
from jaxlint.models.boundary import signature
from jaxlint.patterns import regex
from jaxlint.syntax import scopes

ONCE = regex(
    r"(^|_)(init\w*|set_?up|main|run|train|fit|solve|optimi[sz]e|warm_?up|compile|make|create|build"
    r"|load|restore|save|export|reset|test|check|bench\w*|profile|measure|plot|demo|example"
    r"|minimi[sz]e|simulate|precompute|pretrained)(_(?!step)|$)"
)
# A test that may stand before the filling of a cache.
LOOKS_UP = regex(r"\bis (not )?None\b|\bin\b|hasattr|cache|compiled|initiali")


def repeated_entry(m: Machine, callee: Transformed, call: Call) -> Place | None:
    """The definition of the entry point, if nothing says that it runs once or under a `jit`."""
    frames = repetition.frames_of(m, call.node)
    function = frames[-1].function if frames and m.run.is_library else None
    if function is None or not (call.values or call.is_open):
        return None
    if (wrapped := signature(callee)) and seeds.BUILDS.search(wrapped.function.name):
        return None
    if not repetition.is_undecorated(frames) or not all(map(_may_be_called_often, frames)):
        return None
    # `jit(vmap(f))` is mostly written out of habit, in code that runs under a `jit` anyway, and
    # `pmap` mostly runs a whole job.
    is_habit = type(callee.function) is Transformed and "grad" not in callee.function.name
    if is_habit or not callee.name.endswith("jit"):
        return None
    if _is_called_in_a_loop(m, call):
        return None  # The compilation is paid for by many calls.
    if any(_looks_up(guard.place, call) for guard in (*m.guards, *callee.guards)):
        return None
    return Place(frames[-1], function.node)


def _may_be_called_often(frame: Frame) -> bool:
    """A layer's methods run under their caller's `jit`, and a closure's callers are not known."""
    receiver = frame.arguments[0] if frame.arguments else None
    is_layer = type(receiver) is Instance and receiver.cls.is_layer
    is_closure = frame.function is not None and frame.function.closure.parent is not None
    return not is_layer and not is_closure and not ONCE.search(frame.name)


def _is_called_in_a_loop(m: Machine, call: Call) -> bool:
    name, function = getattr(getattr(call.node, "func", None), "id", None), m.frame.function
    if name is None or function is None:
        return False
    loops = [node for node in scopes.walk(function.node) if isinstance(node, (ast.For, ast.While))]
    return any(scopes.reads(loop, name) for loop in loops)


def _looks_up(test: Place, call: Call) -> bool:
    if repetition.is_routine(test, call.node):
        return False
    return isinstance(test.node, ast.Try) or bool(LOOKS_UP.search(asking.wording(test)))


def sifted(run: Run) -> list[Event]:
    """The file's events, with one for each such function, unless it was seen to run under `jit`."""
    kept, settled = [], set(run.staged)
    for event in run.events:
        if type(event) is Recompiled and event.repeated_by == "entry":
            if event.repeated_at.node in run.staged:
                continue
        elif type(event) is Recompiled and event.repeated_by == "library":
            if event.repeated_at.node in settled:
                continue
            settled.add(event.repeated_at.node)
        kept.append(event)
    return kept
