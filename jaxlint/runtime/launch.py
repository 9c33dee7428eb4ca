"""How a process for user code is started."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from jaxlint.diagnostic import UsageError

DEVICE_FLAG = "--xla_force_host_platform_device_count"


def interpreter(name: str | None) -> str:
    found = sys.executable if name is None else shutil.which(name)
    if not found:
        raise UsageError(f"`--python` names `{name}`, which is not a program")
    return os.path.abspath(found)


def command(python: str, worker: str, *arguments: str) -> list[str]:
    return [python, str(Path(__file__).with_name("boot.py")), worker, *arguments]


def environment(
    platform: str | None, devices: int | None, default_devices: int = 0
) -> dict[str, str]:
    """The user's environment, in which JAX takes GPU memory only as it needs it."""
    variables = {"XLA_PYTHON_CLIENT_PREALLOCATE": "false", **os.environ}
    # Beside an accelerator, simulated devices would be made and never used.
    if platform := platform or ("cpu" if devices else None):
        # JAX does not accept `gpu` here. The CPU stays available for host callbacks.
        first = "cuda" if platform == "gpu" else platform
        variables["JAX_PLATFORMS"] = ",".join(dict.fromkeys([first, "cpu"]))
    flags = variables.get("XLA_FLAGS", "")
    is_chosen = DEVICE_FLAG in flags or "JAX_NUM_CPU_DEVICES" in variables
    if count := devices or (0 if is_chosen else default_devices):
        variables.pop("JAX_NUM_CPU_DEVICES", None)
        others = re.sub(rf"{DEVICE_FLAG}=\S*", "", flags)
        variables["XLA_FLAGS"] = f"{others} {DEVICE_FLAG}={count}".strip()
    return variables


def require_platform(python: str, platform: str | None) -> None:
    """JAX passes over a missing accelerator in silence, and would use the CPU."""
    if platform in ("gpu", "tpu"):
        question = [python, "-c", f"import jax; jax.devices({platform!r})"]
        answer = subprocess.run(question, env=environment(platform, None), capture_output=True)
        if answer.returncode:
            raise UsageError(f"`--platform {platform}`: {python} finds no such device with JAX")


def ending(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
