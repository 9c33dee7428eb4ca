"""Control environments."""
