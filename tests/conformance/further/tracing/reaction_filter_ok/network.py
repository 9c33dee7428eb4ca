ORDERS = {"inflow": 0, "decay": 1, "dimerise": 2}


def total_flux(amount, **rates):
    active = [(name, k) for name, k in sorted(rates.items()) if ORDERS[name] > 0]
    if not active:
        return 0.0
    return sum(k * amount ** ORDERS[name] for name, k in active)
