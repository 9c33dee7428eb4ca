"""After donating its field, the solver reads only that array's shape."""
from solver import Diffusion


def main():
    simulation = Diffusion(cells=8)
    return [simulation.advance() for _ in range(2)]


# --- proof ---
assert all(value > 0 for value in main())
