"""What an annotation says about a value that is otherwise unknown."""

import ast
from typing import Literal

from jaxlint.domain.context import Frame
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import FILTERED, UNSEEN, Class, Function, Instance, Scope
from jaxlint.domain.values import NONE, Data, External, Foreign, Kind, Maybe, Value, present
from jaxlint.models import training
from jaxlint.models.tables import KEY_TYPES, names
from jaxlint.syntax.scopes import dotted_name

# "any array" may be JAX's or NumPy's, "numeric" a number too, and "option" a number or a text.
Meaning = Kind | Literal["any array", "numeric", "dropout", "option"] | Class
MEANINGS: dict[str, Meaning] = {
    "jax.Array": "array",
    "jax.numpy.array": "array",  # The function, which is often written for the type.
    "chex.Array": "any array",
    "jax.Ref": "ref",
    "flax.training.train_state.TrainState": training.TRAIN_STATE,
    "builtins.str": "text",
    "numpy.ndarray": "numpy",
    "equinox.nn.Dropout": "dropout",
    **dict.fromkeys(names("int float bool complex", "builtins."), "scalar"),
    **dict.fromkeys(names("Numeric Scalar", "chex."), "numeric"),
    **dict.fromkeys(names("jax.typing.ArrayLike jaxtyping.ArrayLike jaxtyping.Scalar"), "numeric"),
}
NUMERIC = ("array", "any array", "mask", "numeric", "numpy", "scalar")


def refine(
    m: Machine, value: Value, annotation: ast.expr, scope: Scope, *, is_constant: bool = False
) -> Value:
    """If it `is_constant`, only a traced value is believed to be the array that it is called."""
    inner = present(value)
    if type(inner) is not Data or inner.kind not in ("unknown", "tree"):
        return value
    if inner.identity.step == "shape":
        return value  # It is often annotated as an array, and is a tuple all the same.
    cache = m.run.annotations
    if annotation not in cache:
        frame, m.frame = m.frame, Frame(scope)
        try:
            cache[annotation] = _read(m, annotation, 0)
        finally:
            m.frame = frame
    meaning, is_optional = cache[annotation]
    if is_constant and not inner.tracer and meaning in ("array", "mask"):
        return value
    refined = _apply(inner, meaning)
    if refined is inner:
        return value
    # An argument that a transform traces is taken to be there.
    may_be_absent = type(value) is Maybe or (is_optional and inner.kind != "tree")
    return Maybe(refined) if may_be_absent else refined


def refine_result(m: Machine, result: Value, function: Function) -> Value:
    """What is computed from a tracer, and is promised to be an array, is taken to be traced."""
    if type(result) is not Data or result.kind != "unknown" or not result.tracer:
        return result
    promise = getattr(function.node, "returns", None)
    refined = promise and refine(m, result, promise, function.closure)
    if type(refined) is not Data or refined.kind not in ("array", "mask"):
        return result
    return refined.with_notes(refined.notes._replace(is_promised=True))


def as_shown_by(value: Value, cls: Value) -> Value:
    """`isinstance(value, cls)`, or a default of that class, says as much as an annotation."""
    is_vague = type(value) is Data and value.kind in ("unknown", "tree")
    if type(value) is Data and is_vague and type(cls) is Class and _has_instances(cls):
        return _as_instance(value, cls)
    return value


def _as_instance(value: Data, cls: Class) -> Instance:
    is_traced = value.kind == "tree"
    slots: dict[object, Value] = {UNSEEN: NONE} if is_traced else {UNSEEN: NONE, FILTERED: NONE}
    instance = Instance(cls, slots, value.identity, value.tracer)
    # A transform hands its function a copy; anything else may be as old as its name.
    instance.born = instance.born if value.tracer else value.identity.born
    return instance


def _apply(value: Data, meaning: Meaning) -> Value:
    is_traced = value.kind == "tree"
    if type(meaning) is Class:
        return _as_instance(value, meaning)
    if meaning in ("scalar", "numeric", "numpy", "any array") and is_traced:
        return value.as_kind("array")
    if meaning == "any array" and value.tracer and value.tracer.trace.kind == "layer":
        return value.as_kind("array")
    if meaning == "numpy" or (meaning == "option" and not is_traced):
        return Data(identity=value.identity)  # Static here, but often written for a JAX array too.
    if meaning == "dropout":
        return value if is_traced else Foreign("equinox.nn.Dropout")
    if meaning in ("scalar", "text"):
        return Data(meaning, identity=value.identity)
    if meaning in ("array", "key", "mask", "ref"):
        return value.as_kind(meaning)
    return value


def _read(m: Machine, node: ast.expr, depth: int) -> tuple[Meaning, bool]:
    """The meaning, and whether `None` is allowed too."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str) and depth < 4:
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
    if type(value) is Class and _has_instances(value):
        return value, False
    return (MEANINGS.get(value.name, "unknown") if type(value) is External else "unknown"), False


def _has_instances(cls: Class) -> bool:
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
