"""Run a script or a module as Python would, and leave a report for `jaxlint run`."""

import atexit
import json
import os
import runpy
import sys
from types import ModuleType, TracebackType

from jaxlint.runtime.records import load_suspects
from jaxlint.runtime.rewriting import importing
from jaxlint.runtime.worker import frames
from jaxlint.runtime.worker.observer import Observer


def main(scratch: str, kind: str, program: str, *arguments: str) -> None:
    with open(os.path.join(scratch, "request.json"), encoding="utf-8") as stream:
        suspects, record_keys = json.load(stream)
    observer = Observer(load_suspects(suspects), record_keys=record_keys)
    sys.argv = [program, *arguments]
    observer.start()
    process = os.getpid()
    try:
        if kind == "module":
            sys.path.insert(0, os.getcwd())
            runpy.run_module(program, run_name="__main__", alter_sys=True)
        else:
            _run_script(os.path.abspath(program), observer)
    except SystemExit:
        raise
    except BaseException as error:
        observer.failed(error)
        traceback = _without_own_frames(error.__traceback__)
        sys.excepthook(type(error), error.with_traceback(traceback), traceback)
        sys.exit(130 if isinstance(error, KeyboardInterrupt) else 1)
    finally:
        if os.getpid() == process:
            # Exit handlers run in reverse, so this one comes before JAX shuts its backends down.
            atexit.register(_report, observer, scratch)


def _report(observer: Observer, scratch: str) -> None:
    report = json.dumps(observer.finish())
    with open(os.path.join(scratch, "report.json"), "w", encoding="utf-8") as stream:
        stream.write(report)


def _run_script(path: str, observer: Observer) -> None:
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    tree = importing.parse(path)
    observer.rewrite(tree)
    exec(importing.compiled(tree, path), vars(module))


def _without_own_frames(traceback: TracebackType | None) -> TracebackType | None:
    result = None
    for entry in reversed(list(frames.entries(traceback))):
        if not frames.real_path(entry.tb_frame.f_code.co_filename).startswith(frames.PACKAGE):
            result = TracebackType(result, entry.tb_frame, entry.tb_lasti, entry.tb_lineno)
    return result
