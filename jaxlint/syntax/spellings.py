"""Text with the libraries' names as most people write them, whatever the file's imports call them.

What is read from the text then needs one spelling: `jnp.where`, not `where` or `jax.numpy.where`.
"""

import ast
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from jaxlint.patterns import regex
from jaxlint.source import Source
from jaxlint.syntax.scopes import dotted_name

USUAL = {
    "jax.numpy": "jnp",
    "jax.lax": "lax",
    "jax.random": "random",
    "flax.linen": "nn",
    "flax.nnx": "nnx",
    "numpy": "np",
    "optax": "optax",
}
LIBRARY = "(?:jax|flax|numpy|optax)"
# Each gives the module that is imported from, if any, and the list of names.
IMPORT = regex(rf"import ()((?:[\w. ]{{1,80}}, ){{0,40}}{LIBRARY}\b[^;#\n]*)")
FROM_IMPORT = regex(rf"from ({LIBRARY}(?:\.\w+)?) import (\([^)]*|[^;#\n]*)")
ALIAS = regex(r"#.*|([\w.]+)(?:\s+as\s+(\w+))?")
# The `=` of an assignment, for a pattern: with any spaces, and perhaps an annotation before it.
IS_SET = r"[ \t]*(?::[^=\n]+)?=(?!=)[ \t]*"


class Spellings(NamedTuple):
    usual: dict[str, str]  # For each unusual name.
    pattern: re.Pattern[str]


def respelt(code: str, source: Source) -> str:
    """A part of the file, or all of it."""
    own = _spellings(source.text)
    if own is None or not any(map(code.__contains__, own.usual)):
        return code
    return own.pattern.sub(lambda found: own.usual[found[0]], code)


def usual_text(source: Source) -> str:
    return _whole(source) if _spellings(source.text) else source.text


def uses(module: str, source: Source) -> bool:
    """Whether the file names something of `jnp`, or of another usual name, in any spelling."""
    own = _spellings(source.text)
    meanings = own.usual.values() if own else ()
    return f"{module}." in source.text or any(u.partition(".")[0] == module for u in meanings)


def usual_name(node: ast.AST, source: Source) -> str:
    return respelt(dotted_name(node), source)


@lru_cache(maxsize=8)
def _whole(source: Source) -> str:
    return respelt(source.text, source)


@lru_cache(maxsize=64)
def _spellings(text: str) -> Spellings | None:
    meanings: dict[str, str] = {}
    for name, full in _imported(text):
        usual = _usual(full)
        # Each backend may be imported under one name.
        meanings[name] = usual if meanings.get(name, usual) == usual else name
    unusual = {name: usual for name, usual in meanings.items() if usual not in ("", name)}
    for full in ("jax.numpy", "flax.linen"):
        if full.partition(".")[0] in meanings and f"{full}." in text:
            unusual[full] = USUAL[full]
    if not unusual:
        return None
    names = "|".join(map(re.escape, sorted(unusual, key=len, reverse=True)))
    return Spellings(unusual, re.compile(rf"(?<![\w.])(?:{names})\b(?! ?=[^=])"))


def _usual(full: str) -> str:
    module, _, name = full.rpartition(".")
    return USUAL.get(full) or (f"{USUAL[module]}.{name}" if module in USUAL else "")


def _imported(text: str) -> Iterator[tuple[str, str]]:
    """Each name that an import from one of the libraries binds, with its full name."""
    for found in (*FROM_IMPORT.finditer(text), *IMPORT.finditer(text)):
        before = text[max(found.start() - 40, 0) : found.start()].rstrip(" \t")
        if before[-1:] in "\n;":  # Otherwise it is prose, or the end of another import.
            for name, alias in ALIAS.findall(found[2]):
                if name:
                    bound = alias or name.partition(".")[0]
                    yield bound, f"{found[1]}.{name if alias else bound}".lstrip(".")
