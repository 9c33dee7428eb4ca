"""JAX801: a plain transform over an Equinox module that needs the filtered form."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import Untraceable

FILTERED = ("jit", "grad", "value_and_grad", "vmap", "pmap", "checkpoint", "jacfwd", "jacrev")


def check(event: Untraceable) -> Report | None:
    if not event.module:
        return None
    if event.transform.startswith("optax."):
        return Report(
            f"`{event.transform}` cannot keep a state for `{event.parameter}`: "
            f"`{event.module}` holds {event.what}",
            "raises TypeError",
            f"pass only the arrays: `eqx.filter({event.parameter}, eqx.is_inexact_array)`",
        )
    name = short_name(event.transform)
    action = "return this result" if event.is_result else f"trace `{event.parameter}`"
    return Report(
        f"`{name}` cannot {action}: `{event.module}` holds {event.what}",
        "raises TypeError",
        f"use `eqx.filter_{name}`"
        if name in FILTERED
        else "pass only the arrays: `params, static = eqx.partition(model, eqx.is_array)`",
        ((event.wrapped_at, "traces every leaf"),) if event.wrapped_at != event.place else (),
    )
