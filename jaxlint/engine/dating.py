"""Faults that exist only in newer releases of JAX, or of the Flax that goes with them."""

from jaxlint.domain.events import AmbiguousLayout, AxisTypeMismatch, Event
from jaxlint.domain.hazards import SharedVariables
from jaxlint.domain.machine import Run
from jaxlint.engine.modules import Project
from jaxlint.project import versions

EXPLICIT_BY_DEFAULT = (0, 9)  # The axes of `make_mesh`.
STATES_SHARE = (0, 7)  # Of the same time as Flax 0.11, whose states hold the variables themselves.


def _since(event: Event) -> versions.Version:
    if isinstance(event, (AmbiguousLayout, AxisTypeMismatch)) and event.mesh.is_explicit_by_default:
        return EXPLICIT_BY_DEFAULT
    return STATES_SHARE if type(event) is SharedVariables else ()


def current(events: list[Event], run: Run, project: Project) -> list[Event]:
    """Without those that the project's own JAX is too old for."""
    if not any(map(_since, events)):
        return events
    version = project.jax_target(run.source.path).version
    return [event for event in events if version == versions.ASSUMED or version >= _since(event)]
