"""JAX7: precision, indexing and gradients."""
