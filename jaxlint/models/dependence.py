"""What a differentiated result is computed from, whatever the operations are.

A formula says how, and exists for few operations. A link says only from what.
"""

from collections.abc import Iterable

from jaxlint.domain.context import Place, Trace
from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.hazards import ZeroGradient
from jaxlint.domain.machine import Machine
from jaxlint.domain.trees import leaves, nodes
from jaxlint.domain.values import Data, Identity, Value
from jaxlint.models.tracers import slope_of
from jaxlint.source import Node

LINK = ("link", None)


def link(m: Machine, result: Value, operands: Iterable[Value], node: Node) -> None:
    """Call once the result has its identity."""
    if m.differentiating and m.formulas is not None and type(result) is Data:
        parts = tuple(leaves(operands))
        m.formulas[result.identity.child(LINK)] = Formula("link", parts, m.at(node))


def _source(formulas: Formulas, value: Data, *, at_most: bool) -> Formula | None:
    """What the value comes from for certain, or else `at_most`.

    A formula may leave operands out, and a part of a linked array may come from only some.
    """
    identity: Identity | None = value.identity
    while identity:
        marker = identity.children.get(LINK) if identity.children else None
        linked, own = formulas.get(marker) if marker else None, formulas.get(identity)
        linked = linked if at_most or identity is value.identity else None
        if found := (linked or own) if at_most else (own or linked):
            return found
        is_part = type(identity.step) is not str and type(identity.operation) is not str
        identity = identity.parent if is_part else None
    return None


def places_reached(formulas: Formulas, output: Value, *, at_most: bool = False) -> set[Place]:
    """The operations that the output's gradient is seen to pass through, or else may."""
    pending = list(leaves([output]))
    reached: dict[int, Formula] = {}
    for value in pending:
        formula = _source(formulas, value, at_most=at_most) if slope_of(value) else None
        if formula and id(formula) not in reached:
            reached[id(formula)] = formula
            pending += leaves(formula.operands[formula.operation == "where" :])
    return {formula.place for formula in reached.values()}


def check_output(m: Machine, formulas: Formulas, trace: Trace, output: Value) -> None:
    """Every way from the argument to the output is seen, and each has a step with no derivative."""
    if type(output) is not Data or slope_of(output) or m.run.is_test:
        return
    given = (part for part in nodes(trace.arguments) if slope_of(part))
    varied = {getattr(part, "identity", None) for part in given}
    pending, seen, steps = [output], set(), []
    for value in pending:
        formula = _source(formulas, value, at_most=True)
        if formula is None:
            is_size = value.kind == "scalar" and not value.notes.cut
            if not is_size and not _is_given(value.identity, varied, trace):
                return
        elif id(formula) not in seen:
            seen.add(id(formula))
            operands = leaves(formula.operands)
            steps += [formula.place] if any(map(slope_of, operands)) else []
            pending += [operand for operand in operands if not slope_of(operand)]
    if steps:
        m.emit(ZeroGradient(steps[0], trace))


def _is_given(identity: Identity, varied: set[object], trace: Trace) -> bool:
    """Whether it is older than the differentiation, and no part of what is differentiated."""
    whole: Identity | None = identity
    while whole and whole not in varied:
        whole = whole.parent
    return whole is None and identity.born < trace.born
