"""A definition that was folded away comes back as it was, for whichever file imports it."""

import ast
from pathlib import Path

import pytest

import jaxlint
from jaxlint.driver import checker
from jaxlint.source import Source
from jaxlint.syntax import folding
from jaxlint.syntax.parse import parse

DEFINITIONS = """\
@decorate(
    1)
def first(x): return x  # On one line.
class Second[T](Base):
    note = '''é
'''
    def method(self):
        global counter
        return f"{self!r:>{width}}" \\
            + "é"
async def third():
\tawait first(1)
"""


@pytest.mark.parametrize("rows_above", [0, 5_000])
def test_a_definition_comes_back_with_its_positions(rows_above):
    source = Source(Path("module.py"), "\n" * rows_above + DEFINITIONS)
    tree = parse(source)
    before = ast.dump(tree, include_attributes=True)
    dropped = folding.fold(source, tree)
    assert [statement.body for statement in tree.body] == [[], [], []]
    assert sum(folding.keep(source, statement) for statement in tree.body) == dropped
    assert ast.dump(tree, include_attributes=True) == before
    assert folding.fold(source, tree) == 0


def test_a_fault_is_found_in_a_file_that_was_checked_earlier(tmp_path):
    (tmp_path / "a.py").write_text("def sign(x):\n    return 1 if x > 0 else -1\n")
    (tmp_path / "b.py").write_text("import jax\nfrom a import sign\njax.jit(sign)(1.0)\n")
    [found] = jaxlint.check_paths(tmp_path)
    assert (found.filename.name, found.location.row, found.code) == ("a.py", 2, "JAX301")


def test_findings_outlast_the_trees_that_are_dropped_between_projects(project):
    padding = f"# {'x' * 100}\n" * (checker.SPARE_SOURCE_BYTES // 100)
    for name in ("first", "second"):
        files = {"pyproject.toml": "", "lib.py": project.LIB + padding, "a.py": project.CALLER}
        project.write({f"{name}/{file}": text for file, text in files.items()})
    result = project.python("-m", "jaxlint", "check", "--jobs=1", "--output-format=concise")
    places = [line.split(" JAX301 ")[0] for line in result.out.splitlines()[:-1]]
    assert places == ["first/lib.py:2:8:", "second/lib.py:2:8:"]
