"""Signs that code runs many times, and on the host, where no caller is in sight to show it.

Under a caller's `jit` a new function costs nothing, since the whole is traced only once.
"""

import ast
import re

from jaxlint.domain.context import Frame, Guard, Place, Repeat
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import REGISTERED, FunctionNode, Instance, Transformed
from jaxlint.models import asking
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.source import Node
from jaxlint.syntax import scopes

ENOUGH_PASSES = 6  # A shorter loop over a static value is a deliberate set of variants.
ENOUGH_CALLS = 3
LONG_LOOP = regex(
    r"step|epoch|iter|batch|episode|round|loader|data|sweep|frame|count|layer|token|position", re.I
)
REPEATED = regex(
    r"_*((train|training|eval|env)_)?(step|update|predict|act|insert|ask|tell)(_|$)"
    r"|_*(get|select|choose|sample)_actions?$"
)
# Calls that fail on a tracer, or that mean nothing while tracing.
ON_HOST = regex(r"\b(tqdm|trange|device_get|block_until_ready)$|^(print$|time\.|wandb\.)")
PLAIN_DECORATORS = ("staticmethod", "classmethod", "override")


def names_steps(loop: Place) -> bool:
    return bool(LONG_LOOP.search(loop.source.line(loop.node.lineno)))


def runs_eagerly(m: Machine, loop: Repeat) -> bool:
    """Whether the loop is long, and no unknown caller is likely to have put it under `jit`."""
    node = loop.place.node
    if loop.passes is not None and loop.passes < ENOUGH_PASSES:
        return m.closed and loop.passes >= ENOUGH_CALLS and names_steps(loop.place)
    if loop.passes is None and not isinstance(node, ast.While) and not names_steps(loop.place):
        return False
    if m.closed:
        return True
    frames = frames_of(m, node)
    is_seen_staged = any(f.function and f.function.node in m.run.staged for f in frames)
    return not is_seen_staged and _calls_the_host(node) and is_undecorated(frames)


def repeated_entry(m: Machine, callee: Transformed, node: Node) -> Place | None:
    """The definition of the entry point, if each of its many calls comes here outside `jit`."""
    frames = frames_of(m, node)
    function = frames[-1].function if frames else None
    if function is None or not REPEATED.match(function.name) or not is_undecorated(frames):
        return None
    # What is done only now and then may be done once.
    if not all(is_routine(guard.place, node) for guard in m.guards):
        return None
    donates = any(option.startswith("donate") for option in callee.options)
    is_eager = callee.name == "jax.pmap" or donates or _calls_the_host(function.node)
    return Place(frames[-1], function.node) if is_eager or _keeps_state(frames[-1]) else None


def frames_of(m: Machine, node: Node) -> list[Frame]:
    """The calls that are under way, with that of the entry point last."""
    return [place.frame for place in m.at(node).outwards() if place.frame.depth > m.entry_depth]


def is_undecorated(frames: list[Frame]) -> bool:
    """A decorator may compile the function, or remember its result."""
    return all(
        scopes.dotted_name(decorator).endswith(PLAIN_DECORATORS)
        for frame in frames
        if frame.function
        for decorator in getattr(frame.function.node, "decorator_list", ())
    )


def is_periodic(guard: Guard) -> bool:
    """`step % every == 0`, alone or as one alternative."""
    test = asking.question(guard)
    parts = test.values if type(test) is ast.BoolOp and type(test.op) is ast.Or else [test]
    counted = (part.left for part in parts if type(part) is ast.Compare)
    return guard.holds and any(type(c) is ast.BinOp and type(c.op) is ast.Mod for c in counted)


def is_routine(test: Place, call: Node) -> bool:
    """Whether the other way is only for errors, as that of an `assert` is."""
    if isinstance(test.node, ast.Try):
        return not any(call in scopes.walk(handler) for handler in test.node.handlers)
    return test.frame.function is not None and test.node in _checks_in(test.frame.function.node)


@per_node
def _checks_in(function: FunctionNode) -> set[ast.AST]:
    """The parts of each test that stands before an error."""
    return {
        part
        for s in scopes.own_statements(function)
        if type(s) is ast.Assert or (type(s) is ast.If and type(s.body[-1]) is ast.Raise)
        for part in scopes.walk(s.test)
    }


@per_node
def _calls_the_host(node: Node) -> bool:
    return any(
        getattr(part.func, "attr", "") == "item" or ON_HOST.search(scopes.dotted_name(part.func))
        for part in scopes.calls_in(node)
    )


def needs_concrete_values(function: Node) -> bool:
    calls = (part.func for part in scopes.walk(function) if type(part) is ast.Call)
    converts = any(scopes.dotted_name(callee) in ("float", "open", "np.load") for callee in calls)
    return converts or _calls_the_host(function)


def _keeps_state(frame: Frame) -> bool:
    """Whether the method assigns to its object, which a traced one can do only in a framework."""
    receiver = frame.arguments[0] if frame.arguments else None
    body = getattr(frame.function and frame.function.node, "body", None)
    if type(receiver) is not Instance or receiver.cls.family not in ("plain", "dataclass"):
        return False
    if receiver.cls.find(REGISTERED):
        return False  # A pytree may change its own copy, and return that.
    return isinstance(body, list) and any(
        type(target) is ast.Attribute and scopes.dotted_name(target.value) == "self"
        for statement in scopes.statements(body)
        for target in scopes.targets(statement)
    )


def is_dropped_after_use(m: Machine, callee: Transformed, call: Node) -> bool:
    """Whether the wrapped function is only called, and is not kept for the next time."""
    function = m.frame.function
    if function is None or not isinstance(call, ast.Call):
        return False
    if not isinstance(call.func, ast.Name):
        # A helper may stand between, as in `maybe_jit(f)(x)`.
        made_by = [place.node for place in callee.place.outwards()][:2]
        return call.func in made_by and _keeps_nothing(callee.place.frame, m.frame)
    name, parts = call.func.id, list(scopes.walk(function.node))
    called = [part.func for part in parts if isinstance(part, ast.Call)]
    # `f = jit(f)` reads the plain function.
    reads = (
        r for r in scopes.reads(function.node, name) if not scopes.encloses(callee.place.node, r)
    )
    if any(read not in called for read in reads):
        return False
    if any(isinstance(part, ast.Assign) and len(part.targets) > 1 for part in parts):
        return False  # As in `f = self.f = jit(g)`.
    is_local = name in m.frame.scope.slots and name not in (m.frame.scope.declared or ())
    return is_local and callee.place.frame is m.frame


def _keeps_nothing(helper: Frame, caller: Frame) -> bool:
    body = getattr(helper.function and helper.function.node, "body", None)
    if helper is caller or not isinstance(body, list):
        return True
    kept = (t for s in scopes.statements(body) for t in scopes.targets(s))
    return (
        is_undecorated([helper])
        and not helper.scope.declared
        and all(type(target) is ast.Name for target in kept)
    )
