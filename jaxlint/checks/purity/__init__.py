"""JAX1: side effects and hidden inputs under a transform."""
