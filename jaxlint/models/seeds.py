"""Keys made from a seed that does not change, where fresh numbers are wanted."""

import ast
import re
from typing import Literal

from jaxlint.domain.context import Frame, Place
from jaxlint.domain.events import ConstantSeed, KeyReused
from jaxlint.domain.keys import Seed, Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Instance
from jaxlint.source import Node
from jaxlint.syntax import scopes

KEY_NAME = re.compile(r"(\w*_)?(sub)?(rng|prng|key|prngkey|rngkey)(_\w+|\d)?", re.IGNORECASE)
# A fixed seed is the point of these: they build something or measure it repeatably.
REPEATABLE = re.compile(
    r"(^|_)(init\w*|setup|build|make|create|load|new|fixed|dummy|example|eval\w*|valid\w*|test"
    r"|bench\w*|check|probe|reference|main|demo|plot|shapes?|abstract|reset|get_\w*data\w*)(_|$)"
)
LAYER_FAMILIES = ("equinox", "linen", "nnx")


def is_meant_to_repeat(frame: Frame) -> bool:
    return bool(REPEATABLE.search(frame.name))


def is_literal(m: Machine, node: Node) -> bool:
    """Whether the expression is made of constants and module-level names alone."""
    scope = m.frame.scope
    for part in ast.walk(node):
        if isinstance(part, ast.Call | ast.Subscript):
            return False
        if isinstance(part, ast.Name) and not part.id.isupper():
            return False
        if isinstance(part, ast.Name) and scope.parent and part.id in scope.slots:
            return False
    return True


def drawn(m: Machine, draw: Spend) -> None:
    """A first draw from a seeded key: a fault if the seed is made where code runs many times."""
    seed = draw.key.notes.seed
    if seed is None or (function := seed.place.frame.function) is None:
        return
    if any(is_meant_to_repeat(p.frame) for p in _in_innermost_trace(m, seed)):
        return
    within: Literal["loop", "step", "call", "parameter"] | None = None
    parameters = [a.arg for a in (*function.node.args.args, *function.node.args.kwonlyargs)]
    offered = [name for name in parameters if KEY_NAME.fullmatch(name)]
    bodies = [repeat for repeat in seed.repeats if repeat.kind == "body"]
    if bodies and draw.key.identity.born < bodies[-1].born and not _varies(draw, seed):
        within = "loop"
    elif not seed.is_literal:
        return
    elif offered:
        within = "parameter" if all(_is_ignored(seed, name) for name in offered) else None
    elif _is_layer_call(seed.place.frame):
        within = "call"
    elif any(t.kind == "jit" and t.born < seed.born for t in m.traces) and _is_step(m, seed):
        within = "step"
    if within:
        m.emit(ConstantSeed(seed.place, draw.place, within))


def drawn_again(m: Machine, first: Spend, second: Spend) -> None:
    """Two keys, seeded apart with the same number, have led to the same draw."""
    a, b = first.key.notes.seed, second.key.notes.seed
    if a is None or b is None or second.how == "split" or first.how == "split":
        return
    frame = b.place.frame
    if a.place.node is not b.place.node:
        direct = first.place.frame is frame is second.place.frame is a.place.frame
        if direct and first.guards == second.guards and not _is_same_call(first, second):
            m.emit(KeyReused(second.place, "collision", second.place.text, first.place))
    elif a.place.frame is frame:
        loops = [repeat for repeat in b.repeats if repeat.place.frame is frame]
        unconditional = not any(guard.born > loops[0].born for guard in second.guards if loops)
        if loops and unconditional and all(loop.kind == "loop" for loop in loops):
            m.emit(ConstantSeed(b.place, second.place, "loop"))
    elif _is_helper(m, b) and not any(repeat.kind == "sweep" for repeat in b.repeats[-1:]):
        m.emit(ConstantSeed(b.place, second.place, "call"))


def _is_same_call(first: Spend, second: Spend) -> bool:
    """The same draw written twice is a demonstration or a check of reproducibility."""
    values = [getattr(s.place.frame.statement, "value", None) for s in (first, second)]
    return first.how == "presumed" or (values[0] is values[1] and values[0] is None)


def _is_helper(m: Machine, seed: Seed) -> bool:
    """Not a whole experiment, which seeds itself once and then loops, nor seeded by its caller."""
    frame = seed.place.frame
    has_own_loop = any(repeat.born > seed.born for repeat in m.repeats)
    parameters = frame.function.node.args if frame.function else None
    names = {node.id for node in ast.walk(seed.place.node) if isinstance(node, ast.Name)}
    given = parameters and any(
        argument.arg in names and argument.arg != "self"
        for argument in (*parameters.args, *parameters.kwonlyargs)
    )
    callers = list(seed.place.outwards())[:-2]
    return not (
        has_own_loop or given or any(is_meant_to_repeat(p.frame) for p in callers or [seed.place])
    )


def _in_innermost_trace(m: Machine, seed: Seed) -> list[Place]:
    since = next((t.born for t in m.traces if t.born < seed.born), seed.place.frame.born - 1)
    return [place for place in seed.place.outwards() if place.frame.born > since]


def _varies(draw: Spend, seed: Seed) -> bool:
    identity = draw.key.identity
    inputs = {item for repeat in seed.repeats for item in repeat.inputs}
    while identity.parent is not None:
        step = identity.step[-1] if type(identity.step) is tuple else identity.step
        if identity in inputs or step in inputs:
            return True
        identity = identity.parent
    return False


def _is_ignored(seed: Seed, parameter: str) -> bool:
    """Whether the function overwrites this parameter with the seeded key, or never reads it."""
    function = seed.place.frame.function
    if function is None or isinstance(function.node, ast.Lambda):
        return False
    reads = scopes.reads(function.node, parameter)
    overwritten = any(
        parameter in scopes.bound_names(statement) and scopes.encloses(statement, seed.place.node)
        for statement in function.node.body
    )
    return not reads or (overwritten and min(r.lineno for r in reads) > seed.place.node.lineno)


def _is_layer_call(frame: Frame) -> bool:
    receiver = frame.arguments[0] if frame.arguments else None
    is_layer = type(receiver) is Instance and receiver.cls.family in LAYER_FAMILIES
    return is_layer and frame.name == "__call__"


def _is_step(m: Machine, seed: Seed) -> bool:
    """A compiled function that takes data, and does not run a whole loop from its seed."""
    outermost = [place.frame for place in _in_innermost_trace(m, seed)][-1:]
    takes_data = any(frame.arguments for frame in outermost)
    return takes_data and not any(repeat.born > seed.born for repeat in m.repeats)
