"""The name of the recording is popped from the batch before the jitted step sees it."""
import jax
import jax.numpy as jnp
import numpy as np


def read_recording(index):
    rng = np.random.default_rng(index)
    return {
        "signal": rng.normal(size=(6, 8)).astype(np.float32),
        "label": rng.integers(0, 2, size=6),
        "record": f"mitdb/{100 + index}",
    }


@jax.jit
def eval_step(weights, batch):
    predicted = (batch["signal"] @ weights) > 0
    return jnp.mean(predicted == batch["label"])


def evaluate(weights, n_records=3):
    scores = {}
    for index in range(n_records):
        batch = read_recording(index)
        name = batch.pop("record")
        scores[name] = eval_step(weights, batch)
    return scores


# --- proof ---
assert len(evaluate(jnp.ones(8))) == 3
