import jax.numpy as jnp


def one_compartment(infusion):
    def field(t, amount, args):
        if infusion and args is None:
            return jnp.where(t < 1.0, 1.0, 0.0) - 0.2 * amount
        return -0.2 * amount

    return field
