"""A training step that gets new running statistics or a new loss scale, and does not keep them.

The step's model is seldom known, so this is read from the text.
"""

import ast
from collections.abc import Iterator
from functools import lru_cache

from jaxlint.domain.events import LostStatistics
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Function
from jaxlint.engine.traits import SUCCESSOR_PREFIXES, traits_of
from jaxlint.syntax import scopes

STEPS = ("apply_gradients", "apply_updates")
MAX_LOSSES = 16  # Each costs a pass over the step.
Position = tuple[int, ...]  # In nested tuples.


def check(m: Machine, step: Function) -> None:
    node = step.node
    if type(node) is not ast.FunctionDef or m.run.is_test or not _has_a_step(m.run.source.text):
        return
    if not traits_of(step).has(STEPS):
        return
    if traits_of(step).has(("dynamic_scale.value_and_grad",)) and (scale := _lost_scale(node)):
        m.emit(LostStatistics(m.at(scale), node.name, is_scale=True))
    losses = [s for s in scopes.own_statements(node) if type(s) is ast.FunctionDef]
    for loss in losses[:MAX_LOSSES] if losses and not _gets_statistics_itself(node) else ():
        updates = list(_updates(loss))
        if updates and all(_is_lost(update.id, loss, node) for update in updates):
            m.emit(LostStatistics(m.at(updates[0]), node.name))


@lru_cache(maxsize=1)
def _has_a_step(file: str) -> bool:
    return any(step in file for step in STEPS)


def _gets_statistics_itself(step: ast.FunctionDef) -> bool:
    """A second forward pass, outside the loss, may be the one whose statistics are kept."""
    calls = (getattr(statement, "value", None) for statement in scopes.own_statements(step))
    return any(k.arg == "mutable" for call in calls for k in getattr(call, "keywords", ()))


def _lost_scale(step: ast.FunctionDef) -> ast.Name | None:
    """The first of the four results of `DynamicScale.value_and_grad`, if it is only looked at."""
    if any(type(s) in (ast.Global, ast.Nonlocal) for s in scopes.own_statements(step)):
        return None
    for statement in scopes.own_statements(step):
        match statement:
            case ast.Assign([ast.Tuple([ast.Name("dynamic_scale") as scale, _, _, _])], ast.Call()):
                looks = set(_looked_at(step))
                return scale if looks.issuperset(scopes.reads(step, scale.id)) else None
    return None


def _looked_at(step: ast.FunctionDef) -> Iterator[ast.expr]:
    """What is tested or has its `scale` read. One that reads `fin_steps` too may rebuild it."""
    for part in scopes.walk(step):
        match part:
            case ast.If(ast.Compare(subject)) | ast.If(subject) | ast.IfExp(subject):
                yield subject
            case ast.Attribute(subject, "scale" | "value_and_grad"):
                yield subject


def _updates(loss: ast.FunctionDef) -> Iterator[ast.Name]:
    """The second result of each `apply` that gets the trained parameters and has a state."""
    trained = loss.args.args[0].arg if loss.args.args else ""
    for statement in scopes.own_statements(loss):
        match statement:
            case ast.Assign(
                [ast.Tuple([_, ast.Name() as update])],
                ast.Call(ast.Attribute(_, "apply" | "apply_fn"), [variables, *_]) as call,
            ) if scopes.reads(variables, trained) and _gives_statistics(call, update.id):
                yield update


def _gives_statistics(call: ast.Call, name: str) -> bool:
    """Linen's `mutable=["batch_stats"]`, or Haiku's `apply(params, state, ...)` in training."""
    text = ast.unparse(call)
    if "False" in text.replace("deterministic=False", "").replace("average=False", ""):
        return False
    if mutable := [keyword.value for keyword in call.keywords if keyword.arg == "mutable"]:
        return "'batch_stats'" in ast.unparse(mutable[0])
    state = scopes.dotted_name(call.args[1]).rpartition(".")[2] if call.args[1:] else ""
    return state.endswith("state") and name in (prefix + state for prefix in SUCCESSOR_PREFIXES)


def _is_lost(name: str, loss: ast.FunctionDef, step: ast.FunctionDef) -> bool:
    calls = list(_differentiations(loss, step))
    if name.startswith("_") or not calls or len(scopes.reads(step, loss.name)) != 1:
        return False
    reads = scopes.reads(loss, name)
    if not reads:
        return True
    position = _position(reads[0], scopes.last_result(loss))
    if len(reads) > 1 or position is None or position[:1] != (1,):
        return False
    return all(
        _is_dropped(statement.targets[0], (0, *position) if gives_value else position, loss, step)
        for statement, gives_value in calls
    )


def _differentiations(
    loss: ast.FunctionDef, step: ast.FunctionDef
) -> Iterator[tuple[ast.Assign, bool]]:
    """The statements that take the gradient, and whether each gets the value too."""
    assignments = [s for s in scopes.own_statements(step) if type(s) is ast.Assign]
    made = {name: s.value for s in assignments for name in scopes.bound_names(s)}
    for statement in assignments:
        callee = statement.value.func if type(statement.value) is ast.Call else None
        match made.get(callee.id) if type(callee) is ast.Name else callee:
            case ast.Call(transform) as call:
                wrapped = getattr(scopes.argument(call, 0, "fun"), "id", "")
                name = scopes.dotted_name(transform)
                if name.endswith("grad") and wrapped == loss.name:
                    yield statement, name.endswith("value_and_grad")


def _position(part: ast.expr, whole: ast.expr | None) -> Position | None:
    for index, item in enumerate(whole.elts if type(whole) is ast.Tuple else ()):
        if (inner := _position(part, item)) is not None:
            return index, *inner
    return () if part is whole else None


def _is_dropped(
    target: ast.expr, position: Position, loss: ast.FunctionDef, step: ast.FunctionDef
) -> bool:
    """Whether nothing reads this part of what is assigned, however the whole is taken apart."""
    if type(target) is ast.Tuple and position:
        is_plain = position[0] < len(target.elts) and ast.Starred not in map(type, target.elts)
        return is_plain and _is_dropped(target.elts[position[0]], position[1:], loss, step)
    if type(target) is not ast.Name or target.id.startswith("_"):
        return False
    reads = {read for read in scopes.reads(step, target.id) if not scopes.encloses(loss, read)}
    for part in scopes.walk(step) if position and reads else ():
        match part:
            case ast.Subscript(ast.Name() as whole, ast.Constant(int(index))) if (
                index != position[0]
            ):
                reads.discard(whole)
            case ast.Assign([ast.Tuple() as parts], ast.Name() as whole) if whole in reads:
                reads -= {whole} if _is_dropped(parts, position, loss, step) else set()
            case ast.Assign([parts], ast.Subscript(ast.Name() as whole, ast.Constant(index))) if (
                whole in reads and index == position[0]
            ):
                reads -= {whole} if _is_dropped(parts, position[1:], loss, step) else set()
    return not reads
