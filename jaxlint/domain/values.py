"""Abstract values that never change once made. Those that do are in `objects`."""

from __future__ import annotations

import itertools
from collections.abc import Hashable
from dataclasses import field
from typing import TYPE_CHECKING, Literal, NamedTuple

from jaxlint.domain.record import slotted

if TYPE_CHECKING:
    from jaxlint.domain.context import Place, Trace
    from jaxlint.domain.events import HostInput
    from jaxlint.domain.hazards import GradientCut
    from jaxlint.domain.keys import Derivation, Seed
    from jaxlint.domain.layouts import Creation, Sharding

# Orders everything that is made, so "existed before this trace" is a comparison.
# Values of imported modules have time 0; no result depends on the absolute numbers.
now = itertools.count(2).__next__

Kind = Literal[
    "unknown",  # With a tracer: traced if it is an array, but it may be static.
    "tree",  # A pytree whose leaves are all traced; perhaps a single array.
    "array",
    "mask",  # A boolean JAX array.
    "key",
    "ref",
    "variable",  # An NNX variable. With a tracer, its value is traced.
    "numpy",
    "scalar",  # A Python number or bool.
    "text",  # With a tracer: it shows a traced value.
]
ARRAY_KINDS = frozenset({"array", "mask", "key"})
NUMBERS = (bool, int, float, complex)
KINDS_OF_CONSTANTS: dict[type, Kind] = {str: "text", **dict.fromkeys(NUMBERS, "scalar")}
Shape = tuple[int | None, ...]


class Value:
    __slots__ = ()


class Identity:
    """Which run-time object a value is. `keys[0]` read twice has one identity."""

    __slots__ = ("born", "children", "parent", "step")

    def __init__(self, born: int = -1, parent: Identity | None = None, step: Hashable = None):
        self.born = now() if born < 0 else born
        self.parent = parent
        self.step = step
        self.children: dict[Hashable, Identity] | None = None

    @property
    def operation(self) -> Hashable:
        """The name of the operation that leads here, if one does."""
        return self.step[0] if type(self.step) is tuple and len(self.step) == 2 else None

    def child(self, step: Hashable) -> Identity:
        """What an attribute name, an index or an operation leads to from here."""
        if self.children is None:
            self.children = {}
        found = self.children.get(step)
        if found is None:
            operand = step[-1] if type(step) is tuple and step else step
            born = max(self.born, operand.born) if type(operand) is Identity else self.born
            found = self.children[step] = Identity(born, self, step)
        return found


# Steps that say how a number changes from pass to pass.
COUNTER = "counter"  # Its items count.
CARRIED = "carried"  # With a variable's name: each pass gives it a new constant.
MEASURED = ("measured", None)  # A Python float taken from an array.

TRUTH = ("bool", None)  # The step to a value that is true just where its parent is.
HOLDS_AN_ARRAY = ("holds an array", None)  # The step of an NNX variable that was given one.
DRAWS_NOTHING = ("draws nothing", None)  # Of what `make(deterministic=True)` gives.
TREE_STRUCTURE = ("structure", None)  # Of the second result of `tree.flatten`.
LINEN_VARIABLES = ("variables", None)  # The step of what Linen's `init` gives.
SEEN_WHOLE = "seen whole"  # An option of a `Foreign`: its maker got no arguments but those listed.


class Slope(NamedTuple):
    """A value depends on what `trace` differentiates in reverse mode."""

    trace: Trace
    blocked: Place | None = None  # A loop on the way that cannot be run backwards.


class Tracer(NamedTuple):
    """Why a value is traced."""

    trace: Trace
    argument: str  # The traced parameter that it comes from; empty if made inside the trace.
    slope: Slope | None = None


class SameDraw(NamedTuple):
    """A draw from a key that the shards share, except along the axes that were folded in."""

    place: Place
    differs_along: frozenset[str]


class Notes(NamedTuple):
    """Facts that few values carry."""

    host_input: HostInput | None = None
    seed: Seed | None = None
    derivation: Derivation | None = None
    layout: Sharding | None = None
    split: bool = False  # Data flows between this and an array that is split over devices.
    fresh: tuple[Creation, ...] = ()
    varies: frozenset[str] = frozenset()  # Mapped axes along which the shards differ.
    same_draw: SameDraw | None = None
    is_reduced: bool = False  # It comes from a collective, so the shards are meant to agree on it.
    cut: GradientCut | None = None  # A number that went into it left its gradient behind.
    is_promised: bool = False  # Only a function's annotation says that it is one array.

    def across_items(self) -> Notes:
        """What holds for every item or pass of a mapped or carried value."""
        return Notes(seed=self.seed, derivation=self.derivation, varies=self.varies)

    def of_a_part(self) -> Notes:
        """The notes of a slice, an item or a rearrangement, whose axes are not the same."""
        return self._replace(layout=None) if self.layout else self


NO_NOTES = Notes()


class Data(Value):
    """An array, a number or anything else whose content is not known."""

    __slots__ = ("identity", "kind", "notes", "shape", "tracer")

    def __init__(
        self,
        kind: Kind = "unknown",
        tracer: Tracer | None = None,
        shape: Shape | None = None,
        notes: Notes = NO_NOTES,
        identity: Identity | None = None,
    ) -> None:
        self.kind: Kind = kind
        self.tracer = tracer
        self.shape = shape
        self.notes = notes
        if identity is None:  # As `Identity()`, in half the time. No other object is made as often.
            identity = object.__new__(Identity)
            identity.born = now()
            identity.parent = identity.step = identity.children = None
        self.identity = identity

    def as_kind(self, kind: Kind) -> Data:
        return Data(kind, self.tracer, self.shape, self.notes, self.identity)

    def with_notes(self, notes: Notes) -> Data:
        return Data(self.kind, self.tracer, self.shape, notes, self.identity)

    def renamed(self, identity: Identity | None = None) -> Data:
        return Data(self.kind, self.tracer, self.shape, self.notes, identity)

    @property
    def live_tracer(self) -> Tracer | None:
        return self.tracer if self.tracer and self.tracer.trace.active else None


@slotted
class Const(Value):
    value: object


@slotted
class Extent(Value):
    """The length of an axis that is split over devices."""

    size: int | None


class Known(NamedTuple):
    """The items that a sequence of unknown length is certain to hold, as in `(n, *x.shape)`."""

    first: tuple[Value, ...] = ()
    last: tuple[Value, ...] = ()
    anywhere: tuple[Value, ...] = ()  # These include the others.


@slotted
class Seq(Value):
    """A tuple, or a list's content. If not `exact`, `items` holds at most one typical item."""

    items: tuple[Value, ...]
    exact: bool = True
    length: int | None = None  # Of one that is not exact, if it is known all the same.
    span: tuple[Value, Value] | None = None  # The start and the stop of a `range`.
    known: Known | None = None  # Of one that is not exact.


@slotted
class Same(Value):
    """As a typical item: every item is this very object."""

    value: Value


@slotted
class Entries(Value):
    """A dict's content. `rest` is the typical value under the keys that are not known."""

    known: dict[Hashable, Value]
    rest: Value | None = None


@slotted
class Stream(Value):
    """An iterator or a generator."""

    content: Seq
    born: int = field(default_factory=now)
    is_shared: bool = True  # Its readers get different items, unlike those of `zip` or `map`.


@slotted
class Slice(Value):
    bounds: tuple[Value, ...]


@slotted
class Maybe(Value):
    """`None` or `value`."""

    value: Value


@slotted
class OneOf(Value):
    """One of a few callables."""

    options: tuple[Value, ...]


@slotted
class External(Value):
    """Something outside the project, by its dotted name."""

    name: str
    members: dict[str, External] = field(default_factory=dict)  # Those that have been looked up.


@slotted
class Foreign(Value):
    """An object of a modelled library, by the name of what made it."""

    maker: str
    options: dict[str, Value] = field(default_factory=dict)
    born: int = field(default_factory=now)


@slotted
class Method(Value):
    """A modelled method, read from its receiver and not called yet."""

    receiver: Value
    name: str
    born: int = field(default_factory=now)


@slotted
class Indexer(Value):
    """`array.at`, or with an `index`, `array.at[index]`."""

    array: Data
    index: Value | None = None


NONE, TRUE, FALSE = Const(None), Const(True), Const(False)


def present(value: Value) -> Value:
    """The value, on the paths where it is not `None`."""
    return value.value if type(value) is Maybe else value


def is_none(value: Value | None) -> bool:
    return type(value) is Const and value.value is None


def kind_of(value: Value | None) -> Kind:
    if type(value) is Data:
        return value.kind
    if type(value) is Const:
        return KINDS_OF_CONSTANTS.get(type(value.value), "unknown")
    return "scalar" if type(value) is Extent else "unknown"


def is_array(value: Value | None) -> bool:
    return type(value) is Data and value.kind in ARRAY_KINDS


def is_const(value: Value | None, content: bool) -> bool:
    return type(value) is Const and value.value is content


def bare(value: Value) -> Value:
    """A new value of this kind and tracer, of which nothing else is known."""
    return Data(value.kind, value.tracer) if type(value) is Data else value


def keyed(named: dict[str, Value]) -> dict[Hashable, Value]:
    """Keyword arguments as the content of a dict, or as an object's slots."""
    return {name: named[name] for name in named}


def is_given(value: Value | None) -> bool:
    return value is not None and not is_none(value)


def is_number(value: Value | None) -> bool:
    return type(value) is Const and isinstance(value.value, NUMBERS)


def as_int(value: Value | None) -> int | None:
    if type(value) is Extent:
        return value.size
    return value.value if type(value) is Const and isinstance(value.value, int) else None


def as_text(value: Value | None) -> str | None:
    return value.value if type(value) is Const and isinstance(value.value, str) else None


def term(value: Value) -> Hashable:
    """Equal for two values only if they are certainly equal."""
    if type(value) is Const:
        return value.value
    if type(value) is Data:
        return value.identity
    return Identity()


def many(item: Value | None = None) -> Seq:
    """A sequence of unknown length."""
    return Seq((item or Data(),), exact=False)
