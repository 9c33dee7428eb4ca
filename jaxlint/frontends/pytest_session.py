"""What `pytest --jaxlint` does once the flag is given."""

import json
import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest
from _pytest.assertion.rewrite import rewrite_asserts

from jaxlint.diagnostic import Diagnostic, UsageError
from jaxlint.driver.batch import check_files
from jaxlint.frontends.report import reader
from jaxlint.output import full
from jaxlint.project.files import find_files
from jaxlint.runtime import findings
from jaxlint.runtime.records import Observations, load_observations, merged
from jaxlint.runtime.rewriting.nodes import Tree
from jaxlint.runtime.worker.observer import Observer
from jaxlint.settings import Options, SettingsFinder


def start(config: pytest.Config) -> None:
    os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")
    try:
        config.pluginmanager.register(Watch(config), "jaxlint-watch")
    except UsageError as error:
        raise pytest.UsageError(f"jaxlint: {error}") from error


class Watch:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._finder = SettingsFinder(Options())
        files = find_files([config.rootpath], self._finder, force_exclude=False)
        self._diagnostics = check_files(files, self._finder, use_cache=True)
        self._read = findings.reader()
        self._from_workers: list[Observations] = []
        self._judged: list[Diagnostic] = []
        suspects = findings.suspects(self._diagnostics, self._read)
        record_keys = "JAX201" in self._finder.for_folder(config.rootpath).rules or any(
            suspect.code.startswith(("JAX2", "JAX512")) for suspect in suspects
        )
        self._observer = Observer(suspects, record_keys=record_keys, then=self._explain_asserts)
        self._observer.start()

    def _explain_asserts(self, tree: Tree) -> None:
        """Our import hook comes before pytest's, and must do its work for a test file."""
        path = Path(tree.file)
        patterns = ["conftest.py", *self._config.getini("python_files")]
        if any(map(path.match, patterns)) and self._config.getoption("assertmode", "") != "plain":
            rewrite_asserts(tree.module, path.read_bytes(), tree.file, self._config)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, call: Any) -> Generator[None, Any, Any]:
        if probes := self._observer.probes:
            if call.excinfo:
                probes.examine(call.excinfo.value)
                probes.is_complete = False
            if call.when == "teardown":  # Each test may start from the same seed.
                probes.settle_keys()
        return (yield)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        if report := getattr(node, "workeroutput", {}).get("jaxlint"):
            self._from_workers.append(load_observations(json.loads(report)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        parts = [*self._from_workers, self._observer.finish()]
        if (output := getattr(self._config, "workeroutput", None)) is not None:
            output["jaxlint"] = json.dumps(parts[-1])
            return
        reuses = sorted(reuse for part in parts for reuse in part.reuses)
        seen = Observations(merged(part.outcomes for part in parts), tuple(reuses))
        self._judged = findings.observed(self._diagnostics, seen, self._finder, self._read)
        if not session.exitstatus and any(found.verdict == "confirmed" for found in self._judged):
            session.exitstatus = pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        terminalreporter.section("jaxlint")
        report = full.render(
            self._judged,
            lambda path, cell: reader()(path, cell) if cell else self._read(path),
            colour=terminalreporter.hasmarkup,
        )
        terminalreporter.write(report)
