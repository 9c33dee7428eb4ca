"""Comments that silence findings."""

import re

import pytest

from jaxlint.checks.report import Report
from jaxlint.driver import checker

START = "import jax\nkey = jax.random.key(0)\njax.random.normal(key)\n"
AGAIN = "jax.random.uniform(key)"
IGNORE = "# jaxlint: ignore[key-reuse]"


def codes(project, source):
    return [item["code"] for item in project.findings("-", stdin=source)]


@pytest.mark.parametrize(
    "rest",
    [
        f"{AGAIN}  # noqa",
        f"{AGAIN}  # noqa: JAX201",
        f"{AGAIN}  #NOQA:E501,JAX2 the same noise is meant",
        f"{AGAIN}  # type: ignore # noqa: E501 # noqa: JAX201",
        f"{AGAIN}  # jaxlint: ignore",
        f"{AGAIN}  # jaxlint: ignore JAX301, JAX201",
        f"{AGAIN}  # noqa:\nE501 = 1",
        f"{AGAIN}  # jaxlint: ignore[JAX301, JAX201] on purpose",
        f"{IGNORE}\n{AGAIN}",
        f"{IGNORE}\n# The same noise is meant.\n{AGAIN}",
        f"{AGAIN}\n# jaxlint: file-ignore[JAX2]",
        f"# jaxlint: file-ignore\n\n{AGAIN}",
        "jax.random.uniform(  # noqa: JAX201\n    key,\n)",
        "jax.random.uniform(\n    key,\n)  # noqa: JAX201",
        f"{IGNORE}\nx = [\n    1,\n    {AGAIN},\n]",
        f"x = [\n    {IGNORE}\n    {AGAIN},\n]",
        f"x = {AGAIN} + \\\n    1  # noqa: JAX201",
        f"if (\n    {AGAIN} > 0\n):  # noqa: JAX201\n    pass",
        f"with open('a') as a, open(\n        'b') as b:\n    {IGNORE}\n    {AGAIN}",
        f'x = f"{{d["#"]}}", {AGAIN}  # noqa: JAX201',
    ],
)
def test_silenced(project, rest):
    assert codes(project, START + re.sub("(?i)noqa|jaxlint", "other", rest)) == ["JAX201"]
    assert codes(project, START + rest) == []


@pytest.mark.parametrize(
    "rest",
    [
        f"{AGAIN}  # noqa: E501",
        f"{AGAIN}  # noqa: JAX202",
        f"{AGAIN}  # jaxlint: ignore[traced-branch]",
        f"{AGAIN}  # jaxlint: ignore[key-resue]",
        f"{AGAIN}  # jaxlint: ignore[]",
        f"{AGAIN}  # jaxlint: ignored",
        f"{AGAIN}  # jaxlint: ignore(JAX101)",
        f"{AGAIN}  # jaxlint: ignore=JAX101",
        f"# jaxlint: file-ignore JAX101\n{AGAIN}",
        f"# jaxlint: file-ignore[JAX3]\n{AGAIN}",
        f"# noqa: JAX201\n{AGAIN}",
        f"{IGNORE}\n\n{AGAIN}",
        f"x = 1  {IGNORE}\n{AGAIN}",
        f"{AGAIN}\n{IGNORE}",
        f"if key is not None:  # noqa: JAX201\n    {AGAIN}",
        f"{IGNORE}\nif key is not None:\n    {AGAIN}",
        f"x = {AGAIN}, '# noqa: JAX201'",
        f'"""\n# jaxlint: file-ignore\n"""\n{AGAIN}',
        f'x = {AGAIN}, f"{{d["# noqa"]}}"',
    ],
)
def test_not_silenced(project, rest):
    assert codes(project, START + rest) == ["JAX201"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("@jax.jit", "@jax.jit  # noqa: JAX301", []),
        ("@jax.jit", "# jaxlint: ignore[JAX301]\n@jax.jit", []),
        ("def f(x):", "def f(x):  # noqa", ["JAX301"]),
    ],
)
def test_at_the_transform(project, old, new, expected):
    assert codes(project, project.BRANCH.replace(old, new)) == expected


@pytest.mark.parametrize("line", ["if x > 0:", "return clip(x)", "jax.jit(step)"])
def test_at_either_end_of_a_finding_across_files(project, line):
    files = {"lib.py": project.LIB, "m.py": project.CALLER}
    project.write({name: s.replace(line, f"{line}  # noqa: JAX301") for name, s in files.items()})
    assert project.found() == []


def test_another_origin_still_reports(project):
    quiet = "# jaxlint: file-ignore[JAX301]\n" + project.CALLER
    project.write({"lib.py": project.LIB, "a.py": quiet, "b.py": project.CALLER})
    assert project.found("a.py") == []
    assert project.found() == ["lib.py:2 JAX301"]


@pytest.mark.parametrize("line", ["return clip(x)", "@jax.jit"])
def test_importing_a_file_does_not_undo_its_suppressions(project, line):
    middle = "import jax\nfrom lib import clip\n@jax.jit\ndef step(x):\n    return clip(x)\n"
    top = "import jax.numpy as jnp\nfrom middle import step\nstep(jnp.ones(()))\n"
    project.write({"lib.py": project.LIB, "middle.py": middle, "top.py": top})
    assert project.found("top.py") == ["lib.py:2 JAX301"]
    project.write({"middle.py": middle.replace(line, f"{line}  # noqa: JAX301")})
    assert project.found() == []


def test_silencing_a_rule_wakes_no_more_general_one(project, monkeypatch):
    def both(event):
        return [(code, Report("message", "label", "help")) for code in ("JAX201", "JAX202")]

    monkeypatch.setattr(checker, "judge", both)
    assert codes(project, START + AGAIN) == ["JAX202"]
    assert codes(project, START + AGAIN + "  # noqa: JAX202") == []
    assert project.found("-", "--ignore", "JAX202", stdin=START + AGAIN) == []


def test_an_unused_suppression_is_judged_by_the_whole_project(project):
    quiet = project.LIB.replace("x > 0:", "x > 0:  # noqa: JAX301")
    project.write({"jaxlint.toml": 'extend-select = ["JAX003"]', "pkg/inner.py": quiet})
    project.write({"pkg/__init__.py": "from .inner import *", "lib.py": "from pkg import clip"})
    for caller, expected in [("", ["pkg/inner.py:2 JAX003"]), (project.CALLER, [])]:
        project.write({"scripts/m.py": caller})
        for arguments in (["pkg/inner.py"], ["pkg/inner.py"], [], ["--no-cache"]):
            assert project.found(*arguments) == expected
    assert project.found("--stdin-filename", "pkg/inner.py", stdin=quiet) == []


def test_an_unused_suppression_is_marked_at_its_code(project):
    line = "é = 1  # noqa: E501, JAX201"
    (item,) = project.findings("-", "--extend-select", "JAX003", stdin=line)
    assert line[item["location"]["column"] - 1 : item["end_location"]["column"] - 1] == "JAX201"


def test_no_suppression_is_unused_where_the_analysis_failed(project, monkeypatch):
    monkeypatch.setattr(checker, "judge", lambda event: 1 / 0)
    source = f"{START}{AGAIN}  # noqa: JAX201"
    assert project.found("-", "--extend-select", "JAX003", stdin=source) == ["-:4 JAX002"]
