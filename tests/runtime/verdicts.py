"""Running `verify` on many small programs at once, since each run has to import JAX."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

PRELUDE = """\
import os, sys, time
import jax
import jax.numpy as jnp
import numpy as np
from jax import lax, random
from jax.sharding import Mesh, NamedSharding, PartitionSpec as P
"""
BRANCH = """
@jax.jit
def clip(x):
    if x.sum() > 0:
        return x
    return -x
"""


def program(*parts):
    return PRELUDE + "".join(map(textwrap.dedent, parts))


def verify_all(root, programs, *options):
    """The findings of each program, which is a project of its own."""
    for name, text in programs.items():
        (root / name / ".git").mkdir(parents=True)
        (root / name / "main.py").write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "jaxlint", "verify", "--output-format", "json", *options]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    assert done.returncode in (0, 1), done.stderr
    found = {name: [] for name in programs}
    for item in json.loads(done.stdout):
        found[Path(item["filename"]).parent.name].append(item)
    return found
