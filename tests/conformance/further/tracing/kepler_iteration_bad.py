"""A Newton loop on the residual works under grad alone but is then mapped with vmap."""
import jax
import jax.numpy as jnp


def eccentric_anomaly(mean_anomaly, eccentricity):
    anomaly = mean_anomaly
    error = anomaly - eccentricity * jnp.sin(anomaly) - mean_anomaly
    while jnp.abs(error) > 1e-5:  # expect: JAX3
        anomaly = anomaly - error / (1 - eccentricity * jnp.cos(anomaly))
        error = anomaly - eccentricity * jnp.sin(anomaly) - mean_anomaly
    return anomaly


def main():
    rate = jax.grad(eccentric_anomaly)
    times = jnp.array([0.5, 1.0, 2.0])
    return jax.vmap(rate, in_axes=(0, None))(times, 0.3)  # allow: JAX3


# --- proof ---
import pytest

with pytest.raises(jax.errors.TracerBoolConversionError):
    main()
