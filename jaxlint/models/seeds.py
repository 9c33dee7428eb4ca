"""Keys made from a seed that does not change, where fresh numbers are wanted."""

import ast
import re
from functools import lru_cache

from jaxlint.domain.context import Frame
from jaxlint.domain.events import ConstantSeed, KeyReused
from jaxlint.domain.join import same
from jaxlint.domain.keys import Seed, Spend
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Function, Instance
from jaxlint.models import asking
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

KEY_NAME = regex(r"(\w*_)?(sub)?(rng|prng|key|prngkey|rngkey)(_\w+|\d)?", re.IGNORECASE)
# A fixed seed is the point of these: they measure something repeatably, or they build it.
MEASURES = regex(
    r"(^|_)(fixed|dummy|example|eval\w*|valid\w*|test|\w*bench\w*|check|probe|reference|demo"
    r"|plot|shapes?|abstract|\w*data(set)?)(_|$)"
)
BUILDS = regex(r"(^|_)(init\w*|setup|build|make|create|load|new)(_|$)")
STEP = regex(r"step|train|update|loss|forward|sample|augment|nois|dropout")
EVERY_STEP = regex(
    r"_*((train|training|update|decode|sampling|diffusion)_step|augment\w*|add_noise|sample_actions?"
    r"|(?!get_|val_|held|determin|time_|profile_|verify_|visuali)(\w+_)?loss(_fn)?)"
)
NOISE = regex(r"nois|^eps")
IS_NOT_YET_SET = regex(r" is None|hasattr")
DROPS_OUT = regex(r"^[\w.]*dropout\w*\(|^[\w.]+\.apply(_fn)?\(.*'dropout': ")
STAND_IN = regex(r"dummy|placeholder|example(?!s)|shape(?!d)|template")
ALWAYS_USED = regex(r"split|dropout")
NOT_USED = regex(r"(?i)dummy|placeholder|unused|not used|ignored")


@lru_cache(maxsize=4096)
def is_key_name(name: str) -> bool:
    return bool(KEY_NAME.fullmatch(name))


def is_named_as_a_key(node: Node) -> bool:
    """Whether it is a variable or an attribute, and called as a key is."""
    return is_key_name(scopes.last_name(node)) and bool(scopes.dotted_name(node))


def is_meant_to_repeat(frame: Frame) -> bool:
    return bool(MEASURES.search(frame.name) or BUILDS.search(frame.name)) or is_cached(frame)


def is_cached(frame: Frame) -> bool:
    """A second call of such a function gets the first one's result, and draws nothing."""
    decorators = getattr(frame.function.node, "decorator_list", ()) if frame.function else ()
    heads = (node.func if type(node) is ast.Call else node for node in decorators)
    return any(scopes.dotted_name(head).endswith(("cache", "cached_property")) for head in heads)


def repeats_on_purpose(m: Machine, first: Frame, second: Frame) -> bool:
    """Whether two calls of one function are meant to draw the same numbers."""
    if not m.closed or not BUILDS.search(second.name) or MEASURES.search(second.name):
        return is_meant_to_repeat(second)
    # Building the same thing again is deliberate; building layers or members alike is not.
    in_loop = any(repeat.kind == "loop" and repeat.born < second.born for repeat in m.repeats)
    return not in_loop and all(map(same, first.arguments, second.arguments))


def _is_a_stand_in(seed: Seed) -> bool:
    """Whether the statement that makes the key says so, or drops what is drawn with it."""
    # A lambda has no statement of its own.
    statement = next(filter(None, (place.frame.statement for place in seed.place.outwards())), None)
    if statement is None:
        return False
    names = scopes.bound_names(statement)
    # A policy gives its action first, and is often called for its other results alone.
    is_dropped = (
        len(names) > 1 and names[0] == "_" and not ALWAYS_USED.search(ast.unparse(statement))
    )
    remark = seed.place.source.line(seed.place.node.lineno).partition("#")[2]
    return is_dropped or any(map(STAND_IN.search, names)) or bool(NOT_USED.search(remark))


def is_literal(m: Machine, node: Node) -> bool:
    """Whether the expression is made of numbers and upper-case globals alone."""
    local = m.frame.scope.slots if m.frame.function else {}
    return not any(
        isinstance(part, (ast.Call, ast.Subscript))
        or (isinstance(part, ast.Name) and (not part.id.isupper() or part.id in local))
        for part in scopes.walk(node)
    )


def _parameters(function: Function | None) -> list[str]:
    return (
        [a.arg for a in (*function.node.args.args, *function.node.args.kwonlyargs)]
        if function
        else []
    )


def _offered_keys(seed: Seed) -> list[str]:
    return [name for name in _parameters(seed.place.frame.function) if is_key_name(name)]


def _frames_since(seed: Seed, born: int) -> list[Frame]:
    return [place.frame for place in seed.place.outwards() if place.frame.born >= born]


def shared_by_body(m: Machine, seed: Seed, draw: Spend) -> bool:
    """A body that JAX repeats has seeded a key for itself."""
    body = [repeat for repeat in seed.repeats if repeat.kind == "body"][-1]
    # Without a script, it may be a default that callers replace, or a seed that they chose.
    is_default = (_offered_keys(seed) or not seed.is_literal) and not m.closed
    is_meant = is_default or any(map(is_meant_to_repeat, _frames_since(seed, body.born)))
    if draw.how == "split" or is_meant or _is_a_stand_in(seed):
        return False
    m.emit(ConstantSeed(seed.place, draw.place, "loop"))
    return True


def drawn(m: Machine, draw: Spend) -> None:
    """A first draw from a literal seed: a fault if that is made where code runs many times."""
    seed = draw.key.notes.seed
    if seed is None or not seed.is_literal or seed.place.frame.function is None:
        return
    passed = (asking.wording(guard.place) for guard in m.guards if guard.holds)
    if _is_a_stand_in(seed) or any("is_initializing" in test for test in passed):
        return
    frame, offered = seed.place.frame, _offered_keys(seed)
    jits = [trace for trace in m.traces if trace.kind == "jit" and trace.born < seed.born]
    frames = _frames_since(seed, jits[0].born if jits else frame.born)
    if offered:
        if all(_is_ignored(seed, name) for name in offered):
            m.emit(ConstantSeed(seed.place, draw.place, "parameter"))
    elif any(map(is_meant_to_repeat, frames)) or _seeds_a_whole_run(m, seed):
        return
    elif _is_of_a_layer(frame, "__call__") or _is_for_dropout(m, seed):
        m.emit(ConstantSeed(seed.place, draw.place, "call"))
    elif jits and any(STEP.search(f.name) and f.arguments for f in frames):
        m.emit(ConstantSeed(seed.place, draw.place, "step"))
    elif _is_run_by_training(m, frame, draw):
        m.emit(ConstantSeed(seed.place, draw.place, "call"))


def drawn_again(m: Machine, first: Spend, second: Spend) -> None:
    """Two keys, seeded apart with the same number, have led to the same draw."""
    a, b = first.key.notes.seed, second.key.notes.seed
    if a is None or b is None or "split" in (first.how, second.how):
        return
    frame = b.place.frame
    if a.place.node is not b.place.node:
        is_direct = first.place.frame is frame is second.place.frame is a.place.frame
        is_certain = first.how == second.how == "draw" and first.guards == second.guards
        # To print or assert the draw again shows that a seed reproduces it.
        is_shown = isinstance(frame.statement, (ast.Assert, ast.Expr))
        if is_direct and is_certain and not is_shown and not _starts_again(first, second):
            named = b.place if type(second.place.node) is ast.Call else second.place
            m.emit(KeyReused(second.place, "collision", named.text, first.place))
    elif a.place.frame is frame:
        loops = [repeat for repeat in b.repeats if repeat.place.frame is frame]
        if loops and a.repeats == b.repeats and all(loop.kind == "loop" for loop in loops):
            is_conditional = any(guard.born > loops[0].born for guard in second.guards)
            # A model's constructor seeds itself once, and not for each of its layers.
            is_a_stack = b.is_literal and _is_of_a_layer(frame, "__init__")
            if not is_conditional and (is_a_stack or not is_meant_to_repeat(frame)):
                m.emit(ConstantSeed(b.place, second.place, "loop"))
    elif (second.how == "draw" or (m.closed and not is_meant_to_repeat(frame))) and _is_helper(
        m, a, b
    ):
        m.emit(ConstantSeed(b.place, second.place, "call"))


def _starts_again(first: Spend, second: Spend) -> bool:
    """The same weights take the place of those that were drawn first."""
    old, new = (scopes.bound_names(s) if s else [] for s in (first.statement, second.statement))
    is_init = scopes.dotted_name(getattr(second.call, "func", second.place.node)).endswith(".init")
    return is_init and bool(new) and old == new


def _seeds_a_whole_run(m: Machine, seed: Seed) -> bool:
    """An experiment seeds itself once and then loops."""
    return any(repeat.born > seed.born and repeat.kind != "leaves" for repeat in m.repeats)


def _is_helper(m: Machine, first: Seed, second: Seed) -> bool:
    """Whether a function that is called twice chooses its own seed for a single draw."""
    names = {node.id for node in scopes.walk(second.place.node) if isinstance(node, ast.Name)}
    # A dataclass is given its arguments as fields.
    own = set() if second.place.frame.name == "__post_init__" else {"self"}
    is_given = bool(names & set(_parameters(second.place.frame.function)) - own)
    is_sweep = any(repeat.kind == "sweep" for repeat in second.repeats[-1:])
    callers = _frames_since(second, first.born)[1:]
    is_meant = is_given or repeats_on_purpose(m, first.place.frame, second.place.frame)
    is_meant |= is_sweep and not BUILDS.search(second.place.frame.name)
    is_meant |= any(MEASURES.search(frame.name) for frame in callers) or _is_a_stand_in(second)
    # A function that computes a seed on each pass of its own loop is a whole run too.
    loops = (repeat for repeat in second.repeats if repeat.place.frame is second.place.frame)
    is_meant |= not second.is_literal and any(loops)
    is_evident = m.closed or (second.is_literal and not _offered_keys(second) and bool(m.repeats))
    return is_evident and not is_meant and not _seeds_a_whole_run(m, second)


def _is_ignored(seed: Seed, parameter: str) -> bool:
    """Whether the function overwrites this parameter with the seeded key, or never reads it."""
    function = seed.place.frame.function
    if function is None or isinstance(function.node, ast.Lambda):
        return False
    reads = scopes.reads(function.node, parameter)
    overwritten = any(
        parameter in scopes.bound_names(statement) and scopes.encloses(statement, seed.place.node)
        for statement in scopes.unconditional(function.node.body)
    )
    return not reads or (overwritten and min(r.lineno for r in reads) > seed.place.node.lineno)


def _is_for_dropout(m: Machine, seed: Seed) -> bool:
    """Whether the key is made in the very call that drops out, in a function that is given data."""
    frame, statement = seed.place.frame, seed.place.frame.statement
    if statement is None or not frame.arguments or m.is_seen_in_script():
        return False
    return any(
        DROPS_OUT.search(ast.unparse(call))
        for call in scopes.walk(statement)
        if type(call) is ast.Call and scopes.encloses(call, seed.place.node)
    )


def _is_run_by_training(m: Machine, frame: Frame, draw: Spend) -> bool:
    """With no script to show its calls, its name must say that it is called on every step."""
    if not EVERY_STEP.fullmatch(frame.name) or m.is_seen_in_script():
        return False
    # A loss may want fixed random features, or a vector to start an iteration from.
    is_noise = any(map(NOISE.search, scopes.bound_names(draw.statement) if draw.statement else ()))
    if draw.how != "draw" or draw.by == "init" or ("loss" in frame.name and not is_noise):
        return False
    is_seeded_once = any(IS_NOT_YET_SET.search(asking.wording(g.place)) for g in m.guards)
    return bool(set(_parameters(frame.function)) - {"self", "cls"}) and not is_seeded_once


def _is_of_a_layer(frame: Frame, method: str) -> bool:
    receiver = frame.arguments[0] if frame.arguments else None
    is_layer = type(receiver) is Instance and receiver.cls.is_layer
    return is_layer and frame.name == method
