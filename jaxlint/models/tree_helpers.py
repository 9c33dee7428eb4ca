"""Helpers of JAX, Flax and Optax whose results are traced throughout if their arguments are."""

from jaxlint.domain.machine import Machine, Model
from jaxlint.domain.objects import Call, DictValue, Instance, ListValue
from jaxlint.domain.trees import CONTAINERS, item_at, nodes
from jaxlint.domain.values import Data, Entries, Identity, Seq, Value, many
from jaxlint.models import opaque, pytrees
from jaxlint.models.tables import each
from jaxlint.models.tracers import certain_tracer

ARITHMETIC = ("add", "add_scale", "div", "mul", "scale", "sub")


def _is_all_traced(tree: Value | None) -> bool:
    parts = nodes([tree]) if tree else []
    found = [part for part in parts if type(part) not in CONTAINERS]
    is_seen = not any(type(part) is Instance for part in parts)
    return is_seen and bool(found) and all(certain_tracer(leaf, gradients=True) for leaf in found)


def rearranged(m: Machine, call: Call) -> Data:
    """The leaves of an argument in another container, or arithmetic on them."""
    is_traced = any(map(_is_all_traced, call.values))
    result = opaque.call_unknown(m, call)
    return result.as_kind("tree") if is_traced and result.tracer else result


def _flatten_dict(m: Machine, call: Call) -> Value:
    is_traced = not call.kwargs.keys() - {"xs", "sep"} and _is_all_traced(call.get(0, "xs"))
    result = opaque.call_unknown(m, call)
    if not is_traced or len(call.args) > 1:
        return result
    return DictValue(Entries({}, result.as_kind("tree")))


def _leaves_with_paths(m: Machine, call: Call) -> Value:
    found = pytrees.tree_leaves(m, call)
    leaf = item_at(m.elements(found, call.node), Identity())
    pairs = ListValue(many(Seq((Data(), leaf))))
    return Seq((pairs, Data())) if "flatten" in call.name else pairs


MODELS: dict[str, Model] = {
    **each(rearranged, "jax.tree.unflatten flax.core.unfreeze flax.traverse_util.unflatten_dict"),
    **{f"optax.tree.{name}": rearranged for name in ARITHMETIC},
    **{f"optax.tree_utils.tree_{name}": rearranged for name in ARITHMETIC},
    "flax.traverse_util.flatten_dict": _flatten_dict,
    **each(_leaves_with_paths, "flatten_with_path leaves_with_path", "jax.tree."),
}
