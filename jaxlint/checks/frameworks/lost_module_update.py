"""JAX805: an NNX object changes under a plain JAX transform and is not returned."""

from jaxlint.checks.report import Report, short_name
from jaxlint.domain.hazards import LostModuleUpdate


def check(event: LostModuleUpdate) -> Report:
    name = short_name(event.trace.name)
    how = "that it closes over" if event.is_captured else "that it does not return"
    return Report(
        f"a function under `{name}` changes an NNX object {how}",
        "raises TraceContextError" if event.is_captured else "only a copy changes",
        f"pass the object to `nnx.{name.removeprefix('lax.')}`, or pass it in and return it",
        ((event.change, "changes it"),),
    )
