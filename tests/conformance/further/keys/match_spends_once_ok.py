"""The cases of a match statement exclude each other."""
import jax.random as jr


def initial(key, spec, shape):
    match spec:
        case ("normal", scale):
            value = scale * jr.normal(key, shape)
        case ("uniform", low, high):
            value = jr.uniform(key, shape, minval=low, maxval=high)
        case _:
            value = jr.rademacher(key, shape, float)
    return value


def main():
    specs = [("normal", 0.1), ("uniform", 2.0, 3.0), "sign"]
    return [initial(key, spec, (2,)) for key, spec in zip(jr.split(jr.key(0), 3), specs)]


# --- proof ---
a, b, c = main()
assert (abs(a) < 1).all() and (b >= 2).all() and (abs(c) == 1).all()
