"""Markdown files as test suites. `docs/development.md` describes the format."""

import re
from pathlib import Path
from typing import NamedTuple

from jaxlint.domain.objects import DictValue, Function, Instance, ListValue, Transformed
from jaxlint.domain.values import Const, Data, External, Maybe, Seq

BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
# On one line, which takes the place of the opening fence.
PRELUDE = (
    "import jax, jax.numpy as jnp, numpy as np, equinox as eqx, flax.linen as nn, optax; "
    "from flax import nnx, struct; from functools import partial; from jax import lax, random; "
    "from jax.sharding import AxisType, Mesh, NamedSharding, PartitionSpec as P"
)


class Case(NamedTuple):
    title: str
    files: dict[str, str]

    def write(self, folder):
        for name, text in {"jaxlint.toml": "", **self.files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(text, encoding="utf-8")

    def expectations(self, word):
        """Each `# word: ...` comment, with its file and its line."""
        return [
            (name, line, match[1].strip())
            for name, text in self.files.items()
            for line, content in enumerate(text.split("\n"), 1)
            if (match := re.search(rf"# {word}: ([^#]*)", content))
        ]


def read_suite(path: Path):
    sections = re.split(r"^## (.*)\n", path.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for title, body in zip(sections[1::2], sections[2::2], strict=True):
        files = {}
        for language, name, text in BLOCK.findall(body):
            name = name or {"py": "main.py", "toml": "jaxlint.toml"}[language]
            assert name not in files, f"{path.name}: `{title}` gives {name} twice"
            reveal = "; from oracle import reveal" if "reveal(" in text else ""
            files[name] = f"{PRELUDE}{reveal}\n{text}" if language == "py" else text
        assert files, f"{path.name}: `{title}` has no code"
        yield Case(f"{path.stem}: {title}", files)


def describe(value):
    """An abstract value in the words that `# revealed:` uses."""
    match value:
        case Const():
            return repr(value.value)
        case Data():
            tracer = value.live_tracer
            level = tracer and ("differentiated" if tracer.trace.kind == "grad" else "traced")
            if value.kind == "unknown" and level:
                return f"unknown, {level} if an array"
            return f"{level} {value.kind}" if level else value.kind
        case Seq():
            return f"({_items(value)})"
        case ListValue():
            return f"[{_items(value.content)}]"
        case DictValue():
            entries = [f"{key!r}: {describe(item)}" for key, item in value.content.known.items()]
            return "{" + ", ".join([*entries, *(["..."] if value.content.rest else [])]) + "}"
        case Maybe():
            return f"{describe(value.value)} or None"
        case Instance():
            return f"instance of {value.cls.name}"
        case Function():
            return f"function {value.name}"
        case Transformed():
            return f"{value.name}({describe(value.function)})"
        case External():
            return value.name
    return type(value).__name__


def _items(content):
    return ", ".join([*map(describe, content.items), *([] if content.exact else ["..."])])
