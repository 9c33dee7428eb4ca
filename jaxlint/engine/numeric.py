"""Which parameters a caller's `jit` would trace, going by how the function treats them."""

import ast
import re
from typing import NamedTuple

from jaxlint.domain.objects import Function
from jaxlint.domain.values import Kind
from jaxlint.engine.traits import ARRAYS, traits_of
from jaxlint.models import backends, demands
from jaxlint.patterns import regex
from jaxlint.source import Source
from jaxlint.syntax import scopes, spellings

ARRAY_TYPE = regex(
    r"\b(J[Aa][Xx]|Device|Real|Float|Int|Complex)?(Array|Scalar)(Like)?\b(?!\[)"
    r"|\b(Numeric|TensorLike|JTensor)\b(?!\[)"
)
JAX_ARRAY = regex(r"\bArray\b|\bjnp\.ndarray")
NO_ARRAY = regex(r"\b(str|bool|Callable|Sequence|tuple|dict|Mapping|PyTree|Iterable)\b|^list", re.I)
# What a caller would mark as static, or close over.
STATIC_NAME = regex(
    r"shape|(?<!step_)(?<!step)size|dim|ax[ei]s|^[dkmnN]$|eps|tol\b|tolerance|dropout"
    r"|(^|_)(n|num|len|length|order|degree|steps|rank|ord|index|idx|depth|width|height)(_|$)"
)
# What changes from step to step, and so is traced by any loop around the function.
COUNTER = regex(r"t|time|(time_?|global_|train_)?step|count|iteration")
STATE = regex(r"(?!(return|use|is|has|with|keep)_)([a-z]+_)*(state|carry)|primals|tangents")
SHIM_AS_NP = regex(r"from [\w.]+ import numpy as np\b")
LAYER_INPUT = regex(r"x|inputs?|obs|observations?|hidden_states|images?")
ON_REALS = (ast.Div, ast.Pow, ast.MatMult)
ON_INTEGERS = (ast.FloorDiv, ast.Mod, ast.LShift, ast.RShift)


class Uses(NamedTuple):
    """The names that a function treats in each way."""

    as_arrays: set[str]
    in_arithmetic: set[str]
    as_reals: set[str]
    as_integers: set[str]
    handed_on: set[str]


def traced_parameters(function: Function) -> dict[str, Kind]:
    node, text = function.node, function.closure.source.text
    traits = traits_of(function)
    jnp = "np" if SHIM_AS_NP.search(text) else "jnp"
    computes = traits.has((*ARRAYS, f"{jnp}.")) or bool(backends.NAMED.search(traits.code))
    if not computes and "jax" not in text:
        return {}
    given = (*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs)
    written = " ".join(ast.unparse(p.annotation) for p in given if p.annotation)
    uses = _uses(node, jnp, traits.source) if computes or JAX_ARRAY.search(written) else None
    kinds = {parameter.arg: _kind(function, parameter, uses) for parameter in given}
    return {name: kind for name, kind in kinds.items() if kind != "unknown"}


def layer_inputs(call: Function) -> dict[str, Kind]:
    """Any other argument of a layer with no annotation may be a size, or a table of constants."""
    required = (p for p in call.node.args.args[1:2] if p.arg not in call.defaults)
    untyped = (p.arg for p in required if not scopes.declared_type(p))
    return {name: "tree" for name in untyped if LAYER_INPUT.fullmatch(name)}


def _kind(function: Function, parameter: ast.arg, uses: Uses | None) -> Kind:
    name, is_required = parameter.arg, parameter.arg not in function.defaults
    written = scopes.declared_type(parameter)
    if STATIC_NAME.search(name):
        return "unknown"
    if ARRAY_TYPE.search(written) and not NO_ARRAY.search(written):
        return "array"
    if (
        uses
        and is_required
        and STATE.fullmatch(name)
        and (not written or written.endswith("State"))
    ):
        return "tree"
    if uses is None or written not in ("", "int", "float"):
        return "unknown"
    if written == "float" and function.name not in scopes.CONSTRUCTORS:
        is_number = name in uses.as_arrays | uses.in_arithmetic
        is_number |= is_required and name in uses.handed_on
    else:
        is_real = is_required and name in uses.as_reals - uses.as_integers
        is_number = not written and (is_real or name in uses.as_arrays)
    return "array" if is_number or (is_required and COUNTER.fullmatch(name)) else "unknown"


def _uses(function: ast.AST, jnp: str, source: Source) -> Uses:
    uses = Uses(set(), set(), set(), set(), set())
    for node in scopes.walk(function):
        if type(node) is ast.Call:
            owner, _, name = spellings.usual_name(node.func, source).rpartition(".")
            if owner in (jnp, "np") or backends.is_backend(owner):
                count = demands.ARRAY_OPERANDS.get(f"jax.numpy.{name}", 0)
                later = demands.LATER_ARRAY_OPERANDS.get(f"jax.numpy.{name}", ())
                operands = (a for i, a in enumerate(node.args) if i < count or i in later)
                uses.as_arrays.update(_names(*operands))
            elif name == "range":
                uses.as_integers.update(_names(*node.args))
            else:
                uses.handed_on.update(_names(*scopes.arguments(node)))
        elif type(node) is ast.BinOp:
            sides = [node.left] if type(node.op) is ast.Pow else [node.left, node.right]
            uses.in_arithmetic.update(_names(*sides))
            if isinstance(node.op, ON_INTEGERS):
                uses.as_integers.update(_names(*sides))
            elif isinstance(node.op, ON_REALS) or any(map(_is_real, sides)):
                uses.as_reals.update(_names(*sides))
        elif type(node) is ast.BoolOp and type(last := node.values[-1]) is ast.Call:
            called = spellings.usual_name(last.func, source)
            if type(node.op) is ast.Or and called.startswith(f"{jnp}."):
                uses.as_arrays.update(_names(node.values[0]))  # `scale or jnp.ones(n)`
        elif type(node) is ast.Compare and any(map(_is_threshold, (node.left, *node.comparators))):
            uses.as_reals.update(_names(node.left, *node.comparators))
        elif type(node) is ast.Slice:
            uses.as_integers.update(_names(node.lower, node.upper, node.step))
    return uses


def _names(*nodes: ast.expr | None) -> list[str]:
    return [node.id for node in nodes if type(node) is ast.Name]


def _is_real(node: ast.expr) -> bool:
    return type(node) is ast.Constant and type(node.value) is float


def _is_threshold(node: ast.expr) -> bool:
    """A comparison with zero or one mostly switches an option off."""
    return _is_real(node) and getattr(node, "value", 0) not in (0, 1)
