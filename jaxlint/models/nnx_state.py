"""Changes to NNX objects that a transform does not carry out.

JAX's own carry out none, and those of NNX only the changes to their arguments.
"""

import ast

from jaxlint.domain.context import Change, Trace
from jaxlint.domain.hazards import LostModuleUpdate
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Instance
from jaxlint.domain.store import MISSING
from jaxlint.domain.trees import nodes
from jaxlint.domain.values import FALSE, Const, Data, External, Foreign, Value, is_const, is_given
from jaxlint.models import captures, opaque, snapshots
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax import scopes

EVALUATING = "nnx is evaluating"
MODE_METHODS = ("eval", "train", "set_attributes")
MODE_FLAGS = ("deterministic", "use_running_average")
STATE = "nnx state"  # The maker of an optimizer or a metric.
WALKS_MODULES = regex(r"iter_(modules|graph)")  # Such a walk may set the mode of each.
SCRATCH = regex(r"(?i)cache")
SHARED_STATE = regex(r"hijax|\bref=True")  # Such a variable carries its changes out of a trace.


def changed(m: Machine, owner: Data | Instance | Foreign, node: Node) -> None:
    trace = m.traces[-1] if m.traces else None
    is_known = trace and trace.name.startswith(("jax.", "flax.nnx.")) and trace.kind != "shapes"
    if trace and is_known and not m.expects_errors:
        trace.changes.append(Change(owner, m.at(node)))


def layer_called(m: Machine, layer: Foreign, call: Call) -> None:
    if EVALUATING in m.ledger.slots or call.is_open:
        return
    flag = {"BatchNorm": "use_running_average", "Dropout": "deterministic"}.get(
        layer.maker.removeprefix("flax.nnx.")
    )
    is_training = flag and is_const(call.kwargs.get(flag) or layer.options.get(flag, FALSE), False)
    if (
        is_training
        and _shows_its_mode(m, layer, call)
        and not WALKS_MODULES.search(m.run.source.text)
    ):
        if flag == "use_running_average":
            changed(m, layer, call.node)
        elif type(rngs := call.kwargs.get("rngs")) is Foreign:
            changed(m, rngs, call.node)
        elif not is_given(rngs) and "rngs" in layer.options:
            changed(m, layer, call.node)


def _shows_its_mode(m: Machine, layer: Foreign, call: Call) -> bool:
    """Only a script, or the function that made the layer, shows which mode it is in."""
    frames = (place.frame for place in m.at(call.node).outwards())
    return m.closed or any(frame.function and frame.born < layer.born for frame in frames)


def set_mode(m: Machine, model: Value, name: str, flags: dict[str, Value]) -> Value:
    """`eval`, `train` or `set_attributes`, which reach the attributes of every submodule."""
    evaluating: frozenset[Value] = m.ledger.slots.get(EVALUATING, frozenset())
    evaluating = evaluating - {model} if name == "train" else evaluating | {model}
    m.note(EVALUATING, evaluating or MISSING)
    usual = dict.fromkeys(MODE_FLAGS if name in ("eval", "train") else (), Const(name == "eval"))
    for module in (part for part in nodes([model]) if type(part) is Instance):
        for flag, value in {**usual, **flags}.items():
            if flag in module.slots:
                m.store.write(module, flag, value)
    return Data()


def handled(m: Machine) -> None:
    """The program splits or merges objects itself, and so manages their state."""
    for trace in m.traces:
        trace.manages_state = True
        trace.merged.clear()


def merged(m: Machine, module: Value, call: Call) -> None:
    """What changes in it is lost, unless it is split again. A loop may use it as scratch space."""
    function = m.frame.function
    if not m.traces or not m.traces[-1].name.startswith("jax.") or function is None:
        return
    if not any(type(s) in (ast.For, ast.While) for s in scopes.own_statements(function.node)):
        is_copy = is_const(call.kwargs.get("copy"), True)
        m.traces[-1].merged.append((module, *(() if is_copy else call.args[1:])))


def taken_apart(m: Machine, tree: Value) -> None:
    """A copy or the leaves of a changed object may carry its state out of the trace."""
    if m.traces and m.traces[-1].changes:
        parts = nodes([tree])
        if any(_lies_in(owner, parts) for owner, _ in m.traces[-1].changes):
            handled(m)


def take_state(m: Machine, call: Call) -> Value:
    if call.name == "flax.nnx.state":
        snapshots.check_state(m, call)
    handled(m)
    return opaque.call_unknown(m, call)


def update(m: Machine, call: Call) -> Value:
    """`nnx.update(module, state)`."""
    if type(module := call.first) is Instance and not _loads_for_one_call(m, call):
        changed(m, module, call.node)
    captures.train_in_place(m, module, call.node_of(module))
    return opaque.call_unknown(m, call)


def _loads_for_one_call(m: Machine, call: Call) -> bool:
    """A function is given a module and a state, and returns what it computes with the two."""
    body = m.frame.function.node.body if m.frame.function else None
    has_result = isinstance(body, list) and type(body[-1]) is ast.Return and body[-1].value
    return bool(has_result) and all(value in m.frame.arguments for value in call.args)


def make_state(m: Machine, call: Call) -> Value:
    opaque.call_unknown(m, call)
    trained = call.get(2, "wrt")
    is_whole = type(trained) is External and trained.name == "flax.nnx.Param"
    return Foreign(STATE, {"wrt": trained} if trained and not is_whole else {})


def _lies_in(owner: Data | Instance | Foreign, values: list[Value]) -> bool:
    """Itself, or within an object that is only partly known."""
    if isinstance(owner, Foreign):
        return owner in values
    identity, way = owner.identity, {owner.identity}
    while identity.parent:
        identity = identity.parent
        way.add(identity)
    return any(isinstance(v, (Data, Instance)) and v.identity in way for v in values)


def _is_for_one_call(m: Machine, trace: Trace, owner: Value) -> bool:
    """A stream or a metric that is made among the arguments, or anew on each pass of a loop."""
    if type(owner) is not Foreign or owner.maker not in ("rngs", STATE):
        return False
    loops = [repeat for repeat in m.repeats if repeat.born < trace.born]
    call = trace.call.node
    given = [*call.args, *(k.value for k in call.keywords)] if type(call) is ast.Call else []
    made = (ast.unparse(node.func) for node in given if type(node) is ast.Call)
    mark = "Rngs" if owner.maker == "rngs" else "metrics."
    return any(mark in name for name in made) or bool(loops and loops[-1].born < owner.born)


def _is_captured(owner: Data | Instance | Foreign, call: Call) -> bool:
    """Not if it is only an attribute of something, which may lie within an argument."""
    is_whole = isinstance(owner, Foreign) or owner.identity.parent is None
    plain = (
        part for part in nodes(call.values) if type(part) is Instance and not part.cls.is_record
    )
    return is_whole and not call.is_open and not any(plain)


def _is_left_in_a_merged_module(
    trace: Trace, owner: Data | Instance | Foreign, kept: list[Value]
) -> bool:
    """A random stream does not count, as the caller may bring a new one each time."""
    is_a_statistic = type(owner) is Data or getattr(owner, "maker", "") == "flax.nnx.BatchNorm"
    return is_a_statistic and any(
        _lies_in(owner, nodes(holders[:1]))
        and not any(isinstance(h, (Data, Instance, Foreign)) and _lies_in(h, kept) for h in holders)
        for holders in trace.merged
    )


def report(m: Machine, trace: Trace, call: Call, result: Value) -> None:
    """At the end of a trace: each changed object must be in its result."""
    if SHARED_STATE.search(trace.call.source.text):
        return
    given, kept = nodes(call.values), nodes([result])
    for owner, place in trace.changes if trace.merged else ():
        if _is_left_in_a_merged_module(trace, owner, kept) and not SCRATCH.search(place.text):
            m.emit(LostModuleUpdate(trace.call, trace, place, False))
            return
    for owner, place in () if trace.manages_state else trace.changes:
        born = owner.born if isinstance(owner, Foreign) else owner.identity.born
        is_given = _lies_in(owner, given)
        if is_given and _is_for_one_call(m, trace, owner):
            continue
        if trace.name.startswith("flax.") and (is_given or not _is_captured(owner, call)):
            continue
        if born < trace.born and not (is_given and _lies_in(owner, kept)):
            m.emit(LostModuleUpdate(trace.call, trace, place, not is_given))
            return
    # What it handed back has changed as far as an enclosing transform is concerned.
    if len(m.traces) > 1 and m.traces[-2].name.startswith("jax.") and trace.name.startswith("jax."):
        m.traces[-2].manages_state |= bool(trace.changes)
