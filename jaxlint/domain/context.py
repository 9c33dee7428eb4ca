"""Where the evaluation stands: calls, traces, loops and the conditions on its path."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator
from dataclasses import field
from typing import TYPE_CHECKING, Literal, NamedTuple

from jaxlint.domain.record import slotted
from jaxlint.domain.store import Cell, Changes, Mark
from jaxlint.domain.values import Data, Foreign, Identity, Value, now
from jaxlint.source import Node, Source

if TYPE_CHECKING:
    from jaxlint.domain.events import OuterWrite
    from jaxlint.domain.layouts import Creation
    from jaxlint.domain.objects import Function, Instance, Scope


@slotted
class Exits:
    """The paths that jump to one point, by `return`, `break` or `continue`."""

    mark: Mark | None = None
    paths: list[Path] = field(default_factory=list)


class Cleanup(NamedTuple):
    """A `finally` block or an `__exit__`, which also runs when a jump passes it."""

    action: Callable[[], object]
    loop: tuple[Exits, Exits] | None  # The loop that it stands in.


@slotted
class Frame:
    """One call of a function, or the run of a module's body."""

    scope: Scope
    function: Function | None = None
    caller: Place | None = None
    arguments: tuple[Value, ...] = ()
    depth: int = 0
    born: int = field(default_factory=now)
    statement: ast.stmt | None = None
    returns: Exits = field(default_factory=Exits)
    loop: tuple[Exits, Exits] | None = None  # Its `break` and `continue` paths.
    cleanups: tuple[Cleanup, ...] = ()
    yields: list[Value] | None = None

    @property
    def name(self) -> str:
        return self.function.name if self.function else ""


class Place(NamedTuple):
    """A node, and through its frame the calls that led there."""

    frame: Frame
    node: Node

    @property
    def source(self) -> Source:
        return self.frame.scope.source

    @property
    def text(self) -> str:
        return self.source.quote(self.node)

    def outwards(self) -> Iterator[Place]:
        """This place, then each call that encloses it."""
        place: Place | None = self
        while place is not None:
            yield place
            place = place.frame.caller


TraceKind = Literal[
    "jit",
    "checkpoint",
    "loop",
    "branch",
    "shapes",  # `eval_shape` and its kin: nothing is computed.
    "pmap",
    "shard_map",
    "vmap",
    "grad",
    "layer",  # A framework module's `__call__`, whose arrays are presumed traced.
    "assumed",  # No transform is visible; JAX310 asks what a `jit` would do.
]


@slotted
class Replicas:
    """What the devices of a `pmap` do with their gradients."""

    gradients: list[Identity] = field(default_factory=list)  # Those that are each device's own.
    steps: list[Place] = field(default_factory=list)  # Where an optimizer gets one.
    combine: bool = False  # They use a collective.
    average: bool = False  # They combine a loss or a metric.
    share: bool = False  # They combine the gradients, or what is made from them.


@slotted
class Trace:
    """One run of a function under a transform."""

    kind: TraceKind
    name: str
    place: Place  # Where the transform is applied.
    call: Place  # Where the transformed function is called.
    axes: frozenset[str] | None = frozenset()  # The axis names it binds; None if not known.
    guards: tuple[Guard, ...] = ()  # The conditions under which the transform was chosen.
    born: int = field(default_factory=now)
    active: bool = True
    sums_gradients: bool = False
    checks_variance: bool = False  # For certain: an array's type says along which axes it varies.
    # Shards pass data round, which may be a reduction: written by hand, or in a backward pass.
    exchanges: bool = False
    arguments: list[Value] = field(default_factory=list)  # The copies that the function gets.
    copied: list[Identity] = field(default_factory=list)  # Unmapped arguments of unknown structure.
    perhaps_mapped: list[Identity] = field(default_factory=list)  # By a computed `in_axes` entry.
    writes: list[Write] = field(default_factory=list)
    creations: list[Creation] = field(default_factory=list)
    is_reverse: bool = False  # It differentiates in reverse mode.
    is_for_one_pass: bool = False  # It is the branch of `lax.cond` for a test such as `t == 0`.
    is_rehearsal: bool = False  # Nothing reads its result.
    is_rebuilding: bool = False  # While the constructors of its arguments run.
    allows_integers: bool = False
    changes: list[Change] = field(default_factory=list)
    overridden: frozenset[str] = frozenset()  # The defaults of a jitted function, assumed passed.
    replicas: Replicas | None = None  # Of a `pmap`.
    calls_back: bool = False  # The host takes part, so a call may well return only when it is done.
    manages_state: bool = False  # It splits or merges NNX objects itself.
    # Each module that it has merged and not split since, with the states that share its variables.
    merged: list[tuple[Value, ...]] = field(default_factory=list)

    @property
    def stages(self) -> bool:
        """Whether every JAX operation in it gives a tracer, even on constants."""
        return self.kind not in ("vmap", "grad", "layer", "shard_map")


class Change(NamedTuple):
    """An NNX object is changed in place."""

    owner: Data | Instance | Foreign
    place: Place


class Write(NamedTuple):
    """A write to something older than the trace. It counts unless it is undone in time."""

    event: OuterWrite
    cell: Cell | None
    key: object
    before: object


@slotted
class Repeat:
    """A Python loop, or a body that JAX traces once and runs for many items or shards."""

    # A sweep is a loop over listed settings; "leaves" is the loop inside `tree.map`.
    kind: Literal["loop", "sweep", "leaves", "body", "shards"]
    name: str
    place: Place
    call_depth: int = 0
    born: int = field(default_factory=now)
    inputs: set[Identity] = field(default_factory=set)  # What differs from item to item.
    stands_for: dict[Identity, list[Identity]] = field(default_factory=dict)  # The other keys.
    grown: dict[Identity, Identity] = field(default_factory=dict)  # From what, by concatenation.
    resized: dict[Identity, Place] = field(default_factory=dict)  # Differently on each pass.
    counters: dict[Identity, int] = field(default_factory=dict)  # Of a body, with their starts.
    passes: int | None = None
    item: Value | None = None  # Of the present pass.
    lap: int | None = None  # The number of that pass, in a loop that runs on a typical item.
    stop: Value | None = None  # What a counting loop's item stays below.


Truth = tuple[Identity, bool]


class Choices(NamedTuple):
    """As the step of an identity with no parent: the only values that it can have."""

    values: tuple[object, ...]


class Chosen(NamedTuple):
    """As the step of an identity with no parent: a `cond` or a `switch` has taken this arm."""

    arm: int
    chooser: Identity


class Guard(NamedTuple):
    """A condition that holds on the present path."""

    subject: Identity
    holds: bool
    place: Place
    born: int
    # The operands of an `and` as they are when it is true, or of an `or` when it is false.
    parts: tuple[Truth, ...] = ()
    parts_hold: bool = False  # Otherwise at least one of them fails.
    is_required: bool = False  # The other way only raises, so every good run comes this way.

    @property
    def truths(self) -> tuple[Truth, ...]:
        """What is certain on this path."""
        return self.parts if self.parts_hold else ((self.subject, self.holds),)

    @property
    def test(self) -> Node:
        """The condition without its leading `not`s, which `holds` already accounts for."""
        return without_nots(self.place.node)


def without_nots(test: Node) -> Node:
    while type(test) is ast.UnaryOp and type(test.op) is ast.Not:
        test = test.operand
    return test


class Assurance(NamedTuple):
    """Conditions that hold since a call has returned, as it would otherwise have raised."""

    guards: tuple[Guard, ...]
    within: Guard | None  # The innermost condition under which the call was made.


class Donation(NamedTuple):
    place: Place
    guards: tuple[Guard, ...]


@slotted
class Path:
    """One way to a point where paths meet."""

    changes: Changes
    value: Value
    guards: tuple[Guard, ...]


class Pause(NamedTuple):
    """A context manager's generator reaches a `yield`."""

    value: Value
    changes: Changes
    is_staging: bool
    is_jit_disabled: bool


@slotted
class Paused(Value):
    """What such a generator gives, and what holds `during` and `after` the body of its `with`."""

    value: Value
    during: Changes
    after: Changes
    is_at_compile_time: bool
    disables_jit: bool
