"""The kernel has four parameters and two specs: a partial binds one, and sources are a pair."""
import functools

import jax
import jax.numpy as jnp
from jax import P, shard_map

mesh = jax.make_mesh((8,), ("p",), axis_types=(jax.sharding.AxisType.Auto,))


def accelerations(softening, targets, bodies, gravity=1.0):
    sources, masses = bodies
    d = sources[None] - targets[:, None]
    r2 = jnp.sum(d * d, axis=-1) + softening**2
    return gravity * jnp.einsum("ij,ijk->ik", masses * r2**-1.5, d)


def make_accelerations(softening):
    kernel = functools.partial(accelerations, softening)
    return jax.jit(shard_map(kernel, mesh=mesh, in_specs=(P("p", None), P()), out_specs=P("p")))


def main(dt=0.01):
    pos = jax.random.normal(jax.random.key(0), (16, 3))
    vel, masses = jnp.zeros((16, 3)), jnp.ones(16)
    accel = make_accelerations(0.1)
    for _ in range(3):
        vel = vel + dt * accel(pos, (pos, masses))
        pos = pos + dt * vel
    return pos


# --- proof ---
assert jnp.isfinite(main()).all()
