"""Watch a real run. JAX is left for the program to import, after it has set its flags."""

import builtins
import importlib
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from jaxlint.runtime.records import Observations, Suspect, inconclusive
from jaxlint.runtime.rewriting import importing
from jaxlint.runtime.rewriting.instrument import instrument
from jaxlint.runtime.rewriting.nodes import PROBES, Tree
from jaxlint.runtime.worker import frames

if TYPE_CHECKING:
    from jaxlint.runtime.worker.probes import Probes


class Observer:
    def __init__(
        self,
        suspects: Sequence[Suspect],
        *,
        record_keys: bool,
        then: Callable[[Tree], None] = lambda tree: None,
    ) -> None:
        self.probes: Probes | None = None
        self._suspects = suspects
        self._record_keys = record_keys
        self._then = then
        self._failure = ""
        files = {span.file for s in suspects for span in (s.span, *s.related)}
        self._hook = importing.Hook(files.__contains__, self.rewrite, self._attach)

    def start(self) -> None:
        setattr(builtins, PROBES, self)
        sys.meta_path.insert(0, self._hook)
        if "jax" in sys.modules:
            self._attach()

    def rewrite(self, tree: Tree) -> None:
        instrument(tree, self._suspects, go_on=False)
        self._then(tree)

    def _attach(self) -> None:
        from jaxlint.runtime.worker.probes import Probes

        if self.probes is None:
            self.probes = Probes(self._suspects, record_keys=self._record_keys)
            self.probes.install()
            setattr(builtins, PROBES, self.probes)

    def __getattr__(self, name: str) -> Any:
        """A probe was reached before the program imported JAX."""
        importlib.import_module("jax")
        self._attach()
        return getattr(self.probes, name)

    def failed(self, error: BaseException) -> None:
        self._failure = self._failure or frames.described(error)
        if self.probes:
            self.probes.examine(error)
            self.probes.is_complete = False

    def finish(self) -> Observations:
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self._hook]
        unreached = "the line was not reached in this run"
        if self._failure:
            unreached += f", which failed with {self._failure}"
        if self.probes is None:
            return Observations({s.number: inconclusive(unreached) for s in self._suspects})
        try:
            return self.probes.finish(unreached)
        finally:
            self.probes.uninstall()
