"""What the installed libraries can do together."""

import importlib
from functools import cache

import pytest


@cache
def nnx_works():
    """NNX uses private parts of JAX, so a new JAX may break it until Flax's next release."""
    try:
        importlib.import_module("flax.nnx")
    except ImportError as error:
        if not (error.name or "").startswith("jax._src"):
            raise
        return False
    return True


def skip_if_it_needs_a_broken_nnx(code):
    if "nnx" in code and not nnx_works():
        pytest.skip("the installed Flax cannot import NNX under this JAX")
