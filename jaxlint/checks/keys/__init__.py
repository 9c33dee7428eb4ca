"""JAX2: PRNG keys."""
