"""A scratch project, and the ways a user runs jaxlint in it."""

import io
import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

import pytest

from jaxlint.frontends.cli import main


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Project:
    # JAX301 at 4:8.
    BRANCH = "import jax\n@jax.jit\ndef f(x):\n    if x > 0:\n        return x\n    return -x\n"
    # JAX201 at 4:24.
    REUSE = (
        "import jax\nkey = jax.random.key(0)\n"
        "a = jax.random.normal(key)\nb = jax.random.uniform(key)\n"
    )
    # Together, as `lib.py` and another file: JAX301 at 2:8 of the first, from 4:12 of the second.
    LIB = "def clip(x):\n    if x > 0:\n        return x\n    return -x\n"
    CALLER = "import jax\nfrom lib import clip\ndef step(x):\n    return clip(x)\njax.jit(step)\n"
    # JAX310, which is opt-in, at 3:8.
    UNSAFE = "import jax\ndef f(x: jax.Array):\n    if x > 0:\n        return x\n    return -x\n"

    def __init__(self, root, capsys, monkeypatch):
        self.root = root
        self._capsys = capsys
        self._monkeypatch = monkeypatch

    def write(self, files):
        for name, content in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(textwrap.dedent(content).encode() if is_text else content)

    def run(self, *arguments, stdin=""):
        """The command, in this process."""
        self._monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        try:
            status = main(arguments)
        except SystemExit as stop:
            status = stop.code
        return Result(status, *self._capsys.readouterr())

    def python(self, *arguments, stdin="", **environment):
        done = subprocess.run(
            [sys.executable, *arguments],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment,
        )
        return Result(done.returncode, done.stdout, done.stderr)

    def findings(self, *arguments, stdin=""):
        result = self.run("check", "--output-format", "json", *arguments, stdin=stdin)
        assert result.status in (0, 1), result.err
        items = json.loads(result.out)
        assert result.status == bool(items)
        return items

    def found(self, *arguments, stdin=""):
        """Each finding as `file:row code`."""
        return [
            f"{Path(item['filename']).relative_to(self.root).as_posix()}"
            f":{item['location']['row']} {item['code']}"
            for item in self.findings(*arguments, stdin=stdin)
        ]

    def error(self, *arguments):
        result = self.run(*arguments)
        assert (result.status, result.out) == (2, "")
        assert "Traceback" not in result.err
        return result.err


@pytest.fixture
def project(tmp_path, capsys, monkeypatch):
    """An empty repository, which is the working folder."""
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    monkeypatch.chdir(root)
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    # The walk reads the user's global ignore file.
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    # The command tunes the collector for its whole process.
    monkeypatch.setattr("jaxlint.driver.batch.collect_garbage_rarely", lambda: None)
    return Project(root, capsys, monkeypatch)
