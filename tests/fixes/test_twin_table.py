"""Each twin against the host function that it replaces."""

import builtins
import inspect
import math
import pkgutil

import jax
import numpy as np
import pytest

from jaxlint.fixes.twin_table import TWINS

MATRIX = np.array([[0.9, 0.2], [0.2, 0.6]], dtype="float32")
REQUIRED = {
    "expand_dims": [0],
    "roll": [1],
    "swapaxes": [0, 1],
    "moveaxis": [0, 1],
    "reshape": [(4,)],
    "broadcast_to": [(2, 2)],
    "tile": [2],
    "repeat": [2],
    "pad": [1],
    "take_along_axis": [1],
}
VECTORS = ("convolve", "correlate", "cross", "interp", "polyval", "searchsorted")


def sample(host, count):
    module, _, name = host.rpartition(".")
    if module in ("math", "builtins") or name.endswith("cosh"):
        return [1.5 if "cosh" in name else 0.4, 0.7][:count]
    if name.startswith("take"):
        return [MATRIX, np.array([[1, 0], [0, 0]])]
    if name in ("percentile", "quantile", "full_like"):
        return [MATRIX, 0.5]
    first = np.array([0.1, 0.5, 0.9], dtype="float32") if name in VECTORS else MATRIX
    return [first * (1 - 0.25 * n) for n in range(count)]


def function(name):
    module, _, short = name.rpartition(".")
    return getattr(
        {"math": math, "builtins": builtins}.get(module) or pkgutil.resolve_name(module), short
    )


def test_twins_give_the_same_values():
    calls = {
        host: (sample(host, twin.arrays), REQUIRED.get(host.rpartition(".")[2], []))
        for host, twin in TWINS.items()
        if host != "numpy.einsum"  # It starts with a string; `twins.md` runs it.
    }

    @jax.jit  # One compilation for them all.
    def results(arrays):
        return {host: function(TWINS[host].name)(*arrays[host], *calls[host][1]) for host in calls}

    for host, result in results({host: arrays for host, (arrays, _) in calls.items()}).items():
        expected = function(host)(*calls[host][0], *calls[host][1])
        np.testing.assert_allclose(result, expected, rtol=1e-4, atol=1e-6, err_msg=host)


@pytest.mark.parametrize("side", ["host", "twin"])
def test_options_have_the_same_names_and_order(side):
    for host, twin in TWINS.items():
        if twin.options or twin.keywords:
            try:
                names = list(
                    inspect.signature(function(host if side == "host" else twin.name)).parameters
                )
            except ValueError:  # An older NumPy describes no function that is written in C.
                continue
            assert tuple(names[twin.arrays :][: len(twin.options)]) == twin.options, host
            assert set(twin.keywords) <= set(names), host
