"""The first use of the keywords is for shapes alone."""
import equinox as eqx


def build(key):
    options = dict(input_size=4, hidden_size=4, key=key)
    backward = eqx.filter_eval_shape(eqx.nn.GRUCell, **options)
    forward = eqx.nn.GRUCell(**options)
    return forward, backward


# --- proof ---
import jax
import jax.random as jr

a, b = build(jr.key(0))
assert isinstance(b.weight_hh, jax.ShapeDtypeStruct) and a.weight_hh.shape == b.weight_hh.shape
