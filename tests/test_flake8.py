"""The plugin, under the real flake8."""

from jaxlint.frontends.flake8 import Plugin


def flake8(project, *arguments, stdin=""):
    """Each of our findings as `file:row:column: code`."""
    result = project.python("-m", "flake8", "--extend-ignore=E,W,F", *arguments, stdin=stdin)
    assert (result.status, result.err) == (bool(result.out), "")
    return [" ".join(line.removeprefix("./").split()[:2]) for line in result.out.splitlines()]


def test_on_by_default_and_in_workers(project):
    project.write({"a.py": project.BRANCH, "b.py": project.REUSE.replace("b =", "é =")})
    expected = ["a.py:4:8: JAX301", "b.py:4:24: JAX201"]
    assert flake8(project, "--jobs=1") == flake8(project, "--jobs=2") == expected


def test_a_fault_in_another_file_is_reported_at_each_origin(project):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER + "jax.jit(clip)\n"})
    assert flake8(project) == ["m.py:4:12: JAX301", "m.py:6:1: JAX301"]
    assert "(at lib.py:2:8)" in project.python("-m", "flake8", "--select=JAX").out


def test_suppressions(project):
    project.write(
        {
            "a.py": project.BRANCH.replace("0:", "0:  # noqa: JAX301"),
            "b.py": project.BRANCH.replace("jit", "jit  # noqa: JAX301"),
            "c.py": project.BRANCH.replace("0:", "0:  # jaxlint: ignore[traced-branch]"),
            "lib.py": project.LIB.replace("0:", "0:  # noqa: JAX301"),
            "m.py": project.CALLER,
        }
    )
    assert flake8(project) == []
    expected = ["a.py:4:8: JAX301", "b.py:4:8: JAX301", "m.py:4:12: JAX301"]
    assert flake8(project, "--disable-noqa") == expected


def test_a_noqa_on_the_reported_row_is_left_to_flake8(project):
    lines = project.BRANCH.replace("0:", "0:  # noqa: JAX301").splitlines(keepends=True)
    assert [report[:2] for report in Plugin(None, lines, "m.py").run()] == [(4, 7)]


def test_opt_in_rules(project):
    project.write({"m.py": project.UNSAFE})
    assert flake8(project, "--select=JAX") == []
    assert flake8(project, "--extend-select=JAX310") == ["m.py:3:8: JAX310"]
    project.write({"jaxlint.toml": 'extend-select = ["not-jit-safe"]'})
    assert flake8(project) == ["m.py:3:8: JAX310"]


def test_standard_input(project):
    project.write({"sub/lib.py": project.LIB, "sub/m.py": ""})
    assert flake8(project, "-", stdin=project.REUSE) == ["stdin:4:24: JAX201"]
    named = flake8(project, "--stdin-display-name=sub/m.py", "-", stdin=project.CALLER)
    assert named == ["sub/m.py:4:12: JAX301"]


def test_settings_apply(project):
    project.write({"a.py": project.BRANCH, "b.py": project.REUSE})
    project.write({"jaxlint.toml": 'exclude = ["a.py"]\nignore = ["key-reuse"]'})
    assert flake8(project) == []
    assert flake8(project, "--extend-select=JAX201") == ["b.py:4:24: JAX201"]


def test_bad_settings_do_not_end_the_run(project):
    project.write({"m.py": "import os\n", "jaxlint.toml": "selct = []"})
    result = project.python("-m", "flake8")
    assert (result.status, result.err) == (1, "")
    assert "F401" in result.out
    assert "did you mean `select`?" in result.out


def test_unused_suppressions(project):
    used = project.REUSE.rstrip() + "  # noqa: JAX201, E501\n"
    idle = "c = 1  # noqa: JAX301\nd = 1  # jaxlint: ignore[key-reuse]\ne = 1  # noqa\n"
    project.write({"a-script.py": used + idle, "m.py": project.CALLER})
    project.write({"lib.py": project.LIB.replace("0:", "0:  # noqa: JAX301")})
    assert flake8(project) == []
    expected = ["a-script.py:5:16: JAX003", "a-script.py:6:26: JAX003"]
    assert flake8(project, "--select=JAX003") == expected
    assert flake8(project, "--select=JAX003", "--disable-noqa") == expected
