"""The transforms that wrap a function, and the model that runs each."""

import ast
from collections.abc import Callable
from typing import NamedTuple

from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Class, Partial, Transformed
from jaxlint.domain.store import Cell
from jaxlint.domain.values import Data, External, OneOf, Value, present
from jaxlint.models import (
    caches,
    derivatives,
    mapping,
    pallas,
    shard_map,
    signatures,
    staging,
    validity,
)
from jaxlint.models.spending import is_dropped
from jaxlint.models.tables import each
from jaxlint.models.tracers import use_buffers
from jaxlint.per_node import per_node
from jaxlint.syntax.scopes import own_statements


class Transform(NamedTuple):
    apply: Callable[[Machine, Transformed, Call], Value]
    options: tuple[str, ...] = ()  # Those that may be passed by position, after the function.


GRADIENTS = "grad value_and_grad jacfwd jacrev hessian"
TRANSFORMS = {
    **each(Transform(staging.jit), "jax.jit equinox.filter_jit flax.nnx.jit flax.linen.jit"),
    **each(
        Transform(staging.checkpoint),
        "jax.checkpoint equinox.filter_checkpoint flax.nnx.remat flax.linen.remat",
    ),
    **each(
        Transform(staging.shapes_only, ("static_argnums",)),
        "jax.make_jaxpr equinox.filter_make_jaxpr",
    ),
    **each(Transform(mapping.vmap, ("in_axes", "out_axes", "axis_name")), "jax.vmap flax.nnx.vmap"),
    **each(Transform(mapping.vmap), "equinox.filter_vmap equinox.filter_pmap flax.nnx.pmap"),
    **each(Transform(derivatives.grad, ("argnums", "has_aux")), f"{GRADIENTS} jacobian", "jax."),
    **each(Transform(derivatives.grad), GRADIENTS, "equinox.filter_"),
    **each(Transform(derivatives.grad), "grad value_and_grad", "flax.nnx."),
    **each(
        Transform(derivatives.custom_derivative, ("nondiff_argnums",)),
        "jax.custom_jvp jax.custom_vjp",
    ),
    **each(Transform(derivatives.custom_derivative), "jvp vjp", "equinox.filter_custom_"),
    **each(
        Transform(shard_map.apply, ("mesh", "in_specs", "out_specs")),
        "jax.shard_map flax.nnx.shard_map",
    ),
    "jax.pmap": Transform(mapping.vmap, ("axis_name",)),
    "flax.nnx.scan": Transform(mapping.module_scan),
    **each(Transform(mapping.lifted), "flax.linen.vmap flax.linen.scan"),
    "jax.numpy.vectorize": Transform(mapping.vectorize),
    "jax.experimental.checkify.checkify": Transform(staging.checkify),
    pallas.PREFIX + "pallas_call": Transform(pallas.call_kernel),
    "functools.cache": Transform(caches.memoised),
}
WRAPPERS = ("jax.jit", "jax.vmap", "jax.pmap", "equinox.filter_jit", "flax.nnx.jit")
MAX_WRAPPERS = 32


def wrap(m: Machine, call: Call) -> Value:
    """`jit(f, ...)`, or `jit(...)` as a decorator."""
    options = dict(call.kwargs)
    function = call.get(0) or options.pop("fun", None) or options.pop("f", None)
    function = function or options.pop("kernel", None)
    if function is None:
        return Data() if call.rest else Partial(External(call.name), (), options, call.is_open)
    options |= dict(zip(TRANSFORMS[call.name].options, call.args[1:], strict=False))
    function = present(function)
    if _is_wrapped_too_often(function):
        return Data()
    if call.name.startswith("flax.linen.") and ("methods" in options or len(call.args) > 1):
        return Data()  # Which method is lifted, or how, is not read.
    if call.name.startswith("flax.linen.") and _makes_a_layer(function):
        # The lifted class takes the same options. Only a scanned layer gives another result.
        return Data() if call.name.endswith("scan") else function
    result = Transformed(call.name, function, options, m.at(call.node), call.is_open, m.guards)
    # What was meant to be static is then not known, and one finding is enough.
    result.is_open |= validity.has_unknown_parameter(m, result)
    result.is_open |= _is_the_plain_alternative(m, result)
    signatures.check(m, result)
    if type(function) is Class and call.name.startswith("flax.linen."):
        # Linen lifts a class by transforming its `__call__`.
        result.function = function.find("__call__") or Data()
        members = Cell({"__call__": result})
        return Class(
            function.name, function.node, members, function.lineage, function.fields, "linen"
        )
    if type(function) is Transformed and function in m.unentered[-8:]:
        m.unentered.remove(function)  # It will be entered through this one.
    if not m.frame.scope.is_class:
        m.unentered.append(result)
    is_idle = call.name in WRAPPERS and is_dropped(call.node, m.frame) and not m.run.is_test
    # In a `try` it may check the options, and at the top level it may be there to be shown.
    is_idle &= not m.catches_since and m.frame.function is not None
    return m.updated(result, call.name, call.node, "wrapper") if is_idle else result


def _is_the_plain_alternative(m: Machine, jit: Transformed) -> bool:
    """The `else` of `if static_names:`, which a function that has some does not reach."""
    function = m.frame.function
    if not (m.guards and function and jit.name.endswith("jit")):
        return False
    if any("static" in option for option in jit.options):
        return False
    tests = {guard.place.node for guard in m.guards if guard.place.frame is m.frame}
    branches = (s for s in own_statements(function.node) if type(s) is ast.If and s.test in tests)
    return any(map(_names_static_arguments, branches))


@per_node
def _names_static_arguments(branch: ast.If) -> bool:
    return "static_arg" in ast.unparse(branch)


def _is_wrapped_too_often(function: Value) -> bool:
    """Each transform looks through all those inside it for the function's parameters."""
    for _ in range(MAX_WRAPPERS):
        if not isinstance(function, (Transformed, Partial)):
            return False
        function = function.function
    return True


def _makes_a_layer(value: Value) -> bool:
    """Whether it stands for a class whose `__call__` is not at hand."""
    if type(value) is External:
        return value.name.rpartition(".")[2][:1].isupper()
    inner = (value.function,) if type(value) is Partial else getattr(value, "options", ())
    is_choice = isinstance(value, (Partial, OneOf))
    return is_choice and any(type(part) is Class or _makes_a_layer(part) for part in inner)


def call_transformed(m: Machine, callee: Transformed, call: Call) -> Value:
    if type(callee.function) is not Data:
        m.run.applied.add(callee.place.node)
    m.transformed_calls += callee.name != "functools.cache"
    apply, inner = TRANSFORMS[callee.name].apply, call.with_args(call.args)
    if apply is not staging.shapes_only:  # Shapes outlive a buffer.
        use_buffers(m, call.values, call.node)
    inner.written = call.written
    return apply(m, callee, inner)


def eval_shape(m: Machine, call: Call) -> Value:
    function, inner = present(call.get(0, "fun", "f") or Data()), call.with_args(call.args[1:])
    # It hands a jitted function to that function's own `eval_shape`, which knows what is static.
    if (
        call.name == "jax.eval_shape"
        and type(function) is Transformed
        and function.name == "jax.jit"
    ):
        return trace_ahead(m, function, inner)
    return staging.shapes_only(m, Transformed(call.name, function, {}, m.at(call.node)), inner)


def trace_ahead(m: Machine, jitted: Transformed, call: Call) -> Value:
    """`lower`, `trace` and `eval_shape` of a jitted function."""
    callee = Transformed("jax.make_jaxpr", jitted, jitted.options, jitted.place, jitted.is_open)
    return call_transformed(m, callee, call)
