from jax import config

FLAGS = {"jax_enable_x64": True, "jax_default_matmul_precision": "highest"}


def configure():
    for flag, value in FLAGS.items():
        config.update(flag, value)
