"""The runtime checker. Only `worker` imports JAX, and only the standard library besides."""
