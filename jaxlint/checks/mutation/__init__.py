"""JAX4: updates in place, lost updates and donated buffers."""
