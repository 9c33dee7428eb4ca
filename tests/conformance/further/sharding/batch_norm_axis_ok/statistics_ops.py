from jax import lax


def centre(x, axis_name="batch"):
    return x - lax.pmean(x, axis_name)
