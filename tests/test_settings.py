"""Each setting, where settings are found, and what is said of wrong ones."""

import pytest

from jaxlint.diagnostic import UsageError
from jaxlint.settings import Options, SettingsFinder

BODY = "    if x > 0:\n        return x\n    return -x\n"


@pytest.mark.parametrize(
    ("settings", "arguments", "codes"),
    [
        ('select = ["JAX2"]', "", ["JAX201"]),
        ("select = []", "", []),
        ('ignore = ["key-reuse"]', "", ["JAX301"]),
        ('extend-select = ["JAX310"]', "", ["JAX301", "JAX201", "JAX310"]),
        ('ignore = ["JAX201"]', "--select JAX2", ["JAX201"]),
        ('select = ["JAX2"]', "--extend-select JAX301", ["JAX301", "JAX201"]),
        ('select = ["JAX201"]', "--ignore JAX2", []),
        ("select = []", "--isolated", ["JAX301", "JAX201"]),
    ],
)
@pytest.mark.parametrize(("file", "header"), [("jaxlint", ""), ("pyproject", "[tool.jaxlint]\n")])
def test_selection(project, file, header, settings, arguments, codes):
    project.write({"a.py": project.BRANCH, "b.py": project.REUSE, "c.py": project.UNSAFE})
    project.write({f"{file}.toml": header + settings})
    assert [item["code"] for item in project.findings(*arguments.split())] == codes


@pytest.mark.parametrize(("selector", "codes"), [("JAX0", []), ("JAX", ["m.py:1 JAX001"])])
def test_only_their_own_family_turns_failures_off(project, selector, codes):
    project.write({"m.py": "def ("})
    assert project.found("--ignore", selector) == codes


def test_the_nearest_settings_win_unmerged(project):
    project.write(dict.fromkeys(["m.py", "own/m.py", "other/m.py"], project.REUSE))
    project.write(
        {
            "jaxlint.toml": 'ignore = ["JAX201"]',
            "pyproject.toml": "[tool.jaxlint]",
            "own/pyproject.toml": "[tool.jaxlint]",
            "other/pyproject.toml": "[tool.ruff]",
        }
    )
    assert project.found() == ["own/m.py:4 JAX201"]


def test_config_replaces_every_settings_file(project):
    project.write({"a/m.py": project.REUSE, "b/m.py": project.REUSE, "a/jaxlint.toml": "select=[]"})
    project.write({"ci/lint.toml": 'exclude = ["b/m.py"]'})
    assert project.found("--config", "ci/lint.toml") == ["a/m.py:4 JAX201"]


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("gen", ["m.py"]),
        ("gen/", ["m.py"]),
        ("./gen", ["a/gen/m.py", "m.py"]),
        ("a/gen", ["gen/m.py", "m.py"]),
        ("a\\gen", ["gen/m.py", "m.py"]),
        ("a/*.py", ["gen/m.py", "m.py"]),
        ("**/gen/*.py", ["m.py"]),
        ("m.*", []),
        ("ge", ["a/gen/m.py", "gen/m.py", "m.py"]),
    ],
)
@pytest.mark.parametrize("form", ["exclude = ['{}']", "per-file-ignores = {{'{}' = ['JAX2']}}"])
def test_patterns(project, form, pattern, left):
    project.write(dict.fromkeys(["m.py", "gen/m.py", "a/gen/m.py"], project.REUSE))
    project.write({"jaxlint.toml": form.format(pattern)})
    assert project.found() == [f"{name}:4 JAX201" for name in left]


def test_a_named_path_waives_only_the_pattern_that_covers_it(project):
    project.write({"old/lib.py": project.LIB, "old/m.py": project.CALLER})
    project.write({"old/m_pb2.py": project.REUSE, "jaxlint.toml": 'exclude = ["old", "*_pb2.py"]'})
    assert project.found("old") == project.found("old/m.py") == ["old/lib.py:2 JAX301"]
    assert project.found() == project.found("--force-exclude", "old", "old/m.py") == []


def test_force_exclude_on_standard_input(project):
    project.write({"jaxlint.toml": 'exclude = ["old"]'})
    arguments = "--stdin-filename", "old/m.py"
    assert project.found(*arguments, stdin=project.REUSE) == ["old/m.py:4 JAX201"]
    assert project.found(*arguments, "--force-exclude", stdin=project.REUSE) == []


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ('exclude = ["lib.py"]', []),
        ('per-file-ignores = {"lib.py" = ["traced-branch"]}', []),
        ('per-file-ignores = {"m.py" = ["ALL"]}', []),
        ('per-file-ignores = {"lib.py" = ["JAX2"]}', ["lib.py:2 JAX301"]),
    ],
)
def test_patterns_apply_at_either_end(project, settings, expected):
    project.write({"lib.py": project.LIB, "m.py": project.CALLER, "jaxlint.toml": settings})
    assert project.found() == expected


def test_src(project):
    project.write({"python/lib.py": project.LIB, "m.py": project.CALLER})
    assert project.found() == []
    project.write({"jaxlint.toml": 'src = ["python"]'})
    assert project.found() == ["python/lib.py:2 JAX301"]


@pytest.mark.parametrize("name", ["tests/util.py", "test_m.py", "a/m_test.py", "conftest.py"])
def test_keys_in_tests(project, name):
    project.write({name: project.REUSE + project.BRANCH})
    assert project.found() == [f"{name}:8 JAX301"]
    project.write({"jaxlint.toml": "check-keys-in-tests = true"})
    assert project.found() == [f"{name}:4 JAX201", f"{name}:8 JAX301"]


@pytest.mark.parametrize("name", ["fast", "accel.compile", "compile", "accel.*"])
def test_tracing_decorators(project, name):
    header = "from accel import compile as fast\n@fast\ndef f(x):\n"
    static = "@fast(static_argnames='x')\ndef g(x):\n"
    project.write({"m.py": header + BODY + static + BODY})
    assert project.found() == []
    project.write({"jaxlint.toml": f'tracing-decorators = ["{name}"]'})
    assert project.found() == ["m.py:4 JAX301"]


@pytest.mark.parametrize(
    ("name", "rows"),
    [("step", [2, 6]), ("Env.step", [6]), ("pkg.envs.step", [2]), ("pkg.*", [2, 6]), ("tep", [])],
)
def test_traced_functions(project, name, rows):
    source = """\
        def step(x):
            return 1 if x > 0 else 0
        class Env:
            def step(self, x):
                assert self.size > 0
                return 1 if x > 0 else 0
        from jax.numpy import ones
        step(ones(())), Env().step(ones(()))
        """
    project.write({"src/pkg/envs.py": source, "jaxlint.toml": f'traced-functions = ["{name}"]'})
    assert project.found() == [f"src/pkg/envs.py:{row} JAX301" for row in rows]


def test_a_traced_function_that_nothing_calls(project):
    project.write({"m.py": "def step(x):\n" + BODY, "jaxlint.toml": 'traced-functions = ["step"]'})
    assert project.found() == ["m.py:2 JAX301"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("[tool.jaxlint]\nextend_select = []", "`extend_select`; did you mean `extend-select`?"),
        ("[tool.jaxlint]\nignore = ['key-resue']", "did you mean `key-reuse`?"),
        ("[tool.jaxlint]\nselect = 'JAX2'", "`select` must be a list of strings"),
        ("[tool.jaxlint]\nexclude = [1]", "`exclude` must be a list of strings"),
        ("[tool.jaxlint]\nper-file-ignores = []", "must be a table"),
        ("[tool.jaxlint.per-file-ignores]\n'a.py' = ['E501']", "unknown rule `E501`"),
        ("[tool.jaxlint]\ncheck-keys-in-tests = 'no'", "must be true or false"),
        ("[tool.jaxlint]\nsrc = ['scr']", "`scr`, which is not a folder"),
        ("[tool.jaxlint]\nselect = [", "is not valid TOML"),
        ("[tool]\njaxlint = 1", "must be a table"),
        ("[tool.flake8-jaxlint]", "did you mean `tool.jaxlint`?"),
        ("select = []\n[tool.jaxlint]", "must come below `[tool.jaxlint]`"),
        ("[tool.jaxlint]".encode("utf-16"), "is not UTF-8"),
    ],
)
def test_wrong_settings_name_the_file_and_the_cause(project, settings, message):
    project.write({"deep/pyproject.toml": settings, "deep/m.py": ""})
    error = project.error("check")
    assert str(project.root / "deep" / "pyproject.toml") in error
    assert message in error


def test_a_broken_pyproject_that_is_not_about_jaxlint_is_passed_over(project):
    template = "[project]\nname = {{ name }}\ndependencies = ['flake8-jaxlint']\n"
    project.write({"t/pyproject.toml": template, "t/m.py": project.REUSE + project.BRANCH})
    project.write({"jaxlint.toml": 'ignore = ["JAX2"]'})
    assert project.found() == ["t/m.py:8 JAX301"]


def test_settings_saved_on_windows(project):
    project.write({"jaxlint.toml": b'\xef\xbb\xbfignore = [\r\n"JAX2"]\r\n', "m.py": project.REUSE})
    assert project.found() == []


@pytest.mark.parametrize(
    ("line", "version"),
    [("", None), ('jax-version = "0.10"', (0, 10)), ('jax-version = "0.4.35"', (0, 4, 35))],
)
def test_jax_version(tmp_path, line, version):
    (tmp_path / "jaxlint.toml").write_text(line)
    assert SettingsFinder(Options()).for_folder(tmp_path).jax_version == version


@pytest.mark.parametrize("value", ["0.10", '"1"', '">=0.4"', '"0.4.x"', '""', '"0.4.3.1"'])
def test_a_wrong_jax_version_is_refused(tmp_path, value):
    (tmp_path / "jaxlint.toml").write_text(f"jax-version = {value}")
    with pytest.raises(UsageError, match="`jax-version` must be a version in quotes"):
        SettingsFinder(Options()).for_folder(tmp_path)
