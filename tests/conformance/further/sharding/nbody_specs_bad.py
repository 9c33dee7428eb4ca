"""The kernel gained a masses argument, and in_specs did not."""
import functools

import jax
import jax.numpy as jnp
from jax import P, shard_map

mesh = jax.make_mesh((8,), ("p",), axis_types=(jax.sharding.AxisType.Auto,))


def make_accelerations(softening):
    @jax.jit
    @functools.partial(shard_map, mesh=mesh, in_specs=(P("p"), P()), out_specs=P("p"))  # allow: JAX5
    def accelerations(targets, sources, masses):  # allow: JAX5
        d = sources[None] - targets[:, None]
        r2 = jnp.sum(d * d, axis=-1) + softening**2
        return jnp.einsum("ij,ijk->ik", masses * r2**-1.5, d)

    return accelerations


def main(dt=0.01):
    pos = jax.random.normal(jax.random.key(0), (16, 3))
    vel, masses = jnp.zeros((16, 3)), jnp.ones(16)
    accel = make_accelerations(0.1)  # allow: JAX5
    for _ in range(3):
        vel = vel + dt * accel(pos, pos, masses)  # expect: JAX5
        pos = pos + dt * vel
    return pos


# --- proof ---
import pytest

with pytest.raises(ValueError, match="in_specs"):
    main()
