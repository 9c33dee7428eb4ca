"""Whether a program that asks for 64 bits can have them."""

import re
import sys

from jaxlint.domain.machine import Machine
from jaxlint.domain.values import External
from jaxlint.engine.loaded import loaded_by
from jaxlint.engine.modules import Project
from jaxlint.models.tables import names
from jaxlint.patterns import regex
from jaxlint.project.imports import MODELLED
from jaxlint.syntax import scopes

SWITCH = regex(r"^[^#\n]*(?:enable_x64|config_with_absl|parse_flags_with_absl).*", re.I | re.M)
# Any other library may turn 64 bits on when it is imported, as NetKet and GPJax do.
LEAVE_IT_OFF = MODELLED | names(
    "absl attrs click cv2 datasets diffrax einops fire gymnasium h5py hydra matplotlib "
    "ml_collections networkx omegaconf orbax pandas PIL plotly pydantic pytest rich seaborn "
    "sklearn tensorflow_datasets torch torchvision tqdm typer tyro wandb yaml"
)


def report_requests(m: Machine, project: Project) -> None:
    source = m.run.source
    package = source.path.with_name("__init__.py")
    is_library = project.exists(package) and "__main__" not in source.text
    if is_library or _only_defines(m) or m.run.settings.is_test(source.path) or m.truncated:
        return  # Whoever imports it, or its `conftest.py`, decides.
    for module in loaded_by(project, source.path):
        if module is None:
            return
        if isinstance(module, External):
            if _may_turn_it_on(module.name):
                return
        elif _turns_it_on(module.text, module.path == source.path):
            return
    m.run.events += m.wide_requests


def _only_defines(m: Machine) -> bool:
    """Whether it has functions and constants, and runs none of the functions."""
    body = m.run.tree.body if m.run.tree else []
    is_idle = not m.run.called_by_script and not any(map(scopes.does_something, body))
    has_definitions = any(isinstance(statement, scopes.DEFINITIONS) for statement in body)
    return is_idle and has_definitions and "__main__" not in m.run.source.text


def _may_turn_it_on(module: str) -> bool:
    library = module.partition(".")[0]
    return library not in LEAVE_IT_OFF and library not in sys.stdlib_module_names


def _turns_it_on(text: str, is_script: bool) -> bool:
    jax_import = re.search(r"^(import|from) jax\b", text, re.M)
    for match in SWITCH.finditer(text):
        # JAX reads its environment variables once, when it is imported.
        is_late = is_script and "environ" in match[0] and jax_import
        if not (is_late and jax_import and jax_import.start() < match.start()) and not re.search(
            r"""x64["']\s*,\s*(val=)?False""", match[0]
        ):
            return True
    return False
