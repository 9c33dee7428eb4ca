"""A product with a mask, and an update under one, which hide items as a `where` does."""

from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.machine import Machine
from jaxlint.domain.values import Const, Value
from jaxlint.models.masking import check_where
from jaxlint.models.probing import COMPARISONS, Probe, beneath, formula_of, is_small, number
from jaxlint.source import Node

MASKS = (*COMPARISONS, "and", "or", "not")
MAX_STEPS = 4


def check_product(m: Machine, formulas: Formulas, product: Formula) -> None:
    """`(x > 0) * log(x)`. The mask may be one factor of several."""
    for side, other in (product.operands, product.operands[::-1]):
        factors = (result for _, result, _ in beneath(formulas, side, "mul".__eq__))
        mask = next((factor for factor in factors if _is_a_mask(formulas, factor)), None)
        if mask and _is_a_guard(formulas, mask, other):
            check_where(m, formulas, Formula("mul", (mask, other, Const(0)), product.place))


def _is_a_guard(formulas: Formulas, mask: Value, masked: Value) -> bool:
    """Most masks are for padding or pick a range. A guard tests for zero, and no other sum."""
    test, below = Probe(formulas, [mask]).formulas, Probe(formulas, [masked]).formulas
    if any(step.operation == "sum" and key not in test for key, step in below.items()):
        return False
    comparisons = (step for step in test.values() if step.operation in COMPARISONS)
    return all(
        number(formulas, c.operands[1]) == 0 or is_small(formulas, c, 1) for c in comparisons
    )


def check_update(m: Machine, index: Value, new: Value, array: Value, node: Node) -> None:
    """`(1 / x).at[x == 0].set(0)`."""
    if m.formulas is not None and _is_a_mask(m.formulas, index):
        check_where(m, m.formulas, Formula(".at[...].set()", (index, new, array), m.at(node)))


def check_selection(m: Machine, mask: Value, terms: Value, node: Node) -> None:
    """`jnp.sum(jnp.log(x), where=x > 0)`."""
    if m.formulas is not None and _is_a_mask(m.formulas, mask):
        check_where(m, m.formulas, Formula("where", (mask, terms, Const(0)), m.at(node)))


def _is_a_mask(formulas: Formulas, value: Value) -> bool:
    """A comparison, which may have been cast, given more axes or subtracted from one."""
    for _ in range(MAX_STEPS):
        formula = formula_of(formulas, value)
        if formula is None or formula.operation in MASKS:
            return formula is not None
        is_complement = formula.operation == "sub" and number(formulas, formula.operands[0]) == 1
        if not is_complement and formula.operation not in ("same", "expand_dims"):
            break
        value = formula.operands[-1]
    return False
