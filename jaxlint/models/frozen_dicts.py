"""Flax's `FrozenDict`, which cannot be changed, and whose `copy` takes the entries to replace."""

import ast

from jaxlint.domain.hazards import FrozenAssignment
from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call, DictValue
from jaxlint.domain.values import Data, Identity, Value
from jaxlint.models import data, opaque, tree_helpers
from jaxlint.models.tables import each

FROZEN = ("frozen", None)  # The step of its identity.


def _freeze(m: Machine, call: Call) -> Value:
    """Its methods are not a dict's, so it is an unknown object of which some items are known."""
    table = call.get(0, "xs")
    # Taken first, as a dict that is handed to an unknown callee may get other entries.
    entries = dict(table.content.known) if type(table) is DictValue else {}
    result = tree_helpers.rearranged(m, call).renamed(Identity(step=FROZEN))
    for key, item in entries.items():
        if type(item) is Data:  # A dict inside it is frozen too, and so is no longer that dict.
            data.store_part(m, result.identity, key, item)
    return result


def check_store(m: Machine, table: Data, node: ast.Subscript) -> None:
    if table.identity.step is FROZEN:
        m.emit(FrozenAssignment(m.at(node), m.at(node).text, "FrozenDict", "mapping"))


def is_an_update(call: Call) -> bool:
    """The `copy` of a plain dict takes no argument, and that of an array no dict."""
    return len(call.values) == 1 and type(call.values[0]) is DictValue


def updated(m: Machine, table: Data, call: Call) -> Value:
    return m.updated(opaque.call_method(m, table, "copy", call), ".copy()", call.node)


def _copy(m: Machine, call: Call) -> Value:
    return m.updated(opaque.call_unknown(m, call), "flax.core.copy", call.node)


MODELS: dict[str, Model] = {
    **each(_freeze, "freeze FrozenDict frozen_dict.freeze frozen_dict.FrozenDict", "flax.core."),
    **each(_copy, "copy frozen_dict.copy", "flax.core."),
}
