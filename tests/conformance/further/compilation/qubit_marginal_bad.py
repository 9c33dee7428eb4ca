"""The static axes of a marginal come from a helper that returns a list."""
from jax import jit
import jax.numpy as jnp


def _marginal(amplitudes, summed):
    probabilities = jnp.abs(amplitudes) ** 2
    return probabilities.sum(axis=tuple(summed))


marginal = jit(_marginal, static_argnums=1)  # allow: JAX6


def other_wires(n_qubits, kept):
    return sorted(set(range(n_qubits)) - set(kept))  # allow: JAX6


def ghz(n_qubits):
    state = jnp.zeros(2**n_qubits, jnp.complex64)
    state = state.at[0].set(1.0).at[-1].set(1.0) / jnp.sqrt(2.0)
    return state.reshape((2,) * n_qubits)


def measure(state, wires):
    return marginal(state, other_wires(state.ndim, wires))  # expect: JAX6


def main():
    return measure(ghz(4), [0, 2])  # allow: JAX6


# --- proof ---
import pytest

with pytest.raises((ValueError, TypeError), match="hashable"):
    main()
