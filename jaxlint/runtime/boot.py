"""Start a worker under an interpreter that need not have jaxlint installed.

Only this package is made importable: its neighbours may be built for another Python.
"""

import importlib
import importlib.util
import os
import sys


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - This file runs under the user's interpreter.
        sys.exit("the runtime checker needs Python 3.11 or newer")
    here = os.path.dirname(os.path.realpath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != here]
    init = os.path.join(os.path.dirname(here), "__init__.py")
    spec = importlib.util.spec_from_file_location("jaxlint", init)
    assert spec and spec.loader
    sys.modules["jaxlint"] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(sys.modules["jaxlint"])
    importlib.import_module(f"jaxlint.runtime.worker.{sys.argv[1]}").main(*sys.argv[2:])


if __name__ == "__main__":
    main()
