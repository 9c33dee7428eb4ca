"""Side effects: Python ran the line less often than the program did, or a tracer got out."""

import pickle
import random
import re
import reprlib
from collections.abc import Callable
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from jaxlint.runtime.worker import calls, lifetimes, markers, values
from jaxlint.runtime.worker.witness import Reader, Witness

ATTEMPTS = 16  # A coin can fall the same way a few times.


class SideEffect(Witness):
    """Every traced line runs once for many executions, so a subclass also shows the effect."""

    doubt = "the line ran only outside a trace"
    python_runs = 0
    executions = 0
    call: calls.Call | None = None

    def count(self) -> None:
        self.doubt = "the line was traced, but its function ran only once; call it twice"
        self.python_runs += 1
        self.call = self.call or self.probes.call
        markers.mark(self._executed)

    def _executed(self, copies: int, shard: int) -> None:
        self.executions += copies * (shard == 0)

    def shortfall(self) -> str:
        if self.executions <= self.python_runs:
            return ""
        self.call = None  # Its arguments may be a whole model.
        times = "once" if self.python_runs == 1 else f"{self.python_runs} times"
        return (
            f"Python ran the line {times}, while tracing, "
            f"for {self.executions} executions of the traced code"
        )

    def review(self) -> None:
        self.confirm(self.shortfall())

    def conclude(self) -> None:
        if self.python_runs and not self.executions:
            self.doubt = "the line was traced, but the traced code never executed"
        elif self.call and not self.shortfall() and not _calls_back(self.call):
            # The function is compiled already, so no Python in it runs again.
            args, kwargs = jax.tree.map(_revived, (self.call.args, self.call.kwargs))
            with self.call.context():
                self.call.function(*args, **kwargs)
            jax.effects_barrier()
            self.review()


class Output(SideEffect):
    def saw(self, value: Any, holder: Reader) -> Any:
        """`holder` reads the function that was called."""
        if not markers.is_tracing():
            return value
        if holder and str(getattr(holder(), "__module__", "")).startswith("jax."):
            self.acquittal = "the call is JAX's own, and was staged with the rest"
            for text in self.operands:
                if isinstance(text, str) and re.search(r"Tracer\(|Traced<", text):
                    self.confirm(f"its text shows a tracer: {reprlib.repr(text)}")
        elif (tracer := values.tracer_in(self.operands)) is not None:
            self.confirm(f"it was given a tracer of {values.type_of(tracer)}, not a value")
        else:
            self.count()
        return value

    def conclude(self) -> None:
        if self.python_runs and not self.executions and self.probes.is_complete:
            self.confirm("Python ran the line while tracing, though that code never executed")
        else:
            super().conclude()


class OuterWrite(SideEffect):
    holder: Reader = None

    def saw(self, value: Any, holder: Reader) -> Any:
        """`holder` reads the variable, or the object, that was written to."""
        if not markers.is_tracing():
            return value
        if holder and (
            lifetimes.variable_outlives(holder)
            if self.suspect.code == "JAX102"
            else lifetimes.object_outlives(holder())
        ):
            self.holder = holder
            self.count()
        else:
            self.doubt = "what the line changed was not seen to outlive the trace"
        return value

    def stored(self, target: Reader) -> None:
        self.saw(None, target)

    def review(self) -> None:
        holder, self.holder = self.holder, None
        if holder and (tracer := values.tracer_in(holder())) is not None:
            self.call = None
            self.confirm(f"a tracer of {values.type_of(tracer)} was still there after the trace")
        super().review()


class FrozenInput(SideEffect):
    """A draw, a clock or an iterator: the trace keeps one value of the many that it gives."""

    again: Reader = None
    frozen: Any = None

    def saw(self, value: Any, holder: Reader) -> Any:
        """`holder` evaluates the whole expression again."""
        if not markers.is_tracing():
            return value
        if self.suspect.code == "JAX107" and not any(map(lifetimes.object_outlives, self.operands)):
            self.doubt = "the iterator was not seen to outlive the trace"
        else:
            if self.again is None:
                self.again, self.frozen = holder, value
            self.count()
        return value

    def review(self) -> None:
        self.shortfall()

    def conclude(self) -> None:
        super().conclude()
        if self.again is None or not (shortfall := self.shortfall()):
            return
        if self._varies(self.again):
            self.confirm(f"{shortfall}, though it gives another value when it runs again")
        else:
            self.doubt = "the line gave the same value when it ran again"

    def _varies(self, again: Callable[[], Any]) -> bool:
        before = _generators()
        for _ in range(ATTEMPTS):
            try:
                value = again()
            except StopIteration:
                return True
            is_known = values.tracer_in((self.frozen, value)) is None
            # A shuffle returns nothing, but moves its generator on.
            if _generators() != before or (is_known and values.differ(self.frozen, value)):
                return True
        return False


def _generators() -> bytes:
    return pickle.dumps((random.getstate(), np.random.get_state()))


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
