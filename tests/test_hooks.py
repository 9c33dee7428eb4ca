"""The pre-commit hook, the GitHub Action, and the commands on their pages."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from cells import notebook

REPOSITORY = Path(__file__).parent.parent
ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())


def blocks(page, language):
    text = (REPOSITORY / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


WORKFLOW, GITLAB, PRE_COMMIT = blocks("ci.md", "yaml")


def git(folder, *arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    command = ["git", *identity, *arguments]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


def test_the_documented_hook_under_pre_commit(project, tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "store"))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    hooks = tmp_path / "hooks"
    git(tmp_path, "init", "hooks")
    shutil.copy(REPOSITORY / ".pre-commit-hooks.yaml", hooks)
    git(hooks, "add", ".")
    git(hooks, "commit", "-m", "Add the hook")
    config = yaml.safe_load(PRE_COMMIT)
    config["repos"][0] |= {"repo": str(hooks), "rev": git(hooks, "rev-parse", "HEAD").strip()}
    # Building the hook's own environment would need the network.
    config["repos"][0]["hooks"][0]["language"] = "system"
    project.write(
        {
            ".pre-commit-config.yaml": yaml.dump(config),
            "jaxlint.toml": 'exclude = ["vendored"]',
            "vendored/m.py": project.BRANCH,
            "n.ipynb": notebook(project.REUSE),
            "m.py": "import jax.numpy as jnp\nx = jnp.ones(3)\nx[0] = 1\n",
            "notes.txt": "Not Python (",
        }
    )
    git(project.root, "init")
    git(project.root, "add", ".")
    result = project.python("-m", "pre_commit", "run")
    assert (result.status, re.findall(r"^JAX\d+", result.out, re.MULTILINE)) == (1, ["JAX201"])
    assert "x.at[0].set(1)" in Path("m.py").read_text()
    project.write({"n.ipynb": notebook("x = 1")})
    git(project.root, "add", ".")
    assert project.python("-m", "pre_commit", "run").status == 0


def run_action(args, sarif_file=""):
    """The step that follows the installation, as the runner starts it."""
    step = ACTION["runs"]["steps"][-1]
    values = {"PYTHON": sys.executable, "ARGS": args, "SARIF_FILE": sarif_file}
    assert values.keys() == step["env"].keys()
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
    return subprocess.run(command, env=os.environ | values, capture_output=True, text=True)


def test_the_action_annotates_and_writes_sarif(project):
    project.write({"old.py": project.BRANCH})
    project.run("check", "--write-baseline", "jaxlint-baseline.json")
    assert run_action("--baseline jaxlint-baseline.json").returncode == 0
    project.write({"new.py": project.REUSE})
    inputs = yaml.safe_load(WORKFLOW)["jobs"]["jaxlint"]["steps"][1]["with"]
    done = run_action(inputs["args"], inputs["sarif-file"])
    assert (done.returncode, done.stdout.count("::error"), done.stderr) == (1, 1, "")
    assert "JAX201" in Path("jaxlint.sarif").read_text()
    assert run_action("missing.py").returncode == 2
    assert "cannot split" in run_action("'open").stderr


def test_inputs_and_checked_files_stay_data(project):
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]
    name, trap = "$(touch ran); `touch ran` *.py", "open('ran', 'w').close()\n"
    project.write({name: project.REUSE, "shlex.py": trap, "jaxlint.py": trap})
    assert "JAX201" in run_action(f'"{name}"', "$(touch ran)").stdout
    assert (Path("$(touch ran)").exists(), Path("ran").exists()) == (True, False)


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
def test_actionlint_passes_the_documented_workflow(project):
    def problems(workflow):
        project.write({".github/workflows/lint.yml": workflow})
        done = subprocess.run(["actionlint"], capture_output=True, text=True)
        return done.returncode and done.stdout + done.stderr

    # As a local action, it has its own file and the workflow's inputs checked too.
    shutil.copy(REPOSITORY / "action.yml", project.root)
    local = WORKFLOW.replace("OWNER/jaxlint@REVISION", "./")
    assert problems(WORKFLOW) == problems(local) == 0
    assert "sarif-name" in problems(local.replace("sarif-file", "sarif-name"))


def test_the_documented_commands_run(project):
    project.write({"m.py": project.REUSE})
    lines = "".join(blocks("ci.md", "sh") + blocks("flake8.md", "sh")).splitlines()
    lines += yaml.safe_load(GITLAB)["jaxlint"]["script"]
    commands = [shlex.split(line)[1:] for line in lines if line.startswith("jaxlint ")]
    assert [project.run(*command).status for command in commands] == [0, 0, 1, 1, 1, 1]
