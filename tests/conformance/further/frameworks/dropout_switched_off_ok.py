"""The helper sets a field of a plain wrapper around the Equinox module."""
import equinox as eqx
import jax.numpy as jnp


class Head(eqx.Module):
    dropout: eqx.nn.Dropout

    def __call__(self, x):
        return self.dropout(x)


class Session:
    def __init__(self, model):
        self.model = model


def for_evaluation(session):
    session.model = eqx.nn.inference_mode(session.model)
    return session.model


def main():
    model = Head(eqx.nn.Dropout(0.5))
    return for_evaluation(Session(model))(jnp.ones(2))


# --- proof ---
assert main().tolist() == [1.0, 1.0]
