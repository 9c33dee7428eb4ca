"""The array's own namespace is used, which is jax.numpy for a tracer."""
import jax


def log_mean_exp(x):
    np = x.__array_namespace__()
    peak = np.max(x)
    return peak + np.log(np.mean(np.exp(x - peak)))


def main():
    weights = jax.numpy.array([1.0, 1.0, 1.0])
    return jax.jit(log_mean_exp)(weights), jax.jit(jax.grad(log_mean_exp))(weights)


# --- proof ---
value, slope = main()
assert value == 1 and abs(slope - 1 / 3).max() < 1e-6
