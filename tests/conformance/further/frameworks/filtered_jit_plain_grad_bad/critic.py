import equinox as eqx


def build(key):
    return eqx.nn.MLP(2, "scalar", width_size=4, depth=1, key=key)
