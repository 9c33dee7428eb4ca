"""Finding files and resolving imports."""
