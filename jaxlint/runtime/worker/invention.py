"""Arguments for a function that the program never calls: from annotations, else from a ladder."""

import inspect
import re
import typing
from collections.abc import Callable, Iterator
from typing import Any

import jax
import jax.numpy as jnp

SIZE = 4
LADDER = [(rank, dtype) for dtype in ("float32", "int32") for rank in (1, 2, 0, 3, 4)]
SCALARS = {bool: True, int: 2, float: 0.5}
KEY_NAME = re.compile(r"(^|_)(sub)?(key|rng|prng)$")
COUNT_NAME = re.compile(r"^(n|k|i|axis|size|length|steps?|depth|index|idx|count|(num|n)_\w+)$")


def _annotated(annotation: Any) -> Any:
    """An array that fits a jaxtyping annotation, or None."""
    for option in (annotation, *typing.get_args(annotation)):
        if isinstance(dims := getattr(option, "dim_str", None), str):
            names = option.dtypes if isinstance(option.dtypes, tuple) else ("float32",)
            if "prng_key" in names:
                return jax.random.key(0)
            dtype = next((n for n in ("float32", "int32", "uint32", "bool") if n in names), None)
            dtype = dtype or ("bool" if "bool_" in names else names[0])
            shape = [_size(dim) for dim in dims.split() if dim != "..."]
            return jnp.ones(shape, dtype)
    return None


def _size(dimension: str) -> int:
    """Every named dimension has one size, so only sums and products need working out."""
    total = 0
    for term in dimension.lstrip("*#_").split("=")[-1].replace("-", "+-").split("+"):
        product = -1 if term.startswith("-") else 1
        for factor in term.lstrip("-").split("*"):
            product *= int(factor) if factor.isdecimal() else SIZE
        total += product
    return total


def candidates(
    function: Callable[..., Any], static: set[int | str]
) -> Iterator[tuple[str, list[Any], dict[str, Any]]]:
    """Where each set of arguments comes from, and the arguments. Defaults are left alone."""
    try:
        signature = inspect.signature(function, eval_str=True)
    except Exception:  # Evaluating an annotation can raise anything.
        signature = inspect.signature(function)
    required = [
        (index, parameter)
        for index, parameter in enumerate(signature.parameters.values())
        if parameter.default is parameter.empty
        and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    ]
    known = {p.name: _annotated(p.annotation) for _, p in required}
    is_annotated = any(value is not None for value in known.values())
    for index, parameter in required:
        name, annotation = parameter.name, parameter.annotation
        if known[name] is not None:
            continue
        if isinstance(annotation, type) and annotation in SCALARS:
            known[name] = SCALARS[annotation]
        elif KEY_NAME.search(name):
            known[name] = jax.random.key(index)
        elif static & {index, name} or COUNT_NAME.match(name):
            known[name] = SCALARS[int]
    is_settled = all(value is not None for value in known.values())
    for rank, dtype in LADDER[:1] if is_settled else LADDER:
        array = jnp.arange(1, SIZE**rank + 1, dtype=dtype).reshape((SIZE,) * rank)
        chosen = {name: array.copy() if value is None else value for name, value in known.items()}
        source = "jaxtyping annotations" if is_annotated and is_settled else "a ladder of shapes"
        keywords = {p.name: chosen.pop(p.name) for _, p in required if p.kind is p.KEYWORD_ONLY}
        yield source, list(chosen.values()), keywords
