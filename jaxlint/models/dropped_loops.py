"""A JAX loop or branch whose result is dropped, or bound to a name that nothing reads again."""

import ast

from jaxlint.domain.events import Discarded, LostUpdate
from jaxlint.domain.hazards import StaleOptimizer
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import leaves
from jaxlint.domain.values import Value, is_array
from jaxlint.models.spending import is_dropped
from jaxlint.patterns import regex
from jaxlint.per_node import per_node
from jaxlint.syntax import liveness, scopes

# Such a loop may be run for what it does on the way.
HAS_STATE = regex(
    r"\b(pallas\b|(new|empty)_ref\b|nnx\.|numpyro\.contrib\.control_flow|(hk|haiku)\.(scan|\w+_loop))"
    r"|\b(nn|linen)\.(cond|switch|while_loop)\("
)
REPORTS = regex(r"callback|debug\.|tqdm|checkify")
WARMS_UP = regex(r"\btime\.|perf_counter|timeit")
TRAINS = regex(r"apply_(gradients|updates)\(|\bopt_state\b")


def check(m: Machine, call: Call, init: Value, carry: Value) -> None:
    function, statement = m.frame.function, m.frame.statement
    check_bare(m, call, init, carry)
    if type(statement) is not ast.Assign or statement.value is not call.node or function is None:
        return
    name, *others = (getattr(target, "id", "") for target in scopes.targets(statement))
    if not name or name.startswith("_") or name != getattr(call.node_of(init), "id", None):
        return
    if isinstance(function.node, ast.Lambda) or name in (m.frame.scope.declared or ()):
        return
    # A scan may be wanted for its outputs alone.
    if others not in ([], ["_"]) or liveness.is_read_after(function.node, name, statement):
        return
    text, code, place = m.frame.scope.source.text, ast.unparse(function.node), m.at(statement)
    if HAS_STATE.search(text) or "callback" in code:
        return
    if TRAINS.search(code):
        m.emit(StaleOptimizer(place, "parameters", place))
    elif not REPORTS.search(text):
        m.emit(LostUpdate(place, name, None))


def _is_changed(init: Value, carry: Value) -> bool:
    """A body that hands its carry back is run for something else."""
    before = {leaf.identity for leaf in leaves([init])}
    return any(is_array(leaf) and leaf.identity not in before for leaf in leaves([carry]))


def check_bare(m: Machine, call: Call, init: Value, result: Value) -> None:
    """The function goes on with the first carry or the operand, as if that had changed in place."""
    if not is_dropped(call.node, m.frame) or not _is_changed(init, result):
        return
    function, text = m.frame.function, m.frame.scope.source.text
    name = getattr(call.node_of(init), "id", "")
    if function is None or m.run.is_test or HAS_STATE.search(text) or REPORTS.search(text):
        return
    if not _warms_up(function.node) and any(
        read.lineno > (call.node.end_lineno or 0) for read in scopes.reads(function.node, name)
    ):
        m.emit(Discarded(m.at(call.node), f"{call.name.removeprefix('jax.')}(...)"))


@per_node
def _warms_up(function: ast.AST) -> bool:
    return bool(WARMS_UP.search(ast.unparse(function)))
