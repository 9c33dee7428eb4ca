"""JAX703: a guard that keeps a singular point out of the value, but not out of the gradient."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import Flaw, MaskedSingularity

SECOND_WHERE = (
    "make the operand safe first, with a second `where`: `jnp.where(ok, f(jnp.where(ok, x, 1)), y)`"
)
GUARDS = {"add": "adding to the result", "square": "squaring", "mul": "multiplying by a mask"}
# What is said of the other place, and what to write.
PHRASES: dict[Flaw, tuple[str, str]] = {
    "hidden": ("is evaluated on the unselected items too", SECOND_WHERE),
    "repaired": ("is evaluated on the replaced items too", SECOND_WHERE),
    "late": (
        "has no finite derivative at zero",
        "guard the operand, not the result, as in `jnp.sqrt(jnp.sum(x * x) + eps)`",
    ),
    "landing": (
        "can give exactly that point",
        "stop short of the point by an epsilon, or select a safe operand with `jnp.where`",
    ),
    "diagonal": (
        "pairs each point with itself",
        "add an epsilon, or the identity matrix, before taking the root",
    ),
    "distance": (
        "is zero where the two points coincide",
        "use the squared distance, or select a safe operand with `jnp.where` before the root",
    ),
    "squared": ("has no finite derivative at zero", "sum the squares: `jnp.sum(x * x)`"),
    "zero": (
        "gets what was made by `jnp.zeros`",
        "sum the squares in place of a squared norm, or add an epsilon under the root",
    ),
    "overflow": (
        "is infinite in float32 once its operand passes 88",
        "use `jax.nn.sigmoid` or `jax.nn.softplus`, which stay finite",
    ),
}


def phrase(event: MaskedSingularity, verb: str, article: str, label: str) -> Report:
    here, there = event.place.text, event.at.text
    if event.flaw == "landing":
        message = f"`{there}` reaches the singular point of `{here}`"
    elif event.flaw == "distance":
        message = f"`{here}` has no finite derivative where `{there}` is zero"
    elif event.flaw == "zero":
        message = f"`{here}` has no finite derivative at the zeros that it is first given"
    elif event.flaw == "overflow":
        message = f"`{here}` has no finite derivative where `{there}` overflows"
    elif event.flaw == "diagonal":
        message = f"`{here}` is singular on the diagonal, where each difference is zero"
    else:
        guard = GUARDS.get(event.guard)
        message = (
            f"{guard or f'`{event.guard}`'} {verb} keep the singular point of `{there}` "
            f"out of {article} gradient"
        )
    note, advice = PHRASES[event.flaw]
    return Report(message, label, advice, ((event.at, note),))


def check(event: MaskedSingularity) -> Report | None:
    if event.differentiated_by is None:
        return None
    report = phrase(event, "does not", "the", "the gradient is NaN there")
    cause = (event.differentiated_by.place, "differentiates it")
    return report._replace(evidence=(*report.evidence, cause))
