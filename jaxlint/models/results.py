"""Whether an array function gives one array or several, which an option may decide."""

from jaxlint.domain.objects import Call, ListValue
from jaxlint.domain.trees import constants
from jaxlint.domain.values import FALSE, Data, Seq, Value, many
from jaxlint.models import tables


def several(call: Call, short: str, typical: Data) -> Value | None:
    """The result, made of arrays like `typical`; None if it is a single one."""
    if _changes_form(call):
        return Data("tree" if typical.tracer else "unknown", typical.tracer)
    if call.name == "jax.scipy.linalg.cho_factor":  # It hands its flag back.
        return Seq((typical, call.get(1, "lower") or (Data() if call.is_open else FALSE)))
    if call.name in tables.SEQUENCE_RESULTS or are_several_asked(call, short):
        typical.shape = None
        return ListValue(many(typical)) if call.name in tables.LIST_RESULTS else many(typical)
    return None


def are_several_asked(call: Call, short: str) -> bool:
    """Whether the number of operands makes the result a tuple."""
    if short == "where":
        return len(call.args) == 1 and "x" not in call.kwargs and not call.is_open
    return short.startswith("atleast_") and (len(call.args) > 1 or call.is_open)


def _changes_form(call: Call) -> bool:
    for position, name in tables.FORM_OPTIONS.get(call.name, {}).items():
        value, default = call.get(position, name), tables.FORM_DEFAULTS.get(name, False)
        if call.is_open if value is None else constants(value) != (default,):
            return True
    return False
