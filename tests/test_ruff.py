"""Beside the real ruff: one report, its settings, and its fixes."""

import json
from pathlib import Path

import pytest
from cells import notebook

from jaxlint.driver import ruff

PYFLAKES = 'lint.select = ["F"]\n'
FIXABLE = "import os\nimport jax.numpy as jnp\nx = jnp.ones(3)\nx[0] = 1\n"
FIXED = "import jax.numpy as jnp\nx = jnp.ones(3)\nx = x.at[0].set(1)\n"


@pytest.fixture
def both(project):
    project.write({"ruff.toml": PYFLAKES, "m.py": project.REUSE + "import os\n"})
    return project


def real_ruff(project, *arguments):
    return project.python("-m", "ruff", "check", "--no-cache", *arguments)


def test_one_report_and_one_exit_code(both):
    both.write({"a.py": "import sys\n", "n.ipynb": notebook("## Title", "x = 1\nprint(y)")})
    assert both.found() == ["m.py:4 JAX201"]
    assert both.found("--ruff") == ["a.py:1 F401", "m.py:4 JAX201", "m.py:5 F401", "n.ipynb:2 F821"]
    assert both.found("--ruff", "a.py") == ["a.py:1 F401"]
    full = both.run("check", "--ruff").out
    assert "n.ipynb:cell 2:2:7\n  |\n2 | print(y)" in full
    assert "Ruff can fix 2 with `--fix`." in full


def test_its_findings_keep_every_field(both):
    (theirs,) = json.loads(real_ruff(both, "--output-format=json").out)
    assert both.findings("--ruff")[1].items() >= theirs.items()


@pytest.mark.parametrize("form", ["concise", "sarif", "github", "gitlab", "junit"])
def test_every_format_holds_both(both, form):
    both.write({"broken.py": "def (\n"})
    out = both.run("check", "--ruff", "--output-format", form).out
    assert all(code in out for code in ("JAX201", "F401", "JAX001", "invalid-syntax"))


def test_standard_input_and_odd_names(both):
    assert both.found("--ruff", "--stdin-filename=s.py", stdin="import os\n") == ["s.py:1 F401"]
    assert both.found("--ruff", "-", stdin="import os\n") == ["-:1 F401"]
    both.write({"@a.py": "import os\n", "-b.py": "import os\n"})
    assert both.found("--ruff", "--", "@a.py", "-b.py") == ["-b.py:1 F401", "@a.py:1 F401"]


@pytest.mark.parametrize("setting", ["fix = true", "fix-only = true", 'output-format = "github"'])
def test_its_settings_cannot_change_files_or_hide_the_report(both, monkeypatch, setting):
    monkeypatch.setenv("RUFF_OUTPUT_FILE", "elsewhere.txt")
    both.write({"ruff.toml": PYFLAKES + setting})
    assert both.found("--ruff") == ["m.py:4 JAX201", "m.py:5 F401"]
    assert "import os" in (both.root / "m.py").read_text()


def test_a_ruff_that_fails_or_is_missing_ends_the_run(both, monkeypatch):
    both.write({"ruff.toml": 'lint.select = ["JAX201"]'})
    assert "JAX201" in both.error("check", "--ruff")
    assert both.found("--ruff", "--isolated", "--select=JAX3")
    monkeypatch.setattr(ruff.shutil, "which", lambda *_, **__: None)
    assert "found no ruff" in both.error("check", "--ruff")


def test_fix_mends_both(project):
    project.write({"ruff.toml": PYFLAKES, "m.py": FIXABLE + "del x[0]\n"})
    assert project.found("--ruff", "--fix") == ["m.py:4 JAX401"]
    assert (project.root / "m.py").read_text() == FIXED + "del x[0]\n"
    assert project.run("check", "--ruff", "--fix", "-", stdin=FIXABLE)[:2] == (0, FIXED)


def test_diff_shows_both_and_changes_nothing(project):
    project.write({"ruff.toml": PYFLAKES + "fix = true", "m.py": FIXABLE, "only.py": "import os\n"})
    result = project.run("check", "--ruff", "--diff", "m.py")
    assert {"+x = x.at[0].set(1)", "-import os"} <= set(result.out.splitlines())
    assert (result.status, (project.root / "m.py").read_text()) == (1, FIXABLE)
    assert project.run("check", "--ruff", "--diff", "only.py").status == 1


@pytest.mark.parametrize(
    "files",
    [
        *(
            {"ruff.toml": f"exclude = ['{pattern}']"}
            for pattern in (
                *("gen", "gen/", "./gen", "/gen", "a/gen", "a/*.py", "**/gen/*.py", "{gen,x}"),
                *("gen/**", "*/gen", "a*m.py", "a/**/m.py", "[!a]en", "../project/gen", ".", "ge"),
            )
        ),
        {"pyproject.toml": "[tool.ruff]\nextend-exclude = ['a']\nexclude = ['./gen']"},
        {"pyproject.toml": "[tool.ruff.lint]\nexclude = ['a/*']"},
        {".ruff.toml": "exclude = ['a']", "ruff.toml": "exclude = ['gen']"},
        {"ruff.toml": "exclude = ['gen']", "a/ruff.toml": ""},
        {"ruff.toml": "exclude = ['gen']", "a/pyproject.toml": "[tool.other]"},
        {"ruff.toml": "exclude = ['gen']", "a/ruff.toml": "extend = '../ruff.toml'"},
        {"ruff.toml": "extend = 'a/base.toml'", "a/base.toml": "extend-exclude = ['gen/m.py']"},
        {"ruff.toml": "extend = 'b.toml'\nexclude = ['a']", "b.toml": "exclude = ['gen']"},
    ],
    ids=str,
)
def test_we_exclude_what_ruff_excludes(project, files):
    names = ["m.py", "gen/m.py", "a/m.py", "a/gen/m.py"]
    project.write(files | dict.fromkeys(names, project.REUSE + "import os\n"))
    found = [line.split() for line in project.found("--ruff", "--no-cache")]
    ours = [place.removesuffix(":4") for place, code in found if code == "JAX201"]
    assert ours == [place.removesuffix(":5") for place, code in found if code == "F401"]


def test_our_own_exclude_and_named_paths_win(project):
    project.write({"ruff.toml": "exclude = ['gen']", "gen/m.py": project.REUSE})
    assert project.found() == project.found("--force-exclude", "gen/m.py") == []
    assert project.found("gen") == project.found("--isolated") == ["gen/m.py:4 JAX201"]
    assert "JAX201" in project.python("-m", "flake8", "--select=JAX").out
    project.write({"jaxlint.toml": "exclude = []"})
    assert project.found() == ["gen/m.py:4 JAX201"]


def test_src(project):
    project.write({"packages/one/code/lib.py": project.LIB, "m.py": project.CALLER})
    assert project.found() == []
    project.write({"ruff.toml": "src = ['missing', 'packages/*/code']"})
    assert project.found() == ["packages/one/code/lib.py:2 JAX301"]
    project.write({"jaxlint.toml": "src = []"})
    assert project.found() == []


@pytest.mark.parametrize(
    "text", ["[", "exclude = 3\nsrc = [1]\nlint = 2\nextend = 4", "extend = 'ruff.toml'", b"\xff"]
)
def test_wrong_settings_of_ruffs_do_not_stop_a_check(both, text):
    both.write({"ruff.toml": text})
    assert both.found() == ["m.py:4 JAX201"]


@pytest.mark.parametrize(
    "settings",
    [
        "",
        "select = ['RUF100']",
        "select = ['ALL']",
        "select = ['F']",
        "select = ['F']\nextend-select = ['RUF102']",
        "select = ['RUF102']\nignore = ['RUF']",
        "ignore = ['RUF100']",
        "unfixable = ['RUF']",
        "external = ['JAX']",
        "external = ['JAX2']",
        "external = ['JAX3', 'WPS']",
    ],
)
def test_we_warn_once_where_ruff_would_delete_a_code(project, settings):
    text = project.REUSE.rstrip() + "  # noqa: F401, JAX201\n"
    project.write({"ruff.toml": f"[lint]\n{settings}", "a.py": text, "b.py": text})
    warnings = project.run("check").err.count("`lint.external` in ruff.toml")
    project.run("check", "--ruff", "--fix", "a.py")
    assert "JAX201" in Path("a.py").read_text()
    real_ruff(project, "--fix", "b.py")
    assert warnings == ("JAX201" not in Path("b.py").read_text())


def test_no_warning_without_ruff_or_without_a_comment(project):
    project.write({"a.py": project.REUSE.rstrip() + "  # noqa: JAX201\n", "b.py": "JAX201 = 1\n"})
    assert project.run("check").err == project.run("check", "--ruff", "b.py").err == ""
    assert "lint.external" in project.run("check", "--ruff").err
