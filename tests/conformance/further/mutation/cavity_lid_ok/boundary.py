def apply_walls(field, lid):
    field[0, :] = lid
    return field
