"""Formulas that are copied from a textbook, and have a NaN gradient at a point that does occur."""

from collections.abc import Sequence

from jaxlint.domain.array_traits import is_zeros
from jaxlint.domain.context import Place
from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.machine import Machine
from jaxlint.domain.values import Data, Value, is_number
from jaxlint.models import linen_scopes
from jaxlint.models.clamps import CLAMPS, is_sum_of_squares
from jaxlint.models.masking import is_setting, report
from jaxlint.models.probing import GENERIC, OVERFLOW, Probe, formula_of, singular_operand
from jaxlint.models.tracers import slope_of
from jaxlint.patterns import regex

DRY_RUN = regex(r"init|lower\(|\.trace\(|dummy|warm")
OF_ONE_PLUS_EXP = ("truediv", "reciprocal", "log", "log1p")


def check_overflow(m: Machine, formulas: Formulas, user: Formula) -> None:
    """`1 / (1 + exp(-x))` is a harmless zero for a very negative `x`, but its gradient is NaN."""
    terms: Sequence[Value] = [singular_operand(user)]
    if user.operation != "log1p":
        total = formula_of(formulas, terms[0])
        is_sum = total and total.operation == "add" and any(map(is_number, total.operands))
        terms = total.operands if total and is_sum else ()
    for term in terms:
        power = formula_of(formulas, term)
        if power is None or power.operation != "exp" or is_setting(formulas, term):
            continue
        probe = Probe(formulas, power.operands)
        data = [identity for identity, value in probe.unknowns.items() if value.kind != "scalar"]
        points = (probe.generic() | {i: size} for i in data for size in (OVERFLOW, -OVERFLOW))
        is_free = not probe.uses("where", *CLAMPS)
        if is_free and any(probe.is_singular(power, point) for point in points):
            report(m, user, "overflow", power.place, None)


def check_result(m: Machine, formulas: Formulas, value: Value) -> None:
    """A function gives the distance between two of its arguments, and guards it in no way."""
    root = formula_of(formulas, value)
    if root is None or root.operation not in ("sqrt", "norm") or root.place.frame is not m.frame:
        return
    if root.operation == "sqrt" and not is_sum_of_squares(formulas, root.operands[0]):
        return
    given = {v.identity for v in m.frame.arguments if type(v) is Data}
    probe = Probe(formulas, root.operands)
    differences = [step for step in probe.formulas.values() if step.operation == "sub"]
    if len(probe.unknowns) != 2 or probe.unknowns.keys() - given or probe.uses("where", *CLAMPS):
        return
    if differences and probe.at(root.operands[0], dict.fromkeys(probe.unknowns, GENERIC[0])) == 0:
        report(m, root, "distance", differences[0].place, None)


def check_zeros(m: Machine, formulas: Formulas, root: Formula) -> None:
    """What is differentiated starts as zeros, and so does the operand of a root."""
    operand, slope = root.operands[0], slope_of(root.operands[0])
    if slope is None or any(guard.born > slope.trace.born for guard in m.guards):
        return
    probe = Probe(formulas, [operand])
    zeros = [identity for identity, value in probe.unknowns.items() if is_zeros(value)]
    if not zeros or probe.uses("where", "relu") or any(t.kind == "branch" for t in m.traces):
        return
    is_zero = probe.at(operand, probe.generic() | dict.fromkeys(zeros, 0.0)) == 0
    if is_zero and not _is_a_dry_run(m, root.place):
        report(m, root, "zero", root.place, slope)


def _is_a_dry_run(m: Machine, place: Place) -> bool:
    """Zeros stand in for data wherever only shapes or a compiled program are wanted."""
    if m.run.is_test or any(trace.kind == "shapes" or trace.is_rehearsal for trace in m.traces):
        return True
    application = linen_scopes.running(m)
    if application and application.is_init:
        return True
    return any(DRY_RUN.search(call.text) for call in list(place.outwards())[1:])
