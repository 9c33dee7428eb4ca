"""The outermost calls of compiled functions, kept so that they can be traced again."""

import functools
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any, NamedTuple

import jax
from jax._src.mesh import get_concrete_mesh
from jax.extend.core import jaxprs_in_params

from jaxlint.runtime.records import Span
from jaxlint.runtime.worker import frames, markers

if TYPE_CHECKING:
    from jaxlint.runtime.worker.probes import Probes


class Call(NamedTuple):
    function: Any
    args: tuple[Any, ...]
    kwargs: dict[str, Any]
    mesh: Any  # The one that `jax.set_mesh` had set.
    site: Span | None  # Where `jit` was applied.
    options: dict[str, Any]

    def context(self) -> AbstractContextManager[Any]:
        is_set = self.mesh is not None and not self.mesh.empty
        manager: AbstractContextManager[Any] = jax.set_mesh(self.mesh) if is_set else nullcontext()
        return manager

    def abstract(self) -> "Call":
        """The same call, holding no buffers."""
        args, kwargs = jax.tree.map(_shape_of, (self.args, self.kwargs))
        return self._replace(args=args, kwargs=kwargs)

    def traced(self) -> Any:
        with self.context():
            return self.function.trace(*self.args, **self.kwargs)

    def compiled(self) -> Any:
        with self.context():
            return self.function.trace(*self.args, **self.kwargs).lower().compile()


def _shape_of(leaf: Any) -> Any:
    if not isinstance(leaf, jax.Array):
        return leaf
    sharding = leaf.sharding if len(leaf.sharding.device_set) > 1 else None
    weak_type = getattr(leaf, "weak_type", False)
    return jax.ShapeDtypeStruct(leaf.shape, leaf.dtype, sharding=sharding, weak_type=weak_type)


def jaxprs(jaxpr: Any) -> Iterator[Any]:
    jaxpr = getattr(jaxpr, "jaxpr", jaxpr)
    yield jaxpr
    for equation in jaxpr.eqns:
        for inner in jaxprs_in_params(equation.params):
            yield from jaxprs(inner)


def watched(probes: "Probes", jitted: Any, site: Span | None, options: dict[str, Any]) -> Any:
    def function(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        try:
            if markers.is_tracing() or probes.is_replaying or not probes.is_active:
                return jitted(*args, **kwargs)
            with probes.calling(Call(jitted, args, kwargs, get_concrete_mesh(), site, options)):
                return jitted(*args, **kwargs)
        except Exception as error:
            probes.examine(error, site)
            raise

    functools.update_wrapper(function, jitted)
    # `inspect.unwrap` and JAX itself expect the user's function here.
    vars(function)["__wrapped__"] = getattr(jitted, "__wrapped__", jitted)
    for name in ("lower", "trace", "eval_shape", "clear_cache", "_cache_size"):
        if hasattr(jitted, name):
            setattr(function, name, getattr(jitted, name))
    return function


def watching_jit(probes: "Probes", jit: Callable[..., Any]) -> Callable[..., Any]:
    @functools.wraps(jit)
    def replacement(*args: Any, **options: Any) -> Any:
        if not args:
            return functools.partial(replacement, **options)
        stack = frames.user_stack()
        return watched(probes, jit(*args, **options), stack[-1] if stack else None, options)

    return replacement
