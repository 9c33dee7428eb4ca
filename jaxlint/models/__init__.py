"""What builtins, NumPy, JAX, Flax, Equinox and Optax do: tables and model functions."""
