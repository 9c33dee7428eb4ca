"""What the evaluation reports. Checks turn these into findings."""

from dataclasses import dataclass
from typing import Literal

from jaxlint.domain.context import Place, Repeat, Trace
from jaxlint.domain.layouts import Creation, Mesh
from jaxlint.domain.values import Tracer


@dataclass(frozen=True, eq=False)
class Event:
    place: Place


@dataclass(frozen=True, eq=False)
class TraceEvent(Event):
    """Something that matters because it happens under `trace`."""

    trace: Trace


@dataclass(frozen=True, eq=False)
class Output(TraceEvent):
    shows: Literal["tracer", "body", "static"]  # "body": meant to run per pass or per branch.


@dataclass(frozen=True, eq=False)
class OuterWrite(TraceEvent):
    target: Literal["variable", "object", "cache"]
    leaks: bool


@dataclass(frozen=True, eq=False)
class HostRandomness(TraceEvent):
    pass


@dataclass(frozen=True, eq=False)
class HostInput(TraceEvent):
    pass


@dataclass(frozen=True, eq=False)
class OuterIterator(TraceEvent):
    pass


@dataclass(frozen=True, eq=False)
class StaleCapture(Event):
    read: Place
    call: Place


@dataclass(frozen=True, eq=False)
class KeyReused(Event):
    pattern: Literal["twice", "loop", "stored", "unused", "collision"]
    key: str
    first: Place
    unused: str = ""  # The fresh key that nothing reads.


@dataclass(frozen=True, eq=False)
class KeyShared(Event):
    key: str
    repeat: Repeat


@dataclass(frozen=True, eq=False)
class KeyKept(Event):
    key: str
    spent: Place
    how: Literal["returned", "carried", "stored"]


@dataclass(frozen=True, eq=False)
class ConstantSeed(Event):
    draw: Place
    within: Literal["loop", "step", "call", "parameter"]


Use = Literal["branch", "boolean", "python", "numpy", "index", "shape", "slice", "data-shape"]


@dataclass(frozen=True, eq=False)
class Concretised(TraceEvent):
    """An operation needs the concrete content of a traced value."""

    use: Use
    operation: str
    subject: Place
    tracer: Tracer


@dataclass(frozen=True, eq=False)
class StructureMismatch(Event):
    transform: str
    is_carry: bool
    first: str
    second: str


@dataclass(frozen=True, eq=False)
class ItemAssignment(Event):
    operator: str  # "=", "del", or the name of the operator's syntax node.


@dataclass(frozen=True, eq=False)
class Discarded(Event):
    operation: str
    is_placement: bool


@dataclass(frozen=True, eq=False)
class InPlaceCall(Event):
    operation: str
    remedy: Literal["result", "inplace", "at"]


@dataclass(frozen=True, eq=False)
class LostUpdate(Event):
    name: str
    copied_by: Trace | None


@dataclass(frozen=True, eq=False)
class DonatedUse(Event):
    donation: Place


@dataclass(frozen=True, eq=False)
class Replicated(TraceEvent):
    creation: Creation
    consumer: Place | None = None


@dataclass(frozen=True, eq=False)
class PlacementIgnored(TraceEvent):
    pass


@dataclass(frozen=True, eq=False)
class Gathered(Event):
    by: str


@dataclass(frozen=True, eq=False)
class UnusedMesh(Event):
    axes: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class InvalidAxis(Event):
    axis: str
    mesh: Mesh | None  # None: the axis is named twice.


@dataclass(frozen=True, eq=False)
class SpecMismatch(Event):
    option: str
    given: int
    wanted: int
    unit: Literal["dimension", "argument", "result", "keyword"]


@dataclass(frozen=True, eq=False)
class UnboundAxis(Event):
    axis: str
    bound: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class NoMesh(Event):
    operation: str


@dataclass(frozen=True, eq=False)
class AxisTypeMismatch(Event):
    operation: str
    axis: str
    is_explicit: bool
    mesh: Mesh


@dataclass(frozen=True, eq=False)
class UnreducedOutput(Event):
    axis: str
    checked: bool


@dataclass(frozen=True, eq=False)
class SameDrawOnShards(TraceEvent):
    pass
