"""Side effects: Python ran the line less often than the program did, or a tracer got out."""

import reprlib
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp

from jaxlint.runtime.worker import calls, markers, values
from jaxlint.runtime.worker.witness import Reader, Witness


class SideEffect(Witness):
    doubt = "the line was traced, but its function ran only once; call it twice"
    python_runs = 0
    executions = 0
    holder: Reader = None
    call: calls.Call | None = None

    def saw(self, value: Any, holder: Reader) -> Any:
        if not markers.is_tracing():
            if not self.python_runs:
                self.doubt = "the line ran only outside a trace"
            return value
        if (tracer := values.tracer_in(self.operands)) is not None:
            self.confirm(f"it was given a tracer of {values.type_of(tracer)}, not a value")
        if not self.proof:
            self.python_runs += 1
            self.holder = holder
            self.call = self.call or self.probes.call
            markers.mark(self._executed)
        return value

    def stored(self, target: Reader) -> None:
        self.saw(None, target)

    def _executed(self, copies: int, shard: int) -> None:
        self.executions += copies * (shard == 0)

    def review(self) -> None:
        holder, self.holder = self.holder, None
        if holder and (tracer := values.tracer_in(holder())) is not None:
            self.confirm(f"a tracer of {values.type_of(tracer)} was still there after the trace")
        if self.executions > self.python_runs:
            times = "once" if self.python_runs == 1 else f"{self.python_runs} times"
            self.confirm(
                f"Python ran the line {times}, while tracing, "
                f"for {self.executions} executions of the traced code"
            )
        if self.proof:
            self.call = None  # Its arguments may be a whole model.

    def conclude(self) -> None:
        if self.python_runs and not self.executions and self.probes.is_complete:
            if self.suspect.code == "JAX101":
                self.confirm("Python ran the line while tracing, though that code never executed")
        elif self.call and not _calls_back(self.call):
            # The function is compiled already, so no Python in it runs again.
            args, kwargs = jax.tree.map(_revived, (self.call.args, self.call.kwargs))
            with self.call.context():
                for _ in range(2 - min(self.executions, 1)):
                    self.call.function(*args, **kwargs)
            jax.effects_barrier()
            self.review()


def _calls_back(call: calls.Call) -> bool:
    """Whether executing it once more could repeat an effect that the user asked for."""
    return any(
        word in equation.primitive.name
        for jaxpr in calls.jaxprs(call.traced().jaxpr)
        for equation in jaxpr.eqns
        for word in ("callback", "debug_print", "swap", "addupdate")
    )


def _revived(leaf: Any) -> Any:
    is_gone = isinstance(leaf, jax.Array) and not values.is_key(leaf) and leaf.is_deleted()
    return jnp.zeros(leaf.shape, leaf.dtype) if is_gone else leaf


class StaleCapture(Witness):
    doubt = "no compiled function ran with an old value after this line changed it"
    current: tuple[Any, ...] = ()  # The value that was last stored, if any.
    compared: tuple[Any, ...] = ()  # What compiled code last ran with, and what was current then.

    def saw_related(self, value: Any) -> None:
        if markers.is_tracing() and values.tracer_in(value) is None:
            # Mapping copies the containers, which the program may change in place.
            markers.mark(partial(self._executed, jax.tree.map(lambda leaf: leaf, value)))

    def stored(self, target: Reader) -> None:
        if target and not markers.is_tracing():
            jax.effects_barrier()  # Earlier calls must not be judged by the new value.
            self.review()
            self.current = (target(),)

    def _executed(self, captured: Any, copies: int, shard: int) -> None:
        if self.current:
            self.compared = (captured, *self.current)

    def review(self) -> None:
        if self.compared:
            (old, new), self.compared = self.compared, ()
            if jax.tree.structure(old) == jax.tree.structure(new) and values.differ(old, new):
                self.confirm(
                    f"compiled code ran with {reprlib.repr(old)} "
                    f"after the value had become {reprlib.repr(new)}"
                )
