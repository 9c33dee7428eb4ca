"""`--fix` and `--diff` as a user meets them, and what they leave as it was."""

import json
import os
import shutil
import stat
import subprocess

import nbformat
import pytest

from jaxlint.driver import batch
from jaxlint.fixes import edits

FAULTY = "import jax.numpy as jnp\nx = jnp.zeros(2)\nx[0] = 1\n"
FIXED = FAULTY.replace("x[0] = 1", "x = x.at[0].set(1)")


def read(project, name="a.py"):
    return (project.root / name).read_bytes()


def test_safe_fixes_are_applied_and_the_rest_reported(project):
    project.write({"a.py": FAULTY, "b.py": project.REUSE})
    status, out, err = project.run("check", "--fix", "--output-format", "concise")
    assert (read(project).decode(), read(project, "b.py").decode()) == (FIXED, project.REUSE)
    assert status == 1 and "JAX201" in out and "JAX401" not in out
    assert "Fixed 1 finding in 1 file." in err and "`--unsafe-fixes` would fix 1 more." in err
    assert project.run("check", "--fix", "--unsafe-fixes").status == 0
    assert b"split" in read(project, "b.py")
    before = (project.root / "b.py").stat().st_mtime_ns
    assert "Fixed" not in project.run("check", "--fix", "--unsafe-fixes").err
    assert (project.root / "b.py").stat().st_mtime_ns == before


def test_nothing_changes_without_fix(project):
    project.write({"a.py": FAULTY})
    assert project.run("check", "--unsafe-fixes").status == 1
    assert project.run("check", "--fix", "--diff").status == 1
    assert read(project).decode() == FAULTY


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_the_diff_is_a_patch_that_gives_what_fix_does(project, end):
    project.write({"a.py": FAULTY.rstrip().replace("\n", end).encode(), "clean.py": "x = 1\n"})
    status, out, err = project.run("check", "--diff")
    assert (status, err) == (1, "Would fix 1 finding in 1 file.\n")
    subprocess.run(["git", "apply", "-p0", "-"], input=out.encode(), check=True)
    assert read(project) == FIXED.rstrip().replace("\n", end).encode()
    assert project.run("check", "--diff") == (0, "", "")


def test_a_tab_ends_a_name_with_a_space_in_the_diff(project):
    project.write({"my model.py": FAULTY})
    assert project.run("check", "--diff").out.startswith("--- my model.py\t\n+++ my model.py\t\n")


def test_standard_input_comes_back_fixed(project):
    project.write({"a.py": "untouched = 1\n"})
    source = FAULTY + project.REUSE
    status, out, err = project.run("check", "--fix", "--stdin-filename", "a.py", stdin=source)
    assert (status, out) == (1, FIXED + project.REUSE) and "JAX201" in err
    assert read(project) == b"untouched = 1\n"
    assert project.run("check", "--fix", "-", stdin="def (:\n")[:2] == (1, "def (:\n")


def test_the_json_holds_edits_that_give_the_fix(project):
    project.write({"a.py": "# é\nimport jax, math\n@jax.jit\ndef é(x: jax.Array): math.exp(x)\n"})
    for _ in ("cold", "from the cache"):
        (fix,) = [item["fix"] for item in project.findings()]
        assert fix["applicability"] == "safe"
        assert [(e["content"], e["location"], e["end_location"]) for e in fix["edits"]] == [
            ("import jax.numpy as jnp\n", {"row": 3, "column": 1}, {"row": 3, "column": 1}),
            ("jnp.exp", {"row": 4, "column": 22}, {"row": 4, "column": 30}),
        ]


@pytest.mark.parametrize(
    ("head", "encoding"),
    [
        ("# ü\n", "utf-8-sig"),
        ("# coding: latin-1\n# ü\n", "latin-1"),
        ("# coding: sjis\n# あ\n", "sjis"),
    ],
)
def test_the_encoding_survives(project, head, encoding):
    letter = head[-2]
    faulty = f"{head}{FAULTY}y = '{letter}'; x[1] = len('{letter}')\n"
    project.write({"a.py": faulty.encode(encoding)})
    assert project.run("check", "--fix").status == 0
    fixed = f"{head}{FIXED}y = '{letter}'; x = x.at[1].set(len('{letter}'))\n"
    assert read(project) == fixed.encode(encoding)


def test_a_file_that_would_not_encode_the_same_is_left_alone(project):
    content = b"# coding: cp932\n# \xee\xf9\n# \xfa\x54\n" + FAULTY.encode()
    project.write({"a.py": content})
    status, _, err = project.run("check", "--fix")
    assert (status, read(project)) == (1, content) and "cp932" in err


def test_mixed_line_ends_and_tabs_survive(project):
    faulty = b"import jax\r\nimport math\r@jax.jit\ndef f(x: jax.Array):\r\n"
    faulty += b"\tx[0] = max(1,\n\t\t2,\r3)\r\n\x0c\n\treturn math.exp(x)"
    project.write({"a.py": faulty})
    assert project.run("check", "--fix").status == 0
    assert read(project) == (
        b"import jax\r\nimport jax.numpy as jnp\rimport math\r@jax.jit\ndef f(x: jax.Array):\r\n"
        b"\tx = x.at[0].set(max(1,\n\t\t2,\r3))\r\n\x0c\n\treturn jnp.exp(x)"
    )


def test_newer_syntax_around_a_fix_survives(project):
    head = "type A[T] = list[T]\ndef g[T](x: T): return f'{x['a']}'\n"
    project.write({"a.py": head + FAULTY})
    assert project.run("check", "--fix").status == 0
    assert read(project).decode() == head + FIXED


def test_the_mode_and_links_survive(project):
    project.write({"real/a.py": FAULTY})
    real, link = project.root / "real/a.py", project.root / "link.py"
    real.chmod(0o751)
    link.symlink_to(real)
    assert project.run("check", "--fix", "link.py", "real").status == 0
    assert link.is_symlink() and real.read_text() == FIXED
    assert stat.S_IMODE(real.stat().st_mode) == 0o751
    assert os.listdir(real.parent) == ["a.py"]


def test_a_read_only_file_is_left_alone(project):
    project.write({"a.py": FAULTY, "b.py": FAULTY})
    (project.root / "a.py").chmod(0o444)
    status, out, err = project.run("check", "--fix")
    assert (read(project).decode(), read(project, "b.py").decode()) == (FAULTY, FIXED)
    assert status == 1 and "JAX401" in out and "a.py was not fixed: it is read-only" in err


def test_a_failed_write_leaves_nothing_behind(project, monkeypatch):
    def fail(handle):
        raise OSError(28, "No space left on device")

    project.write({"src/a.py": FAULTY})
    monkeypatch.setattr(os, "fsync", fail)
    status, _, err = project.run("check", "--fix", "--no-cache")
    assert status == 1 and "No space left" in err and "Fixed" not in err
    assert os.listdir("src") == ["a.py"] and read(project, "src/a.py").decode() == FAULTY


@pytest.mark.parametrize(("module", "step"), [(batch, "check_files"), (edits, "apply")])
def test_a_file_that_changes_meanwhile_is_left_alone(project, monkeypatch, module, step):
    edited, original = FAULTY + "saved = 'by an editor'\n", getattr(module, step)

    def interrupted(*arguments, **options):
        result = original(*arguments, **options)
        project.write({"a.py": edited})
        return result

    project.write({"a.py": FAULTY})
    monkeypatch.setattr(module, step, interrupted)
    status, _, err = project.run("check", "--fix")
    assert (status, read(project).decode()) == (1, edited) and "it changed" in err


def test_a_result_that_does_not_parse_is_not_written(project, monkeypatch):
    project.write({"a.py": FAULTY})
    monkeypatch.setattr(edits, "apply", lambda *_: b"x = (\n")
    status, _, err = project.run("check", "--fix")
    assert (status, read(project).decode()) == (1, FAULTY) and "would not parse" in err


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (FAULTY.replace("= 1", "= 1  # noqa: JAX401"), ()),
        ("# jaxlint: file-ignore[JAX4]\n" + FAULTY, ()),
        (FAULTY, ("--ignore", "JAX401")),
    ],
)
def test_a_suppressed_finding_is_not_fixed(project, source, options):
    project.write({"a.py": source})
    assert project.run("check", "--fix", "--unsafe-fixes", *options).status == 0
    assert read(project).decode() == source


def test_only_named_files_change(project):
    helper = "import math\ndef f(x):\n    return math.exp(math.sin(x))\n"
    helper += "def g(x, n):\n    return range(n)\n"
    main = "import jax\nfrom lib import f, g\njax.jit(f)(1.0)\njax.jit(g)(1.0, 2)\n"
    project.write({"lib.py": helper, "main.py": main})
    assert project.run("check", "--fix", "--unsafe-fixes", "main.py").status == 1
    assert read(project, "lib.py").decode() == helper
    # The `jit` of `g` is in another file than the finding, so that one stays.
    assert project.found("--fix", "--unsafe-fixes") == ["lib.py:6 JAX305"]
    assert b"jnp.exp(jnp.sin(x))" in read(project, "lib.py")
    assert read(project, "main.py").decode() == main


def test_only_the_source_of_a_notebook_s_cells_changes(project):
    cells = [
        nbformat.v4.new_markdown_cell("x[0] = 1 é"),
        nbformat.v4.new_code_cell("%env A=1\nimport jax, math\nkey = jax.random.key(0)"),
        nbformat.v4.new_code_cell("!ls\n@jax.jit\ndef f(x: jax.Array):\n    return math.exp(x)"),
        nbformat.v4.new_code_cell("%%time\nx = jax.numpy.zeros(2)\nx[0] = 1\nx", execution_count=3),
        nbformat.v4.new_code_cell("a = jax.random.normal(key)"),
        nbformat.v4.new_code_cell("b = jax.random.normal(key)\n%time x[1] = 2"),
    ]
    before = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    project.write({"a.ipynb": before.encode()})
    assert "--- a.ipynb:cell 4\n" in project.run("check", "--diff").out
    left = project.findings("--fix", "--unsafe-fixes")
    # One fix would lie in another cell, and one in a magic.
    assert [(item["cell"], item["code"]) for item in left] == [(6, "JAX201"), (6, "JAX401")]
    cells[2].source = "import jax.numpy as jnp\n" + cells[2].source.replace("math.", "jnp.")
    cells[3].source = cells[3].source.replace("x[0] = 1", "x = x.at[0].set(1)")
    expected = nbformat.writes(nbformat.v4.new_notebook(cells=cells))
    assert json.loads(read(project, "a.ipynb")) == json.loads(expected)
    assert read(project, "a.ipynb").decode() == expected
