"""Truth tests on containers of tracers look only at their length."""
import jax


@jax.jit
def pairwise_sum(terms, extras):
    queue = list(terms)
    if extras:
        queue.extend(extras.values())
    while queue[1:]:
        first, second, *queue = queue
        queue.append(first + second)
    return queue[0] if queue else 0.0


def main():
    return pairwise_sum((1.0, 2.0, 3.0), {"prior": 4.0}), pairwise_sum((), {})


# --- proof ---
assert main() == (10, 0)
