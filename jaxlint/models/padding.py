"""A mask from elsewhere that blanks out padding, after a singular operation has met it.

Padding is mostly zeros. Nothing shows that the operand is padded too, so this is for JAX708 alone.
"""

import math

from jaxlint.domain.formulas import Formula, Formulas
from jaxlint.domain.machine import Machine
from jaxlint.models.masking import LINEAR, is_unguarded, report
from jaxlint.models.probing import SINGULAR, Probe, beneath, number, spelling
from jaxlint.patterns import regex

MARKS_PADDING = regex(r"(?i)(\b|_)(mask|valid|supp(ort)?|active)(\b|_)")
OTHER_MASK = regex(r"(?i)keep|drop|causal|bc_|bound")
# What is made safe, and settings that are the same for every item.
NO_PADDING = regex(r"(?i)safe|prob|rate|scale|eps|temp")
NEAR = (*LINEAR, "mul", "square", "pow")


def check_where(m: Machine, formulas: Formulas, where: Formula) -> None:
    mask, *branches = where.operands
    test = Probe(formulas, [mask])
    if any(step.operation not in ("same", "expand_dims") for step in test.formulas.values()):
        return  # A mask that is computed here shows where it points, and is probed.
    if not MARKS_PADDING.search(name := spelling(where, 0)) or OTHER_MASK.search(name):
        return
    for branch, filler in (branches, branches[::-1]):
        if math.isfinite(number(formulas, filler)):
            for formula, *_ in beneath(formulas, branch, NEAR.__contains__):
                if _may_meet_a_zero(formulas, formula):
                    report(m, where, "hidden", formula.place, None)


def _may_meet_a_zero(formulas: Formulas, formula: Formula) -> bool:
    if formula.operation not in SINGULAR or formula.operation.startswith("exp"):
        return False
    operand = spelling(formula, formula.operation in ("truediv", "xlogy"))
    return not NO_PADDING.search(operand) and is_unguarded(formulas, formula)
