"""Whatever a program does, `verify` says why it has no answer and goes on."""

import json
import os
import venv

import pytest
from verdicts import BRANCH, program, verify_all

from jaxlint.runtime import launch

CALLED = "clip(jnp.asarray(load()))\n"
OBSTACLES = {
    "import_error": ("from nowhere_at_all import load\n", "ModuleNotFoundError"),
    "hang": ("def load():\n    time.sleep(10**6)\n", "stopped after 8 s"),
    "exit": ("def load():\n    sys.exit(3)\n", "SystemExit: 3"),
    "hard_exit": ("def load():\n    os._exit(4)\n", "exited with status 4"),
    "crash": ("def load():\n    os.kill(os.getpid(), 9)\n", "killed by signal 9"),
    "input": ("def load():\n    return input()\n", "EOFError"),
}
NOISY = """
def load():
    print("{}")
    os.write(1, b'"\\xff\\n0\\n')
    return jnp.ones(2)
"""
TRAINING = """
import pickle
from pathlib import Path
HERE = Path(__file__).parent
jax.config.update("jax_enable_x64", True)

def download():
    os._exit(5)

@jax.jit
def step(w):
    return w + 1

@jax.jit
def evaluate(w):
    print(w)
    return w

def train(w):
    while True:
        w = step(w)
        with open(HERE / "checkpoint", "wb") as file:
            pickle.dump(w, file)
        np.save(HERE / "weights.npy", w)
        (HERE / "precious").unlink()
    return w

def main():
    unused = download()
    evaluate(train(jnp.zeros(2)))
    download()

if __name__ == "__main__":
    main()
"""


def test_obstacles_are_named_and_cost_no_other_finding(tmp_path):
    programs = {name: program(BRANCH, text, CALLED) for name, (text, _) in OBSTACLES.items()}
    programs["noisy"] = program(BRANCH, NOISY, CALLED)
    found = verify_all(tmp_path, programs, "--timeout", "8", "--jobs", "1")
    for name, (_, cause) in OBSTACLES.items():
        [item] = found[name]
        assert (item["verdict"], cause in item["evidence"]) == ("inconclusive", True), item
    assert [item["verdict"] for item in found["noisy"]] == ["confirmed"]


def test_only_what_is_needed_runs_and_no_file_changes(project):
    text = TRAINING.replace("while True:", "for _ in range(10**9):")
    project.write({"main.py": program(text), "precious": "kept"})
    result = project.run("verify", "--output-format", "concise")
    assert "[confirmed: it was given a tracer of float64[2]" in result.out
    assert sorted(os.listdir(project.root)) == [".git", "main.py", "precious"]


def test_an_interpreter_without_jax_or_jaxlint(project, tmp_path):
    venv.create(tmp_path / "bare")
    project.write({"m.py": project.BRANCH})
    python = str(tmp_path / "bare" / "bin" / "python")
    result = project.run("verify", "--python", python, "--output-format", "json")
    [item] = json.loads(result.out)
    assert (result.status, item["verdict"]) == (1, "inconclusive")
    assert "No module named 'jax'" in item["evidence"]
    assert "no such device" in project.error("verify", "--python", python, "--platform", "gpu")
    assert project.run("verify", "--python", python, "--fail-on", "confirmed").status == 0


def test_without_fork_each_trial_gets_a_new_process(project, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("import os\ndel os.fork\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    project.write({"m.py": project.BRANCH})
    result = project.run("verify", "--fail-on", "confirmed")
    assert result.status == 1
    assert "\nconfirmed: raised TracerBoolConversionError" in result.out
    assert result.out.endswith("Found 1 problem: 1 confirmed.\n")


def test_unreadable_code_fails_either_gate(project):
    project.write({"m.py": "def (\n"})
    assert project.run("verify", "--fail-on", "confirmed").status == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["verify", "--python", "no-such-python"], "not a program"),
        (["verify", "--call", "f("], "takes a call"),
        (["verify", "--call", "missing(1)"], "none of the files"),
        (["verify", "--devices", "0"], "above 0"),
        (["run"], "name a script"),
        (["run", "missing.py"], "not a file"),
        (["run", "-m", "missing"], "no module"),
    ],
)
def test_bad_usage(project, arguments, message):
    project.write({"m.py": project.BRANCH})
    assert message in project.error(*arguments)


def test_the_environment(monkeypatch):
    for name in ("XLA_FLAGS", "XLA_PYTHON_CLIENT_PREALLOCATE", "JAX_NUM_CPU_DEVICES"):
        monkeypatch.delenv(name, raising=False)
    variables = launch.environment("gpu", None, 8)
    assert variables["XLA_PYTHON_CLIENT_PREALLOCATE"] == "false"
    assert variables["JAX_PLATFORMS"] == "cuda,cpu"
    assert variables["XLA_FLAGS"] == f"{launch.DEVICE_FLAG}=8"
    monkeypatch.setenv("XLA_FLAGS", f"{launch.DEVICE_FLAG}=2")
    assert launch.environment(None, None, 8)["XLA_FLAGS"] == f"{launch.DEVICE_FLAG}=2"
    assert launch.environment(None, 4, 8)["XLA_FLAGS"] == f"{launch.DEVICE_FLAG}=4"


def test_asking_for_simulated_devices_chooses_the_cpu(monkeypatch):
    monkeypatch.delenv("JAX_PLATFORMS", raising=False)
    assert launch.environment(None, 4)["JAX_PLATFORMS"] == "cpu"
    assert launch.environment("gpu", 4)["JAX_PLATFORMS"] == "cuda,cpu"
    assert "JAX_PLATFORMS" not in launch.environment(None, None, 8)
