"""Reading a key's data for a checkpoint does not spend it."""
import jax.random as jr


def save(key, step):
    return {"words": jr.key_data(key).tolist(), "impl": str(jr.key_impl(key)), "step": step}


def main():
    key, checkpoints, draws = jr.key(2), [], []
    for step in range(3):
        checkpoints.append(save(key, step))
        key, sub = jr.split(key)
        draws.append(jr.normal(sub))
    return checkpoints, draws


# --- proof ---
import numpy as np
checkpoints, draws = main()
restored = jr.wrap_key_data(np.array(checkpoints[1]["words"], "uint32"), impl=checkpoints[1]["impl"])
assert np.unique(draws).size == 3 and jr.normal(jr.split(restored)[1]) == draws[1]
