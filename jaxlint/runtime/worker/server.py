"""Import JAX once, then run each trial in a child process under a time limit.

No backend may start here: a child that is forked after one has started hangs.
"""

import importlib
import json
import os
import signal
import subprocess
import sys
import time
import traceback
import warnings
from contextlib import suppress

from jaxlint.runtime.worker import frames

POLL_SECONDS = 0.01


def main(limit: str, *libraries: str) -> None:
    """Reads the name of a scratch folder on each line, and answers with the trial's exit status."""
    requests = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", encoding="utf-8", buffering=1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    try:
        importlib.import_module("jaxlint.runtime.worker.trial")
    except Exception as error:
        print(json.dumps(frames.summary(error)), file=answers)
        return
    for library in libraries:
        with suppress(Exception):  # The program's own import will report it.
            importlib.import_module(library)
    print(json.dumps(""), file=answers)
    bridge = sys.modules["jax._src.xla_bridge"]
    can_fork = hasattr(os, "fork") and not bridge.backends_are_initialized()
    for line in requests:
        scratch = json.loads(line)
        if can_fork:
            status = _forked(scratch, float(limit), answers.fileno())
        else:
            status = _spawned(scratch, float(limit))
        print(json.dumps(status), file=answers)


def _forked(scratch: str, limit: float, answers: int) -> int | None:
    with warnings.catch_warnings(action="ignore"):
        child = os.fork()
    if child == 0:
        try:
            os.setpgid(0, 0)
            os.close(answers)
            signal.signal(signal.SIGTERM, signal.SIG_DFL)
            sys.modules["jaxlint.runtime.worker.trial"].main(scratch)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    deadline = time.monotonic() + limit
    try:
        while time.monotonic() < deadline:
            ended, status = os.waitpid(child, os.WNOHANG)
            if ended:
                return os.waitstatus_to_exitcode(status)
            time.sleep(POLL_SECONDS)
        return None
    finally:
        with suppress(OSError):  # The group holds whatever the program started.
            os.killpg(child, signal.SIGKILL)
            os.waitpid(child, 0)


def _spawned(scratch: str, limit: float) -> int | None:
    command = [sys.executable, os.path.join(frames.PACKAGE, "runtime", "boot.py"), "trial", scratch]
    try:
        return subprocess.run(command, timeout=limit, check=False).returncode
    except subprocess.TimeoutExpired:
        return None
