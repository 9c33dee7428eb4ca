"""Results that are silently wrong: a narrow type, a clamped index, a NaN or a missing gradient."""

from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from jaxlint.runtime.records import Span
from jaxlint.runtime.worker import errors, frames, markers, values
from jaxlint.runtime.worker.witness import Reader, Witness

WIDE = ("float64", "complex128", "int64", "uint64")


class Narrowed(Witness):
    def saw(self, value: Any, holder: Reader) -> Any:
        asked = [name for item in (*self.operands, holder and holder()) if (name := _wide(item))]
        arrays = [leaf for leaf in jax.tree.leaves(value) if isinstance(leaf, jax.Array)]
        if not asked or not arrays:
            return value
        if any(str(array.dtype) in WIDE for array in arrays):
            self.acquittal = f"the result is {values.type_of(arrays[0])}"
        else:
            self.confirm(f"asked for {asked[0]}, JAX gave {values.type_of(arrays[0])}")
        return value


def _wide(item: Any) -> str:
    if isinstance(item, str):
        name = "float64" if item == "double" else item
    elif isinstance(item, type | np.dtype) and item not in (int, float, complex):
        name = np.dtype(item).name
    else:
        return ""
    return name if name in WIDE else ""


class OutOfBounds(Witness):
    def indexed(self, target: Any, index: Any) -> None:
        """`target[index]` has raised nothing."""
        array = target if isinstance(target, jax.Array) else getattr(target, "array", None)
        if not isinstance(array, jax.Array):
            return
        parts = [p for p in (index if isinstance(index, tuple) else (index,)) if p is not None]
        axis = 0
        for position, part in enumerate(parts):
            if part is Ellipsis:
                axis = array.ndim - (len(parts) - position - 1)
                continue
            if not isinstance(part, slice):
                if not jnp.issubdtype(jnp.result_type(part), jnp.integer):
                    return  # A mask spans several axes.
                markers.mark(partial(self._listen, array.shape[axis]), part)
            axis += 1

    def _listen(self, length: int, copies: int, shard: int, index: Any) -> None:
        outside = index[(index >= length) | (index < -length)]
        if outside.size:
            self.confirm(f"index {outside.flat[0]} on an axis of length {length} raised nothing")
        self.acquittal = "every index was within bounds"

    def explains(self, error: BaseException, where: Span) -> bool:
        is_ours = isinstance(error, IndexError) and "out of bounds" in str(error)
        if is_ours := is_ours and self.suspect.span.meets(where):
            self.confirm(f"raised {frames.summary(error)}")
        return is_ours


class Tally:
    """The gradients that passed one point."""

    count = 0
    finite = 0  # How many came before the first that was not finite.

    def listen(self, copies: int, shard: int, is_spoilt: Any) -> None:
        self.finite += self.finite == self.count and not is_spoilt.any()
        self.count += 1


class MaskedNan(Witness):
    """Taps the backward pass where it enters the flagged code, and where it leaves its cause."""

    doubt = "no reverse-mode gradient passed through the line"

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.entering_where, self.leaving = Tally(), Tally()

    def saw(self, value: Any, holder: Reader) -> Any:
        return markers.tap(self.entering_where.listen, value)

    def note(self, operand: Any) -> Any:
        return markers.tap(self.leaving.listen, operand)

    def review(self) -> None:
        before, after = self.entering_where, self.leaving
        if not before.count:
            return
        self.doubt = "the gradient was finite here; try arguments that reach the singular point"
        # One NaN spoils every later step, so what counts is where the first one arose.
        # Each operand has a tap, so the tallies are compared as shares.
        if after.finite < after.count:
            self.doubt = "the gradient was not finite even before it reached the line"
            if after.finite * before.count < before.finite * after.count:
                self.confirm(
                    "a finite gradient entered the expression, and left its operand as NaN"
                )

    conclude = review


class GradientCut(Witness):
    doubt = "the value was not being differentiated when the line ran"

    def saw(self, value: Any, holder: Reader) -> Any:
        tangents = [getattr(part, "tangent", None) for part in jax.tree.leaves(self.operands)]
        has_gradient = any(t is not None and type(t).__name__ != "Zero" for t in tangents)
        if has_gradient and isinstance(value, int | float | complex | list):
            self.confirm(f"an array with a gradient became a `{type(value).__name__}` without one")
        return value

    def explains(self, error: BaseException, where: Span) -> bool:
        if is_ours := self.suspect.span.meets(where) and isinstance(error, errors.CONVERSIONS):
            self.confirm(f"raised {frames.summary(error)}")
        return is_ours


class ZeroGradient(Witness):
    doubt = "the call of the gradient did not finish, or gave something other than zeros"

    def saw_related(self, value: Any) -> None:
        if self.suspect.quoted[-1].endswith("value_and_grad"):
            value = value[1]
        # With `aux`, or with two `argnums`, the gradient is one half of a pair.
        for part in value if type(value) is tuple and len(value) == 2 else (value,):
            arrays = [leaf for leaf in jax.tree.leaves(part) if isinstance(leaf, jax.Array)]
            reals = [array for array in arrays if jnp.issubdtype(array.dtype, jnp.inexact)]
            if reals:
                markers.mark(self._listen, jnp.stack([array.any() for array in reals]))

    def _listen(self, copies: int, shard: int, is_nonzero: Any) -> None:
        if not is_nonzero.any():
            self.confirm("the gradient is zero throughout")
