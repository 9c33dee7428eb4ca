"""The state of one entry point's evaluation, and what models may ask of the engine."""

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import field
from typing import Any, NamedTuple

from jaxlint.domain.context import Assurance, Frame, Guard, Pause, Place, Repeat, Trace
from jaxlint.domain.events import Event, Product
from jaxlint.domain.formulas import Formula
from jaxlint.domain.keys import Spend
from jaxlint.domain.layouts import Mesh
from jaxlint.domain.objects import (
    Call,
    Class,
    Function,
    FunctionNode,
    Instance,
    Module,
    Scope,
    Transformed,
)
from jaxlint.domain.record import slotted
from jaxlint.domain.steps import Step
from jaxlint.domain.stopwatch import Stopwatch
from jaxlint.domain.store import MISSING, Cell, Mark, Store
from jaxlint.domain.values import Identity, Seq, Value
from jaxlint.settings import Settings
from jaxlint.source import Node, Source

Arm = Callable[[], Value]

MESH_FACTS = ("mesh", "mesh is legacy")  # What the ledger says of the mesh in context.


class Update(NamedTuple):
    copy: Value
    operation: str
    node: Node
    product: Product


@slotted
class Run:
    """What the entry points of one file share."""

    source: Source
    settings: Settings
    loaded: Callable[[], Iterable[Source]] = tuple  # The other files that importing this one runs.
    tree: ast.Module | None = None
    store: Store = field(default_factory=Store)
    events: list[Event] = field(default_factory=list)
    called: set[ast.AST] = field(default_factory=set)  # The functions that have run.
    traced: set[ast.AST] = field(default_factory=set)  # Those that have under a trace.
    staged: set[ast.AST] = field(default_factory=set)  # Those that have under a real `jit` or loop.
    applied: set[ast.AST] = field(default_factory=set)  # The transforms whose result was called.
    called_by_script: set[ast.AST] = field(default_factory=set)  # Those under a closed root.
    constants: Identity = field(default_factory=lambda: Identity(0))  # Parent of seeds, counters.
    summaries: dict[Hashable, object] = field(default_factory=dict)
    costly: set[ast.AST] = field(default_factory=set)  # Functions worth a look in `summaries`.
    barren: dict[Hashable, tuple[int, int]] = field(default_factory=dict)  # Calls, and steps.
    annotations: dict[ast.expr, tuple[Any, bool]] = field(default_factory=dict)
    instances: dict[tuple[Identity, Class], Instance] = field(default_factory=dict)  # Annotated.
    item_types: dict[Identity, Any] = field(default_factory=dict)  # Of annotated containers.
    given_no_array: set[ast.expr] = field(default_factory=set)  # Annotations that a call belies.
    residual_savers: set[ast.AST] = field(default_factory=set)  # Forward rules of `custom_vjp`.
    rules_of: dict[ast.AST, tuple[Value, ...]] = field(default_factory=dict)  # Custom derivatives.
    constructing: set[ast.AST] = field(default_factory=set)  # Helpers that set frozen fields.
    statics: dict[FunctionNode, set[str]] = field(default_factory=dict)  # By its own `@jit`.
    steps: int = 0
    free_steps: int = 0  # Until these are used, nothing is left out to save time.
    is_test: bool = False
    is_program: bool = True  # Its top level is there to be run, rather than imported.
    is_library: bool = False  # It is a package's module, and has no `main`.
    checks_keys: bool = True


class Machine(ABC):
    # Past 30 attributes in a dict, CPython gives up its fast lookups of them and of the methods.
    __slots__ = (
        "assured",
        "captures",
        "catches_since",
        "closed",
        "cut_calls",
        "dead",
        "differentiating",
        "entry_depth",
        "expects_errors",
        "formulas",
        "frame",
        "guards",
        "has_donated",
        "idle_meshes",
        "in_second_pass",
        "is_early",
        "is_watching",
        "jit_disabled",
        "last_update",
        "ledger",
        "pausing",
        "repeats",
        "run",
        "running",
        "spends",
        "staging",
        "step_limit",
        "steps_taken",
        "stopwatch",
        "store",
        "traces",
        "transformed_calls",
        "truncated",
        "unentered",
        "unfollowed",
        "unfollowed_at_donation",
        "unseen_changes",
        "wide_requests",
    )

    def __init__(self, run: Run, frame: Frame, steps: int, *, closed: bool) -> None:
        self.run = run
        self.store = run.store
        self.closed = closed  # No caller is unknown, so what is not seen here does not happen.
        # Facts that follow the path: spent keys, donated buffers, the mesh in context.
        self.ledger = Cell({})
        self.assured: list[Assurance] = []
        self.spends: list[Spend] = []
        self.last_update: Update | None = None
        self.has_donated = False
        self.is_watching = False  # A compiled function has captured something.
        self.idle_meshes: list[Mesh] = []
        self.unentered: list[Function | Class | Transformed] = []
        self.step_limit = run.steps + steps
        self.entry_depth = frame.depth
        self.cut_calls = 0  # Calls not followed, for recursion or for want of budget.
        self.truncated = False
        self.transformed_calls = 0
        self.unfollowed = self.unfollowed_at_donation = 0  # Calls that were taken as unknown.
        self.unseen_changes = 0  # How often an unknown object may have changed.
        self.stopwatch: Stopwatch | None = None
        self.wide_requests: list[Event] = []  # Faults unless the program turns 64 bits on.
        self.steps_taken: list[Step] = []  # By optimizers.
        self.reset(frame)

    def reset(self, frame: Frame) -> None:
        """Stand at the top of `frame`, outside every trace, loop and condition."""
        self.frame = frame
        self.dead = False  # The present path has returned or raised.
        self.traces: tuple[Trace, ...] = ()
        self.staging: Trace | None = None
        self.repeats: tuple[Repeat, ...] = ()
        self.guards: tuple[Guard, ...] = ()
        self.running: dict[ast.AST, list[int]] = {}  # When each unfinished call began.
        self.in_second_pass = False
        self.expects_errors = False
        self.catches_since = 0  # When the innermost catch-all `try` began.
        self.jit_disabled = False
        self.is_early = False
        self.pausing: tuple[Mark, list[Pause]] | None = None  # Of the running context manager.
        self.differentiating = False  # In reverse mode, and not behind a custom rule.
        # Kept only where a rule will look at them.
        self.formulas: dict[Identity, Formula] | None = (
            {} if "JAX708" in self.run.settings.rules else None
        )
        self.captures: list[tuple[Cell, Hashable, Value, Place]] | None = None

    def at(self, node: Node) -> Place:
        return tuple.__new__(Place, (self.frame, node))  # In half the time of its constructor.

    def emit(self, event: Event) -> None:
        if not self.expects_errors and not self.dead:
            self.run.events.append(event)

    def updated(self, copy: Value, operation: str, node: Node, product: Product = "copy") -> Value:
        """`operation` has no effect but to return `copy`, so dropping that is a fault."""
        self.last_update = Update(copy, operation, node, product)
        return copy

    def sees_every_caller(self) -> bool:
        """Whether a mesh or an axis that is not seen here is certainly not there."""
        return self.closed and not self.truncated and not self.is_early

    @contextmanager
    def running_early(self) -> Iterator[None]:
        """A generator is evaluated where it is made, though it runs where it is read."""
        outer, self.is_early = self.is_early, True
        yield
        self.is_early = outer

    def is_seen_in_script(self) -> bool:
        """Whether the file's script calls the running function, and so shows how it is used."""
        function = self.frame.function
        return function is not None and function.node in self.run.called_by_script

    def call_method(self, receiver: Value, name: str, node: Node, *args: Value) -> Value:
        return self.call(self.attribute(receiver, name, node), Call(node, list(args)))

    def note(self, key: Hashable, fact: object = MISSING) -> None:
        """Record a fact about the present path, or with no fact, forget it."""
        self.store.write(self.ledger, key, fact)

    @abstractmethod
    def evaluate(self, node: ast.expr) -> Value: ...

    @abstractmethod
    def execute(self, block: Sequence[ast.stmt]) -> None: ...

    @abstractmethod
    def call(self, callee: Value, call: Call) -> Value: ...

    @abstractmethod
    def attribute(self, value: Value, name: str, node: Node) -> Value: ...

    @abstractmethod
    def set_attribute(self, target: Value, name: str, value: Value, node: Node) -> None: ...

    @abstractmethod
    def elements(self, value: Value, node: Node) -> Seq:
        """What iterating over the value gives."""

    @abstractmethod
    def either(self, arms: Sequence[Arm], node: Node, chooser: Identity | None = None) -> Value:
        """Run each arm from the present state, and join the states and the results.

        Two choices with one `chooser` take the same arm.
        """

    @abstractmethod
    def for_each(self, items: Seq, body: Callable[[Value], Value], node: Node) -> Seq:
        """Run `body` as a Python loop would, and gather its results."""

    @abstractmethod
    def module_scope(self, module: Module) -> Scope | None: ...

    @abstractmethod
    def member(self, module: Module, name: str) -> Value | None:
        """A module's global, or a package's submodule."""

    @abstractmethod
    def global_name(self, scope: Scope, name: str) -> Value | None:
        """A name that the module's scope does not hold yet."""

    @abstractmethod
    def imported(self, node: ast.Import | ast.ImportFrom) -> Iterable[tuple[str, Value]]:
        """The names that an import binds."""


Model = Callable[[Machine, Call], Value]
