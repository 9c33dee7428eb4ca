"""A check on values is skipped when the argument is a tracer."""
import jax


def _is_concrete(value):
    return not isinstance(value, jax.core.Tracer)


def _validate(probabilities):
    if _is_concrete(probabilities) and float(probabilities.min()) < 0:
        raise ValueError("negative probability")


@jax.jit
def entropy(probabilities):
    _validate(probabilities)
    return jax.scipy.special.entr(probabilities).sum()


# --- proof ---
import jax.numpy as jnp
import numpy as np
import pytest
assert np.isclose(entropy(jnp.full(2, 0.5)), np.log(2))
with jax.disable_jit(), pytest.raises(ValueError):
    entropy(jnp.array([-1.0, 2.0]))
