"""The same Newton loop runs under bare grad, where the values are concrete."""
import jax
import jax.numpy as jnp


def eccentric_anomaly(mean_anomaly, eccentricity):
    anomaly = mean_anomaly
    error = anomaly - eccentricity * jnp.sin(anomaly) - mean_anomaly
    while jnp.abs(error) > 1e-5:
        anomaly = anomaly - error / (1 - eccentricity * jnp.cos(anomaly))
        error = anomaly - eccentricity * jnp.sin(anomaly) - mean_anomaly
    return anomaly


def main():
    rate = jax.grad(eccentric_anomaly)
    times = jnp.array([0.5, 1.0, 2.0])
    return jnp.stack([rate(time, 0.3) for time in times])


# --- proof ---
expected = 1 / (1 - 0.3 * jnp.cos(eccentric_anomaly(1.0, 0.3)))
assert jnp.isclose(main()[1], expected, atol=1e-3)
