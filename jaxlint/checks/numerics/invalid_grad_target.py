"""JAX704: a function or an argument that cannot be differentiated."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import InvalidGradient

PHRASES = {
    "result": (
        "needs a real scalar result, but the function returns {}",
        "reduce it to a scalar; return other values as `(loss, aux)`, with `has_aux=True`",
    ),
    "pair": (
        "with `has_aux=True` needs a pair, but the function returns {}",
        "return `(loss, aux)`, or drop `has_aux`",
    ),
    "input": (
        "cannot differentiate `{}`, which holds integers",
        "pass floats, move the integers to another argument, or set `allow_int=True`",
    ),
    "position": ("differentiates {}", "pass the differentiated argument by position"),
}


def check(event: InvalidGradient) -> Report:
    problem, remedy = PHRASES[event.problem]
    message = f"`{short_name(event.transform)}` {problem.format(event.what)}"
    return Report(message, "raises TypeError", remedy)
