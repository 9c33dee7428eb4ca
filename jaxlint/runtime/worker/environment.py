"""JAX reads its variables on import, and the worker has imported it ahead of the program."""

import builtins
import os
from typing import Any

import jax

TRUE = ("y", "yes", "t", "true", "on", "1")
# The worker may have loaded these too, so their own import of JAX does not run again.
IMPORTERS = ("jax", "equinox", "flax", "optax")


def read_at_first_import() -> None:
    """Apply the `JAX_` variables that the program sets before it imports JAX."""
    before, original = dict(os.environ), builtins.__import__

    def importing(name: str, *arguments: Any, **keywords: Any) -> Any:
        if name.partition(".")[0] in IMPORTERS and builtins.__import__ is importing:
            builtins.__import__ = original
            for variable, text in os.environ.items():
                if variable.startswith("JAX_") and text != before.get(variable):
                    _apply(variable.lower(), text)
        return original(name, *arguments, **keywords)

    builtins.__import__ = importing


def _apply(option: str, text: str) -> None:
    if option in jax.config.values:
        kind = type(jax.config.values[option])
        value = text.lower() in TRUE if kind is bool else int(text) if kind is int else text
        jax.config.update(option, value)
