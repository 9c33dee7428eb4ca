def apply_walls(field, lid):
    field[0, :] = lid  # expect: JAX4
    return field
