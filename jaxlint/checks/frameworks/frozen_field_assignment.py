"""JAX802: a field of a frozen object is set after its construction."""

from jaxlint.checks.report import Report
from jaxlint.domain.hazards import FrozenAssignment

ADVICE = {
    "equinox": ("raises FrozenInstanceError", "make a changed copy with `eqx.tree_at`"),
    "linen": (
        "raises SetAttributeFrozenModuleError",
        "assign it in `setup`, keep state in a variable's `.value`, or use `.clone(...)`",
    ),
    "mapping": ("raises ValueError", "make a changed copy with `.copy({...})`, or `unfreeze` it"),
    "setup": (
        "raises SetAttributeInModuleSetupError",
        "store the value under another name, or set the field in `__post_init__`",
    ),
    "struct": ("raises FrozenInstanceError", "make a changed copy with `.replace(...)`"),
}


def check(event: FrozenAssignment) -> Report:
    label, remedy = ADVICE.get(event.family, ADVICE["struct"])
    if event.family == "container":
        message = f"`{event.name}` cannot be changed: Linen freezes a module's lists and dicts"
        return Report(message, "raises", "fill a local list or dict, and assign it once")
    if event.is_undeclared:
        message = f"`{event.name}` cannot be set: `{event.owner}` does not declare such a field"
        return Report(message, label, f"annotate `{event.name}` in the class's body")
    return Report(f"`{event.name}` cannot be set: a `{event.owner}` is frozen", label, remedy)
