"""JAX8: the rules of Equinox, Flax and Optax."""
