"""Names that JAX has removed or deprecated. The name alone shows it, whatever the arguments."""

import importlib
import inspect
import pkgutil
import warnings
from typing import Any

from jaxlint.runtime.worker.errors import Raises
from jaxlint.runtime.worker.witness import Reader, Witness


def _import_of(quoted: tuple[str, ...]) -> str:
    module, _, name = quoted[0].rpartition(".")
    return f"from {module} import {name}"


class Removed(Raises):
    doubt = "the line ran, but the name was not used"
    is_near = False  # The function or statement around it has begun.

    def nearing_related(self, variables: dict[str, Any]) -> None:
        self.is_near = True

    def saw(self, value: Any, holder: Reader) -> Any:
        self.acquittal = "the line ran and raised nothing"
        return value

    def conclude(self) -> None:
        """`verify` asks JAX for a name that it could not reach."""
        quoted = self.suspect.quoted
        is_avoided = self.is_near and self.probes.is_complete
        if self.reached or is_avoided or self.probes.is_whole_program or not quoted:
            return
        if len(quoted) == 2:
            keyword, function = quoted
            taken = inspect.signature(pkgutil.resolve_name(function)).parameters.get(keyword)
            if taken is None or taken.kind is taken.POSITIONAL_ONLY:
                self.confirm(f"the line was not reached, but `{function}` has no such keyword")
            return
        try:
            exec(_import_of(quoted), {})
        except ImportError:
            self.confirm(f"the line was not reached, but `{_import_of(quoted)}` raises ImportError")


class Deprecated(Witness):
    doubt = "only a name is tried for its warning, not a keyword"

    def conclude(self) -> None:
        """Asks again, since Python may have hidden the warning or shown it only once."""
        quoted = self.suspect.quoted
        if len(quoted) != 1 or (self.probes.is_whole_program and not self.reached):
            return
        self.doubt = f"`{_import_of(quoted)}` gave no warning"
        module = importlib.import_module(quoted[0].rpartition(".")[0])
        # JAX remembers each deprecated name that it has warned of.
        getattr(vars(module).get("__getattr__"), "cache_clear", lambda: None)()
        with warnings.catch_warnings(record=True, action="always") as caught:
            exec(_import_of(quoted), {})
        for warning in caught or ():
            self.confirm(f"`{_import_of(quoted)}` gave a {warning.category.__name__}")
