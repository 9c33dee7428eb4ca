"""The evaluation key is fold_in(root, 1), which is the second half of split(root)."""
import jax

EVAL_STREAM = 1


def draw_tasks(key, count):
    return jax.random.uniform(key, (count, 2))  # allow: JAX2


def main():
    root = jax.random.key(77)
    init_key, train_key = jax.random.split(root)  # allow: JAX2
    eval_key = jax.random.fold_in(root, EVAL_STREAM)  # expect: JAX2
    weights = jax.random.normal(init_key, (2,))
    train_tasks = draw_tasks(train_key, 16)  # allow: JAX2
    eval_tasks = draw_tasks(eval_key, 16)  # allow: JAX2
    return train_tasks @ weights, eval_tasks @ weights


# --- proof ---
train, held_out = main()
assert (train == held_out).all()
