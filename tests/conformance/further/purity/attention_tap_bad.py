"""A context manager collects attention maps in a list that outlives the jitted forward pass."""
import contextlib

import jax
import jax.numpy as jnp


@contextlib.contextmanager
def recording():
    maps = []
    yield maps


def attend(x, sink):
    weights = jax.nn.softmax(x @ x.T)
    sink.append(weights)  # expect: JAX1
    return weights @ x


def main():
    with recording() as maps:

        @jax.jit
        def forward(x):
            return attend(attend(x, maps), maps)  # allow: JAX1

        out = forward(jnp.eye(3))  # allow: JAX1
    return out, jnp.stack(maps)  # allow: JAX1


# --- proof ---
import pytest

with pytest.raises(jax.errors.UnexpectedTracerError):
    main()
