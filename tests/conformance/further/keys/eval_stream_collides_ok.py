"""The evaluation key folds in a number that no element of the split has."""
import jax

EVAL_STREAM = 1000


def draw_tasks(key, count):
    return jax.random.uniform(key, (count, 2))


def main():
    root = jax.random.key(77)
    init_key, train_key = jax.random.split(root)
    eval_key = jax.random.fold_in(root, EVAL_STREAM)
    weights = jax.random.normal(init_key, (2,))
    train_tasks = draw_tasks(train_key, 16)
    eval_tasks = draw_tasks(eval_key, 16)
    return train_tasks @ weights, eval_tasks @ weights


# --- proof ---
train, held_out = main()
assert (train != held_out).all()
