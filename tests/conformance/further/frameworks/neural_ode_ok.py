"""Plain jax.jit takes only the array half of a module that holds an MLP."""
import equinox as eqx
import jax
import jax.numpy as jnp
import jax.random as jr


class VectorField(eqx.Module):
    net: eqx.nn.MLP

    def __init__(self, dim, *, key):
        self.net = eqx.nn.MLP(dim, dim, 8, 1, activation=jax.nn.softplus, key=key)

    def __call__(self, y):
        return self.net(y) - 0.1 * y


def make_solver(skeleton):
    @jax.jit
    def trajectory(field, y0, dt):
        field = eqx.combine(field, skeleton)

        def midpoint(y, _):
            y = y + dt * field(y + 0.5 * dt * field(y))
            return y, y

        return jax.lax.scan(midpoint, y0, length=6)[1]

    return trajectory


def main():
    field = VectorField(2, key=jr.key(0))
    field, skeleton = eqx.partition(field, eqx.is_array)
    return make_solver(skeleton)(field, jnp.array([1.0, 0.0]), 0.1)


# --- proof ---
assert main().shape == (6, 2)
