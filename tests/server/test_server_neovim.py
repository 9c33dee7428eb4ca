"""Headless Neovim, set up with the very lines that the manual gives."""

import json
import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

HERE = Path(__file__).parent
MANUAL = HERE.parents[1] / "docs" / "editors.md"
PROGRAM = "import jax\n@jax.jit\ndef f(x):\n    return 'é😀' if x > 0 else x\n"


@pytest.mark.skipif(not shutil.which("nvim"), reason="needs Neovim 0.11 or newer on PATH")
def test_neovim_shows_hovers_silences_and_fixes(project):
    [set_up] = re.findall(r"```lua\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)
    project.write({"init.lua": set_up, "m.py": PROGRAM})
    homes = dict.fromkeys(("XDG_STATE_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"), os.environ["HOME"])
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    subprocess.run(
        ["nvim", "--headless", "-n", "-u", "init.lua", "-S", HERE / "neovim.lua", "m.py"],
        env=os.environ | homes | {"PATH": path},
        stdin=subprocess.DEVNULL,
        timeout=300,
        check=True,
    )
    seen = json.loads((project.root / "seen.json").read_text("utf-8"))
    assert "error" not in seen, seen["error"]
    assert seen["opened"] == [["JAX301", 4, "x > 0"]]
    assert "**is traced**" in seen["hover"][0]
    assert "### JAX301 traced-branch" in seen["hover"]
    assert seen["typed"] == [["JAX401", 5, "y[0]"]]
    assert seen["lines"][3:] == [
        "    return 'é😀' if x > 0 else x  # jaxlint: ignore[traced-branch]",
        "y = jax.numpy.ones(3); 'é😀'; y = y.at[0].set(2)",
    ]
