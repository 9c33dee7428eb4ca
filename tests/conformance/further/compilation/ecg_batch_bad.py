"""A batch carries the name of its recording into a jitted evaluation step."""
import jax
import jax.numpy as jnp
import numpy as np


def read_recording(index):
    rng = np.random.default_rng(index)
    return {  # allow: JAX6
        "signal": rng.normal(size=(6, 8)).astype(np.float32),
        "label": rng.integers(0, 2, size=6),
        "record": f"mitdb/{100 + index}",
    }


@jax.jit
def eval_step(weights, batch):  # allow: JAX6
    predicted = (batch["signal"] @ weights) > 0
    return jnp.mean(predicted == batch["label"])


def evaluate(weights, n_records=3):
    scores = {}
    for index in range(n_records):
        batch = read_recording(index)
        scores[batch["record"]] = eval_step(weights, batch)  # expect: JAX6
    return scores


# --- proof ---
import pytest

with pytest.raises(TypeError, match="str"):
    evaluate(jnp.ones(8))
