"""A list of wires reaches the jitted function only after a decorator makes it a tuple."""
from functools import partial, wraps

from jax import jit
import jax.numpy as jnp


def canonical_wires(fn):
    @wraps(fn)
    def call(state, wires):
        return fn(state, tuple(sorted(wires)))

    return call


@canonical_wires
@partial(jit, static_argnums=1)
def measure(amplitudes, wires):
    summed = tuple(w for w in range(amplitudes.ndim) if w not in wires)
    return (jnp.abs(amplitudes) ** 2).sum(axis=summed)


def ghz(n_qubits):
    state = jnp.zeros(2**n_qubits, jnp.complex64)
    state = state.at[0].set(1.0).at[-1].set(1.0) / jnp.sqrt(2.0)
    return state.reshape((2,) * n_qubits)


def main():
    return measure(ghz(4), [0, 2])


# --- proof ---
assert jnp.allclose(main(), 0.5 * jnp.eye(2))
