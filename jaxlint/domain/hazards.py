"""Events about compilation, numerics and the frameworks' own rules."""

from dataclasses import dataclass
from typing import Literal

from jaxlint.domain.context import Place, Trace
from jaxlint.domain.events import Event, TraceEvent

Flaw = Literal[
    "hidden",  # A `where` drops the result.
    "repaired",  # A result that is not finite is replaced.
    "late",  # The result is clamped, or gets an epsilon.
    "landing",  # The operand is clamped to the singular point itself.
    "diagonal",  # Each point's distance from itself is taken.
    "squared",  # A norm is taken only to be squared.
]


@dataclass(frozen=True, eq=False)
class Recompiled(Event):
    """A transform is given a new function object each time that this place is reached."""

    transform: str
    repeated_at: Place
    repeated_by: Literal["loop", "calls", "entry"]  # An entry point has no caller in sight.


@dataclass(frozen=True, eq=False)
class UnknownParameter(Event):
    option: str
    given: str | int
    parameters: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class BadArgument(Event):
    """An argument of a transformed function, by its parameter's name."""

    transform: str
    wrapped_at: Place
    parameter: str


@dataclass(frozen=True, eq=False)
class UnhashableStatic(BadArgument):
    what: str


@dataclass(frozen=True, eq=False)
class VaryingStatic(BadArgument):
    repeated_at: Place
    is_new_object: bool
    in_loop: bool = True


@dataclass(frozen=True, eq=False)
class Untraceable(BadArgument):
    what: str
    module: str  # The Equinox module that holds it, if one does.


@dataclass(frozen=True, eq=False)
class UnblockedTiming(Event):
    dispatch: Place


@dataclass(frozen=True, eq=False)
class UnrolledLoop(TraceEvent):
    passes: int


@dataclass(frozen=True, eq=False)
class HostSync(Event):
    dispatch: Place


@dataclass(frozen=True, eq=False)
class WideType(Event):
    dtype: str


@dataclass(frozen=True, eq=False)
class OutOfBounds(Event):
    index: str
    length: str
    is_update: bool


@dataclass(frozen=True, eq=False)
class MaskedSingularity(Event):
    """An operation has no finite derivative at a point that the code shows to be reached."""

    flaw: Flaw
    at: Place  # The operation. For a landing or a diagonal, the step that leads to it.
    guard: str
    differentiated_by: Trace | None
    suspected_in: Trace | None = None  # It is a fault of this, if the output depends on it.

    @property
    def operation(self) -> Place:
        return self.place if self.flaw in ("landing", "diagonal") else self.at


@dataclass(frozen=True, eq=False)
class InvalidGradient(Event):
    transform: str
    problem: Literal["result", "pair", "input", "position"]
    what: str


@dataclass(frozen=True, eq=False)
class ReverseThroughLoop(Event):
    transform: str
    loop: Place


@dataclass(frozen=True, eq=False)
class ListAsArray(Event):
    operation: str
    subject: Place
    is_tuple: bool


@dataclass(frozen=True, eq=False)
class GradientCut(TraceEvent):
    operation: str


@dataclass(frozen=True, eq=False)
class FrozenAssignment(Event):
    name: str
    owner: str
    family: str


@dataclass(frozen=True, eq=False)
class StaticArray(Event):
    name: str
    owner: str


@dataclass(frozen=True, eq=False)
class StaleOptimizer(Event):
    lost: Literal["state", "parameters", "restart"]
    made_at: Place


@dataclass(frozen=True, eq=False)
class LostModuleUpdate(Event):
    trace: Trace
    change: Place
    is_captured: bool
