"""tree_flatten puts an array into the auxiliary data."""
import jax
import jax.numpy as jnp


@jax.tree_util.register_pytree_node_class
class Curve:
    def __init__(self, values, knots, outside="extrapolate"):
        self.values, self.knots, self.outside = values, knots, outside  # allow: JAX8

    def tree_flatten(self):
        return (self.values,), (self.knots, self.outside)  # expect: JAX8

    @classmethod
    def tree_unflatten(cls, aux, children):
        return cls(*children, *aux)


@jax.jit
def yield_at(curve, maturity):
    return jnp.interp(maturity, curve.knots, curve.values, right=curve.outside)


def main():
    curves = [Curve(jnp.ones(3), jnp.linspace(0.0, end, 3)) for end in (5.0, 10.0)]  # allow: JAX8
    return [yield_at(curve, 2.0) for curve in curves]  # allow: JAX8


# --- proof ---
import pytest

with pytest.raises(ValueError, match="equality"):
    main()
