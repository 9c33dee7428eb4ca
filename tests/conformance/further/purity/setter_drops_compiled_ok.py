"""Changing the cutoff discards the cached compiled function."""
import functools
import jax


class LowPass:
    def __init__(self, cutoff):
        self._cutoff = cutoff

    @functools.cached_property
    def apply(self):
        return jax.jit(lambda spectrum: spectrum.at[self._cutoff :].set(0))

    def retune(self, cutoff):
        self._cutoff = cutoff
        self.__dict__.pop("apply", None)


# --- proof ---
import jax.numpy as jnp
low = LowPass(1)
assert low.apply(jnp.ones(4)).sum() == 1 and low.apply is low.apply
low.retune(3)
assert low.apply(jnp.ones(4)).sum() == 3
