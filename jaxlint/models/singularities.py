"""Keep each result's formula, and send those that may guard a singular point to be checked."""

import math
from collections.abc import Callable, Collection, Sequence

from jaxlint.domain.context import Trace
from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.hazards import MaskedSingularity
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call
from jaxlint.domain.trees import exact_items
from jaxlint.domain.values import NONE, Const, Data, Value, as_text, is_given, present, term
from jaxlint.models import clamps, implicit_wheres, masking, padding, textbook
from jaxlint.models.dependence import places_reached
from jaxlint.models.probing import (
    COMPARISONS,
    OPERATIONS,
    SINGULAR,
    SYNONYMS,
    UNEVALUATED,
    formula_of,
)
from jaxlint.models.tracers import strongest
from jaxlint.source import Node

COUNTS = {name: count for name, (count, _) in OPERATIONS.items()} | UNEVALUATED
MIRRORED = {"gt": "lt", "ge": "le", "lt": "gt", "le": "ge", "eq": "eq", "ne": "ne"}
Check = Callable[[Machine, Formulas, Formula], None]
# Each check, in the order that they run, with the operations that it is for.
CHECKS: dict[Check, Collection[str]] = {
    clamps.check_operand: ("sqrt", "norm", "cbrt", "pow", "arccos", "arccosh", *clamps.LOGARITHMS),
    clamps.check_late_clamp: ("maximum", "minimum", "clip"),
    masking.check_repair: ("nan_to_num", "nanmean", "nansum"),
    clamps.check_late_epsilon: ("add",),
    implicit_wheres.check_product: ("mul",),
    clamps.check_square: ("square",),
    masking.check_where: ("where",),
    padding.check_where: ("where",),
    textbook.check_zeros: ("sqrt", "norm"),
    textbook.check_overflow: textbook.OF_ONE_PLUS_EXP,
    clamps.check_distance: COUNTS.keys() - COMPARISONS,
}
CHECKS_OF = {name: [check for check, names in CHECKS.items() if name in names] for name in COUNTS}


def record_call(m: Machine, result: Value, name: str, given: Sequence[Value], call: Call) -> None:
    """Like `record`, for a function or a method, whose operands may have other spellings."""
    # `lax.clamp` and `fmax` are left out: they select, and so stop a NaN.
    if call.name in ("jax.lax.max", "jax.lax.min"):
        name = f"{name}imum"
    elif name == "clip" and given and not call.is_open:
        low, high = call.get(-1, "min", "a_min"), call.get(-1, "max", "a_max")
        bounds = [*given[1:], *[low or NONE, high or NONE][len(given) - 1 :]]
        limits = zip(bounds, (-math.inf, math.inf), strict=False)
        given = [given[0], *(bound if is_given(bound) else Const(end) for bound, end in limits)]
    elif name in ("norm", "vector_norm"):
        order = call.get(1, "ord") or NONE
        is_other = type(order) is not Data and getattr(order, "value", 0) not in (None, 2, "fro")
        is_other |= "squared" in call.kwargs
        if is_other or (type(order) is Data and m.at(call.node_of(order)).text.endswith("inf")):
            return  # The others take no root.
    elif call.name == "jax.numpy.select" and m.formulas is not None:
        _record_pieces(m, m.formulas, result, call)
        return
    elif name == "einsum" and m.formulas is not None:
        _record_einsum(m, m.formulas, result, given, call.node)
        return
    elif name in ("sum", "mean") and given and (mask := call.kwargs.get("where")):
        implicit_wheres.check_selection(m, mask, given[0], call.node)
    elif name == "std" and "keepdims" not in call.kwargs:
        return  # A statistic of a whole batch, which is seldom differentiated.
    record(m, result, name, given, call.node)


def recognise(
    m: Machine, formulas: Formulas, result: Data, name: str, given: Sequence[Value], call: Call
) -> None:
    """`det(x)` is an unknown to a probe, but the same one each time that it is written."""
    formula, values = formulas.get(result.identity), (*given, *call.kwargs.values())
    if (formula and formula.operation not in UNEVALUATED) or call.is_open or not given:
        return
    if type(given[0]) is Data and all(type(value) in (Data, Const) for value in values):
        slot = ("result", call.name or name, *call.kwargs, *map(term, values))
        result.identity = m.ledger.slots.get(slot, result.identity)
        m.note(slot, result.identity)


def _record_pieces(m: Machine, formulas: Formulas, result: Value, call: Call) -> None:
    """`jnp.select` is a chain of `where`s."""
    tests, pieces = exact_items(call.get(0, "condlist")), exact_items(call.get(1, "choicelist"))
    if not tests or not pieces or len(tests) != len(pieces):
        return
    rest = call.get(2, "default") or Const(0)
    for test, piece in reversed(list(zip(tests, pieces, strict=True))[1:]):
        inner = Data("array", strongest([piece, rest]))
        formulas[inner.identity] = Formula("where", (test, piece, rest), m.at(call.node))
        rest = inner
    record(m, result, "where", [tests[0], pieces[0], rest], call.node)


def _record_einsum(
    m: Machine, formulas: Formulas, result: Value, given: Sequence[Value], node: Node
) -> None:
    """`einsum("i,i", x, x)` is a sum of squares."""
    if len(given) == 3 and given[1] is given[2] and _sums_alike(given[0]):
        squares = Data("array", strongest(given))
        formulas[squares.identity] = Formula("square", (given[1],), m.at(node))
        record(m, result, "sum", [squares], node)


def _sums_alike(subscripts: Value) -> bool:
    operands = (as_text(subscripts) or "").replace(" ", "").partition("->")[0].split(",")
    return len(operands) == 2 and operands[0] == operands[1]


def check_cond(
    m: Machine, formulas: Formulas, test: Value, used: list[list[Value]], node: Node
) -> None:
    """What is computed before `lax.cond` is differentiated whichever branch has `used` it."""
    comparison = formula_of(formulas, test)
    if comparison is None or comparison.operation not in COMPARISONS:
        return
    length = comparison.operands[0]
    root = formula_of(formulas, length)
    if root and root.operation in ("norm", "sqrt"):
        branches = [length if any(v is length for v in values) else Const(0) for values in used]
        masking.check_where(m, formulas, Formula("cond", (test, *branches), m.at(node)))
    for side, values in enumerate(used):
        for value in values:
            formula = formula_of(formulas, value)
            is_of_it = formula and length in formula.operands and formula.operation in SINGULAR
            if is_of_it and value not in used[1 - side]:
                branches = [Const(0), value] if side else [value, Const(0)]
                masking.check_where(m, formulas, Formula("cond", (test, *branches), m.at(node)))


def record(m: Machine, result: Value, name: str, operands: Sequence[Value], node: Node) -> None:
    name = SYNONYMS.get(name, name)
    count = COUNTS.get(name)
    if m.formulas is None or type(result) is not Data or count is None or len(operands) < count:
        return
    if name == "same" and any(type(item) is Data for item in exact_items(operands[0]) or ()):
        return  # A vector that is put together from parts is as good as an unknown one.
    if name == "pow" and getattr(operands[1], "value", None) in (2, 0.5):
        name, count = "square" if getattr(operands[1], "value", None) == 2 else "sqrt", 1
    formula = Formula(name, tuple(map(present, operands[:count])), m.at(node))
    formula = m.formulas[result.identity] = _in_usual_order(m.formulas, formula)
    for check in CHECKS_OF[name]:
        check(m, m.formulas, formula)


def _in_usual_order(formulas: Formulas, formula: Formula) -> Formula:
    """A comparison has its constant on the right, and the condition of a `where` no negation."""
    name, operands, place, _ = formula
    if name in MIRRORED and type(operands[0]) is Const:
        return Formula(MIRRORED[name], operands[::-1], place, (1, 0))
    test = formula_of(formulas, operands[0]) if name == "where" else None
    if test and test.operation == "not":
        return Formula(name, (test.operands[0], operands[2], operands[1]), place, (0, 2, 1))
    return formula


def check_output(m: Machine, formulas: Formulas, trace: Trace, output: Value) -> None:
    """What feeds only a metric, a mask or `stop_gradient` gets no gradient, and so no NaN."""
    events = m.run.events
    suspects = [
        (position, event)
        for position, event in enumerate(events)
        if type(event) is MaskedSingularity and event.suspected_in is trace
    ]
    reached = places_reached(formulas, output) if suspects else set()
    for position, event in suspects:
        if event.place in reached and not masking.is_blamed(m, event):
            events[position] = event.replace(differentiated_by=trace)


def doubt(m: Machine, unused: Value) -> None:
    """No gradient comes back from `unused`. What feeds it counts only if the output needs it."""
    events = m.run.events
    blamed = [
        (position, event)
        for position, event in enumerate(events)
        if type(event) is MaskedSingularity
        and event.differentiated_by
        and event.differentiated_by.active
    ]
    reached = places_reached(m.formulas, unused, at_most=True) if blamed and m.formulas else set()
    for position, event in blamed:
        if event.place in reached:
            trace = event.differentiated_by
            events[position] = event.replace(differentiated_by=None, suspected_in=trace)
