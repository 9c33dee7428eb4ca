"""The collecting list is opened, filled and read inside one trace."""
import contextlib

import jax
import jax.numpy as jnp


@contextlib.contextmanager
def recording():
    maps = []
    yield maps


def attend(x, sink):
    weights = jax.nn.softmax(x @ x.T)
    sink.append(weights)
    return weights @ x


@jax.jit
def forward(x):
    with recording() as maps:
        out = attend(attend(x, maps), maps)
    return out, jnp.stack(maps)


def main():
    return forward(jnp.eye(3))


# --- proof ---
with jax.checking_leaks():
    assert main()[1].shape == (2, 3, 3)
