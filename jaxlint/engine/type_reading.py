"""What a type expression means to the analysis."""

import ast
from typing import Literal, NamedTuple

from jaxlint.domain.context import Frame
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, Scope
from jaxlint.domain.values import Data, External, Identity, Kind, Value
from jaxlint.models import frameworks, training
from jaxlint.models.tables import KEY_TYPES, names
from jaxlint.syntax.scopes import dotted_name


class Items(NamedTuple):
    """A container, with what each position holds, or with one meaning for all."""

    meanings: "tuple[Meaning, ...]"
    is_mapping: bool = False


class Alias(NamedTuple):
    """As the step of an identity with no parent: the type expression that it stands for."""

    node: ast.expr
    scope: Scope


# "any array" may be JAX's or NumPy's, "numeric" a number too, and "option" a number or a text.
Meaning = Kind | Literal["any array", "numeric", "dropout", "option"] | Class | Items
MEANINGS: dict[str, Meaning] = {
    "jax.Array": "array",
    "jax.numpy.array": "array",  # The function, which is often written for the type.
    "chex.Array": "any array",
    "jax.Ref": "ref",
    "flax.training.train_state.TrainState": training.TRAIN_STATE,
    "builtins.str": "text",
    **dict.fromkeys(frameworks.VARIABLES, "variable"),
    "numpy.ndarray": "numpy",
    "equinox.nn.Dropout": "dropout",
    **dict.fromkeys(names("int float bool complex", "builtins."), "scalar"),
    **dict.fromkeys(names("Numeric Scalar", "chex."), "numeric"),
    **dict.fromkeys(names("jax.typing.ArrayLike jaxtyping.ArrayLike jaxtyping.Scalar"), "numeric"),
}
NUMERIC = ("array", "any array", "mask", "numeric", "numpy", "scalar")
BUILTINS = {name: MEANINGS[f"builtins.{name}"] for name in names("bool complex float int str")}
PLAIN: dict[str, Meaning] = {**BUILTINS, **dict.fromkeys(names("Any dict list tuple"), "unknown")}
SEQUENCES = names("Iterable List Sequence Tuple list tuple")
MAPPINGS = names("Dict Mapping dict")
MAX_DEPTH = 4


def alias(m: Machine, node: ast.expr) -> Data:
    """The value of an expression such as `Float[Array, "n"]`."""
    return Data(identity=Identity(step=Alias(node, m.frame.scope)))


def type_variable(m: Machine, call: Call) -> Value:
    bound = next((k.value for k in getattr(call.node, "keywords", ()) if k.arg == "bound"), None)
    return alias(m, bound) if bound else Data()


def read(m: Machine, annotation: ast.expr, scope: Scope, depth: int = 0) -> tuple[Meaning, bool]:
    """The meaning, and whether `None` is allowed too."""
    if plain := _read_plainly(annotation):
        return plain, False
    cache = m.run.annotations
    if annotation not in cache:
        frame, m.frame = m.frame, Frame(scope)
        try:
            cache[annotation] = _read(m, annotation, depth)
        finally:
            m.frame = frame
    return cache[annotation]


def _read_plainly(node: ast.expr) -> Meaning | None:
    """Most annotations are names that no program binds to anything else, and need no lookup."""
    head = node.value if type(node) is ast.Subscript else node
    if type(head) is not ast.Name:
        return None
    if head.id == "Callable":
        return "unknown"
    return PLAIN.get(head.id) if head is node else None


def _read(m: Machine, node: ast.expr, depth: int) -> tuple[Meaning, bool]:
    if plain := _read_plainly(node):
        return plain, False
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and depth < MAX_DEPTH:
        try:
            return _read(m, ast.parse(node.value.strip(), mode="eval").body, depth + 1)
        except (SyntaxError, ValueError, RecursionError):
            return "unknown", False
    if isinstance(node, ast.BinOp):
        return _union(m, [node.left, node.right], depth)
    if isinstance(node, ast.Subscript):
        head = dotted_name(node.value).rpartition(".")[2]
        parts = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
        if head in ("Optional", "Union"):
            return _union(m, [*parts, *([ast.Constant(None)] if head == "Optional" else [])], depth)
        if head == "Literal" and all(type(getattr(part, "value", 0)) is str for part in parts):
            return "text", False
        if head in SEQUENCES or (head in MAPPINGS and len(parts) == 2):
            return _items(m, parts, head in MAPPINGS, depth), False
        generic = m.evaluate(node.value) if dotted_name(node.value) else None
        is_shaped = (
            type(generic) is External and generic.name.startswith("jaxtyping.") and head != "PyTree"
        )
        if parts and (head == "Annotated" or is_shaped):
            meaning, is_optional = _read(m, parts[0], depth)
            special: dict[str, Meaning] = {"Bool": "mask", "Key": "key"}
            return special.get(head, meaning) if meaning == "array" else meaning, is_optional
        return _read(m, node.value, depth)
    name = dotted_name(node)
    if name.rpartition(".")[2] in KEY_TYPES:
        return "key", False
    value = m.evaluate(node) if name else None
    if type(value) is Class and value.is_variable:
        return "variable", False
    if type(value) is Class and has_instances(value):
        return value, False
    if type(value) is Data and type(step := value.identity.step) is Alias and depth < MAX_DEPTH:
        return read(m, step.node, step.scope, depth + 1)
    return (MEANINGS.get(value.name, "unknown") if type(value) is External else "unknown"), False


def _items(m: Machine, parts: list[ast.expr], is_mapping: bool, depth: int) -> Meaning:
    written = [part for part in parts[is_mapping:] if getattr(part, "value", None) is not ...]
    readings = (_read(m, part, depth) for part in written)
    meanings = tuple("unknown" if is_optional else meaning for meaning, is_optional in readings)
    if is_mapping and any(meaning in NUMERIC for meaning in meanings):
        return "unknown"  # `dict[str, Array]` is often written for a nest of dicts.
    return Items(meanings, is_mapping) if set(meanings) - {"unknown"} else "unknown"


def has_instances(cls: Class) -> bool:
    return cls.node is not None and not cls.is_interface and not _is_a_marker(cls)


def _is_a_marker(cls: Class) -> bool:
    """An empty class, such as `Batched[T]`, is written for the reader and has no instances."""
    return cls.family == "plain" and not (cls.member_names or cls.fields or cls.has_unknown_base)


def _union(m: Machine, parts: list[ast.expr], depth: int) -> tuple[Meaning, bool]:
    others = [part for part in parts if not (isinstance(part, ast.Constant) and part.value is None)]
    readings = [_read(m, part, depth) for part in others]
    is_optional = len(others) < len(parts) or any(optional for _, optional in readings)
    meanings = [meaning for meaning, _ in readings]
    if meanings and all(meaning == meanings[0] for meaning in meanings):
        return meanings[0], is_optional
    if meanings and all(meaning in ("scalar", "text", "option") for meaning in meanings):
        return "option", is_optional
    numeric = all(meaning in NUMERIC for meaning in meanings)
    return "numeric" if numeric and meanings else "unknown", is_optional
