"""The Python API."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import jaxlint
from jaxlint import Position


def codes(diagnostics):
    return [item.code for item in diagnostics]


def test_the_public_names():
    types = ["Diagnostic", "Edit", "Fix", "Position", "Related", "UsageError"]
    assert jaxlint.__all__ == [*types, "__version__", "check_paths", "check_source", "verify_call"]
    assert all(hasattr(jaxlint, name) for name in jaxlint.__all__)
    assert not hasattr(jaxlint, "check")


def test_check_source(project):
    (found,) = jaxlint.check_source(project.REUSE)
    assert (found.code, found.name, found.severity) == ("JAX201", "key-reuse", "error")
    assert (found.location, found.end_location) == (Position(4, 24), Position(4, 27))
    assert found.related[0].location == Position(3, 23)


def test_source_stands_for_its_file(project):
    project.write({"sub/lib.py": project.LIB, "sub/m.py": project.REUSE})
    (found,) = jaxlint.check_source(project.CALLER + "jax.jit(clip)\n", "sub/m.py")
    assert found.filename == project.root / "sub" / "lib.py"


@pytest.mark.parametrize("source", ["(", "\0", "'\ud800'"], ids=ascii)
def test_broken_source_is_a_finding(project, source):
    assert codes(jaxlint.check_source(source)) == ["JAX001"]


def test_check_paths_takes_one_path_or_many_and_writes_nothing(project):
    project.write({"a.py": project.BRANCH, "b.py": project.REUSE})
    assert codes(jaxlint.check_paths("b.py")) == ["JAX201"]
    assert codes(jaxlint.check_paths(project.root)) == ["JAX301", "JAX201"]
    assert codes(jaxlint.check_paths(Path().glob("*.py"))) == ["JAX301", "JAX201"]
    assert jaxlint.check_paths([]) == []
    assert sorted(path.name for path in project.root.iterdir()) == [".git", "a.py", "b.py"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["JAX301"]),
        ({"isolated": True}, ["JAX201", "JAX301"]),
        ({"select": "key-reuse"}, ["JAX201"]),
        ({"extend_select": ["JAX2"], "ignore": iter(["JAX3"])}, ["JAX201"]),
    ],
)
def test_selection(project, options, expected):
    project.write({"jaxlint.toml": 'ignore = ["JAX201"]'})
    assert codes(jaxlint.check_source(project.REUSE + project.BRANCH, **options)) == expected


def test_usage_errors(project):
    with pytest.raises(jaxlint.UsageError, match="no such file"):
        jaxlint.check_paths("missing.py")
    with pytest.raises(jaxlint.UsageError, match="unknown rule `E501`"):
        jaxlint.check_source("", select=["E501"])


def test_a_later_call_sees_an_edit(project):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER})
    assert codes(jaxlint.check_paths("m.py")) == ["JAX301"]
    project.write({"lib.py": "def clip(x):\n    return x\n"})
    assert jaxlint.check_paths("m.py") == []


def test_threads_leave_the_interpreter_as_it_was(project):
    limit = sys.getrecursionlimit()
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(jaxlint.check_source, [project.REUSE, project.BRANCH] * 4)
    assert list(map(codes, results)) == [["JAX201"], ["JAX301"]] * 4
    assert sys.getrecursionlimit() == limit


def test_findings_carry_their_fixes(project):
    source = "import jax.numpy as jnp\nx = jnp.ones(3)\nx[0] = 1\n"
    project.write({"m.py": source})
    edit = jaxlint.Edit(
        content="x = x.at[0].set(1)",
        location=jaxlint.Position(3, 1),
        end_location=jaxlint.Position(3, 9),
    )
    for (found,) in (jaxlint.check_source(source), jaxlint.check_paths("m.py")):
        assert isinstance(found.fix, jaxlint.Fix)
        assert (found.fix.applicability, found.fix.edits) == ("safe", (edit,))


def test_a_stored_key_that_a_helper_spends_is_named_as_its_attribute(tmp_path):
    (tmp_path / "noise.py").write_text(
        "import jax\n"
        "def draw(key):\n"
        "    return jax.random.normal(key)\n"
        "class Noise:\n"
        "    def __init__(self, seed):\n"
        "        self.stream = jax.random.key(seed)\n"
        "    def sample(self):\n"
        "        return draw(self.stream)\n"
    )
    (found,) = jaxlint.check_paths(tmp_path, isolated=True)
    assert "`self.stream`" in found.message


@pytest.mark.parametrize(
    ("transform", "statement", "advice"),
    [
        ("jax.jit", "jnp.zeros(n.sum())", "make the argument static"),
        ("jax.vmap", "jnp.zeros(n.sum())", "`in_axes`"),
        ("eqx.filter_jit", "jnp.zeros(n.sum())", "pass a Python value"),
        ("jax.jit", "assert n > 0", "`checkify.check`"),
        ("jax.jit", "sorted(n)", "`jnp.sort`"),
    ],
)
def test_the_advice_fits_the_transform_and_the_operation(tmp_path, transform, statement, advice):
    imports = "import jax, jax.numpy as jnp, equinox as eqx"
    source = f"{imports}\n@{transform}\ndef f(n: jax.Array):\n    {statement}\n"
    [found] = jaxlint.check_source(source, tmp_path / "a.py")
    assert advice in found.help
