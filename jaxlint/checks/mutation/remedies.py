"""Where an updated copy can be stored."""

import ast

from jaxlint.checks.remedies import Remedy, safety, span, traced_frames, value_of
from jaxlint.domain.context import Place
from jaxlint.domain.events import Discarded, ItemAssignment
from jaxlint.domain.objects import Descriptor, Instance
from jaxlint.domain.values import Data, Seq, is_array

# The argument that a function copies, where that is not simply its first.
COPIED = {
    "tree_at": (1, "pytree"),
    "tree_deserialise_leaves": (1, "like"),
    "restore_checkpoint": (1, "target"),
    "permutation": (1, "x"),
    "shuffle": (1, "x"),
    "incremental_update": (1, "old_tensors"),
}
# No argument is certainly the original.
OF_SEVERAL = ("where", "concatenate", "maximum", "minimum", "checkify", "map", "map_with_path")


def _can_assign(place: Place, target: ast.expr) -> bool:
    """False if the target is known to be part of something frozen."""
    if not isinstance(target, ast.Attribute | ast.Subscript):
        return True
    owner = value_of(place, target.value)
    if type(owner) is not Instance or isinstance(target, ast.Subscript):
        return type(owner) is not Seq and not (type(owner) is Instance and owner.cls.is_record)
    member, family = owner.cls.find(target.attr), owner.cls.family
    if type(member) is Descriptor and member.kind == "property":
        return member.setter is not None
    if family in ("equinox", "linen"):
        return place.frame.name in ("__init__", "__post_init__")
    heads = [head for cls in owner.cls.lineage if cls.node for head in cls.node.decorator_list]
    is_frozen = any("frozen=True" in ast.unparse(head) for head in heads)
    return family not in ("namedtuple", "struct") and not is_frozen


def updated_copy(event: ItemAssignment) -> Remedy:
    place, item = event.place, event.place.node
    if event.operator == "del" or not isinstance(item, ast.Subscript):
        return ()
    array = value_of(place, item.value)
    trace = array.tracer.trace if type(array) is Data and array.tracer else None
    # In a helper, the caller may have been meant to see the update.
    is_own = trace is not None and len(traced_frames(place, trace)) == 1
    kind = safety(place, trace) if trace and is_own else "unsafe"
    return ("item", kind) if _can_assign(place, item.value) else ()


def assigned(event: Discarded) -> Remedy:
    original = _original(event)
    if original is None or not _can_assign(event.place, original):
        return ()
    if isinstance(original, ast.Subscript) and _may_be_of_an_array(event.place, original):
        return ()
    return "assign", span(event.place, original)


def _may_be_of_an_array(place: Place, item: ast.Subscript) -> bool:
    is_sliced = isinstance(item.slice, ast.Slice | ast.Tuple)
    return is_sliced or is_array(value_of(place, item.value))


def _original(event: Discarded) -> ast.expr | None:
    """What was copied, if the statement makes the copy itself and not through a helper."""
    call = event.place.node
    name = event.operation.removesuffix("()").rpartition(".")[2]
    if not isinstance(call, ast.Call) or name in OF_SEVERAL:
        return None
    if getattr(call.func, "attr", getattr(call.func, "id", "")) != name:
        return None
    if event.operation.startswith(".at["):
        return _updated(call)
    if event.operation.startswith("."):
        receiver = call.func.value if isinstance(call.func, ast.Attribute) else None
        return (receiver and _updated(receiver)) or receiver
    position, keyword = COPIED.get(name, (0, "x"))
    if any(isinstance(argument, ast.Starred) for argument in call.args[: position + 1]):
        return None
    named = next((given.value for given in call.keywords if given.arg == keyword), None)
    return call.args[position] if position < len(call.args) else named


def _updated(node: ast.expr) -> ast.expr | None:
    """The `x` of `x.at[i].set(a).at[j].set(b)`."""
    match node:
        case ast.Call(func=ast.Attribute(value=ast.Subscript(value=ast.Attribute() as at))):
            return (_updated(at.value) or at.value) if at.attr == "at" else None
    return None
