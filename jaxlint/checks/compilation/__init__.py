"""JAX6: static arguments, recompilation and timing."""
