def one_compartment(infusion):
    def field(t, amount, args):
        if infusion and t < 1.0:  # expect: JAX3
            return 1.0 - 0.2 * amount
        return -0.2 * amount

    return field
