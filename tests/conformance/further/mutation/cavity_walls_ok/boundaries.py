def moving_lid(field, speed):
    width = field.shape[1]
    for column in range(width):
        field[0, column] = speed
