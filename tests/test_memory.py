"""Syntax trees are shared between checks and dropped, and no finding depends on that."""

from collections import Counter

import jaxlint
from jaxlint.driver import checker
from jaxlint.project import store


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


def test_an_imported_file_is_checked_before_its_tree_is_dropped(tmp_path, monkeypatch):
    parsed, parse_file = Counter(), store.parse_file

    def counting(path, content):
        parsed[path.name] += 1
        return parse_file(path, content)

    monkeypatch.setattr(store, "parse_file", counting)
    monkeypatch.setattr(checker, "MAX_SOURCE_BYTES", 1000)
    (tmp_path / "a.py").write_text("import jax\nfrom z import sign\njax.jit(sign)(1.0)\n")
    (tmp_path / "m.py").write_text(f"# {'x' * 2000}\n")
    (tmp_path / "z.py").write_text("def sign(x):\n    return 1 if x > 0 else -1\n")
    [found] = jaxlint.check_paths(tmp_path)
    assert (found.filename.name, found.code) == ("z.py", "JAX301")
    assert parsed == {"a.py": 1, "m.py": 1, "z.py": 1}


def test_a_worker_prepares_its_memory_once(project):
    program = """
from jaxlint.driver import pool

calls = []
def prepare():
    calls.append(1)
def count(task):
    return len(calls)

if __name__ == "__main__":
    print(*(result for _, result in pool.run(count, range(9), 2, prepare)))
"""
    project.write({"program.py": program})
    assert project.python("program.py").out.split() == ["1"] * 9
