"""`pytest --jaxlint`. Every pytest run loads this module, so it imports nothing more."""

from typing import Any


def pytest_addoption(parser: Any) -> None:
    parser.getgroup("jaxlint").addoption(
        "--jaxlint",
        action="store_true",
        help="confirm jaxlint's findings while the tests run; a confirmed one fails the run",
    )


def pytest_load_initial_conftests(early_config: Any) -> None:
    # This early, because a `conftest.py` may import the code that needs probes.
    if early_config.known_args_namespace.jaxlint:
        from jaxlint.frontends.pytest_session import start

        start(early_config)
