"""Each section of the Markdown files here is a program and what the fixes make of it.

The first block is a diff from the faulty program to the fixed one. The heading ends with the
weakest option that gives it: `(safe)`, `(unsafe)`, or `(none)` where a finding must get no fix.
The second block runs after the fixed program, under JAX.
"""

import contextlib
import io
import re
from pathlib import Path

import jax
import pytest

from jaxlint.driver.checker import Checker
from jaxlint.driver.fixing import fix_text
from jaxlint.fixes.offers import Offers
from jaxlint.settings import Options, SettingsFinder

HEADER = "import jax\nimport jax.numpy as jnp\nimport numpy as np\n"
SECTION = re.compile(r"^## ([^\n]*) \((safe|unsafe|none)\)\n(.*?)(?=^## |\Z)", re.M | re.S)


def sections():
    for file in sorted(Path(__file__).parent.glob("*.md")):
        text = file.read_text(encoding="utf-8")
        assert len(SECTION.findall(text)) == text.count("\n## ")
        for title, kind, body in SECTION.findall(text):
            blocks = re.findall(r"^```\w+\n(.*?)^```$", body, re.M | re.S)
            yield pytest.param(kind, blocks, id=f"{file.stem}: {title}")


def side(diff, dropped):
    text = "".join(line[1:] + "\n" for line in diff.splitlines() if line[:1] != dropped)
    # A program that imports JAX by itself is about imports.
    return text if re.search(r"^.(import|from) jax", diff, re.M) else HEADER + text


def output_of(function, *arguments):
    with contextlib.redirect_stdout(io.StringIO()) as stream:
        function(*arguments)
        jax.effects_barrier()
    return stream.getvalue()


def equal(actual, expected):
    return jax.numpy.shape(actual) == jax.numpy.shape(jax.numpy.array(expected)) and bool(
        jax.numpy.allclose(actual, jax.numpy.array(expected))
    )


def differ(*draws):
    return len({str(draw) for draw in draws}) == len(draws)


@pytest.mark.parametrize(("kind", "blocks"), list(sections()))
def test_fix(kind, blocks, tmp_path):
    path = tmp_path / "main.py"
    settings = SettingsFinder(Options(isolated=True)).for_folder(tmp_path)
    faulty, fixed = side(blocks[0], "+"), side(blocks[0], "-")

    def findings(text):
        return [found.diagnostic for found in Checker({path: text}).check(path, settings).findings]

    found = findings(faulty)
    assert found and not any(item.code.startswith("JAX0") for item in found)
    offers = Offers(path, faulty)  # Directly, since the driver would hide a crash.
    fixes = [offers.fix_for(item) for item in found]
    if kind == "none":
        # Each `#>` marks a line that is flagged, so that no case passes by being overlooked.
        marked = {row for row, line in enumerate(faulty.split("\n"), 1) if line.endswith("#>")}
        assert marked and marked <= {item.location.row for item in found}
        assert [fix for fix in fixes if fix] == []
        return
    assert fix_text(path, faulty, settings, unsafe=True) == fixed
    assert fix_text(path, faulty, settings) == (fixed if kind == "safe" else faulty)
    assert findings(fixed) == []
    assert "assert" in blocks[1]
    tools = {"output_of": output_of, "equal": equal, "differ": differ, "__name__": __name__}
    exec(fixed + HEADER + blocks[1], tools)
