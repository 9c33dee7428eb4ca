"""Abstract values with state, and the things that can be called."""

from __future__ import annotations

import ast
from collections.abc import Hashable
from dataclasses import field
from itertools import chain
from pathlib import Path
from typing import Any, Literal, NamedTuple

from jaxlint.domain.context import Guard, Place
from jaxlint.domain.record import slotted
from jaxlint.domain.store import Cell
from jaxlint.domain.values import Data, Entries, Identity, Seq, Tracer, Value, now, present
from jaxlint.source import Node, Source

FunctionNode = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
CONTENT = "content"
# Slots of an instance that the program cannot see.
UNSEEN = ("unseen",)  # It was made elsewhere, and may be of a subclass.
FILTERED = ("filtered",)  # A transform left its Python scalars static.
SET_UP = ("set up",)  # Linen has run its `setup`.
BOUND = ("bound",)  # It is the copy that Linen's `init` or `apply` runs.
REGISTERED = ("registered",)  # In a class's state: it may have been made a pytree.


class ListValue(Cell):
    """A list, or with `is_set`, a set."""

    __slots__ = ("is_set",)

    def __init__(self, content: Seq, *, is_set: bool = False) -> None:
        self.born, self.slots = now(), {CONTENT: content}
        self.is_set = is_set

    @property
    def content(self) -> Seq:
        content: Seq = self.slots[CONTENT]
        return content


class DictValue(Cell):
    __slots__ = ()

    def __init__(self, content: Entries) -> None:
        self.born, self.slots = now(), {CONTENT: content}

    @property
    def content(self) -> Entries:
        content: Entries = self.slots[CONTENT]
        return content


class Instance(Cell):
    """An object. Attributes that are not in `slots` are unknown, and traced by `tracer`."""

    __slots__ = ("cls", "identity", "tracer")

    def __init__(
        self,
        cls: Class,
        slots: dict[Hashable, Any],
        identity: Identity | None = None,
        tracer: Tracer | None = None,
    ) -> None:
        self.born, self.slots = now(), slots
        self.cls = cls
        self.identity = identity or Identity()
        self.tracer = tracer


class Scope(Cell):
    """The variables of a module, a class body, a call or a comprehension."""

    __slots__ = (
        "captured",
        "declared",
        "is_class",
        "is_comprehension",
        "is_global",
        "parent",
        "source",
    )

    def __init__(self, source: Source, parent: Scope | None, *, is_class: bool = False) -> None:
        self.born, self.slots = now(), {}
        self.source = source
        self.parent = parent
        self.is_class = is_class
        self.is_comprehension = False
        self.is_global = False  # Holds the statements of one imported global while they run.
        self.captured = False
        self.declared: dict[str, Scope] | None = None  # By `global` and `nonlocal`.

    @property
    def module(self) -> Scope:
        scope = self
        while scope.parent is not None:
            scope = scope.parent
        return scope


class Field(NamedTuple):
    annotation: ast.expr | None = None
    scope: Scope | None = None
    default: Value | None = None
    factory: Value | None = None
    static: bool = False
    in_init: bool = True
    converter: Value | None = None
    is_declared_static: bool = False  # `static` only says that it may be.
    hashed: bool = True
    is_keyword_only: bool = False
    is_init_only: bool = False  # An `InitVar`, which the object does not hold.


Family = Literal["plain", "dataclass", "namedtuple", "struct", "equinox", "linen", "nnx"]


@slotted
class Class(Value):
    name: str
    node: ast.ClassDef | None = None
    state: Cell = field(default_factory=lambda: Cell({}))  # What its body defines.
    ancestors: tuple[Class, ...] = ()  # First-party ones, in lookup order.
    fields: dict[str, Field] = field(default_factory=dict)
    family: Family = "plain"
    has_unknown_base: bool = False
    source: Source | None = None
    is_interface: bool = False  # A protocol, an enum or the like, whose instances are not followed.
    definitions: dict[str, list[Function]] = field(default_factory=dict)  # Methods, undecorated.
    is_variable: bool = False  # A kind of NNX variable, with nothing of its own.
    is_haiku: bool = False
    is_typed_dict: bool = False
    is_enumeration: bool = False  # Equinox's, which makes a pytree of each text in its body.
    # A decorator registers one class with JAX, so that is "lost" on a subclass without its own.
    registration: Literal["unknown", "decorator", "lost"] = "unknown"
    is_frozen: bool = False  # By Equinox, Flax or Chex.
    takes_fields_in_order: bool = True  # As the positional arguments of a generated constructor.
    hashing: Literal["none", "fields", "other"] = "other"
    facts: dict[Hashable, Any] = field(default_factory=dict)  # What is read from its text.

    @property
    def members(self) -> dict[Hashable, Value]:
        return self.state.slots

    @property
    def lineage(self) -> tuple[Class, ...]:
        return (self, *self.ancestors)

    @property
    def member_names(self) -> list[str]:
        """Its own and those that it inherits, each once."""
        names = chain.from_iterable(cls.state.slots for cls in self.lineage)
        return list(map(str, dict.fromkeys(names)))

    @property
    def is_record(self) -> bool:
        """Whether JAX takes it apart field by field."""
        return self.family in ("namedtuple", "struct", "equinox", "nnx")

    @property
    def is_layer(self) -> bool:
        return self.family in ("equinox", "linen", "nnx") or any(c.is_haiku for c in self.lineage)

    @property
    def may_be_node(self) -> bool:
        """Whether something other than its family may have made it a pytree."""
        names = (str(name) for cls in self.lineage for name in cls.members)
        hooks = ("flatten", "register", "__init_subclass__")
        return self.has_unknown_base or any(hook in name for name in names for hook in hooks)

    def methods(self, *, constructors: bool = True) -> list[FunctionNode]:
        return [
            function.node
            for cls in self.lineage
            for name, functions in cls.definitions.items()
            for function in functions
            if constructors or name not in ("__init__", "__post_init__", "setup")
        ]

    def owner_of(self, name: Hashable) -> Class | None:
        if name in self.state.slots:
            return self
        for cls in self.ancestors:
            if name in cls.state.slots:
                return cls
        return None

    def find(self, name: Hashable) -> Value | None:
        found: Value | None = self.state.slots.get(name)
        if found is None and self.ancestors and (owner := self.owner_of(name)):
            found = owner.state.slots[name]
        return found


@slotted
class Function(Value):
    node: FunctionNode
    closure: Scope
    defaults: dict[str, Value]
    class_scope: Scope | None = None
    wrapped: Value | None = None  # By `functools.wraps`, whose signature JAX then reads.
    born: int = field(default_factory=now)

    @property
    def name(self) -> str:
        return "<lambda>" if isinstance(self.node, ast.Lambda) else self.node.name


@slotted
class Bound(Value):
    function: Value
    receiver: Value
    born: int = field(default_factory=now)


@slotted
class Partial(Value):
    function: Value
    args: tuple[Value, ...]
    kwargs: dict[str, Value]
    is_open: bool = False
    is_pytree: bool = False
    born: int = field(default_factory=now)


@slotted
class Descriptor(Value):
    kind: str  # "staticmethod", "classmethod", "property", "cached_property" or "partialmethod".
    function: Value
    setter: Value | None = None


@slotted
class Transformed(Value):
    """What `name(function, **options)` returned."""

    name: str
    function: Value
    options: dict[str, Value]
    place: Place
    is_open: bool = False  # Some options could not be read.
    guards: tuple[Guard, ...] = ()  # The conditions under which it was made.
    born: int = field(default_factory=now)


@slotted
class Super(Value):
    receiver: Value
    after: Class


class Module(Value):
    """A first-party module or package."""

    __slots__ = ("name", "path")

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = str(path)  # As a key, it is many times quicker than the path.


@slotted
class Imported(Value):
    """`from module import name`, left unresolved until the name is read."""

    module: Module
    name: str


@slotted
class Call:
    """The arguments of one call."""

    node: Node
    args: list[Value]
    kwargs: dict[str, Value] = field(default_factory=dict)
    rest: Value | None = None  # The typical item of a `*args` of unknown length.
    more_keywords: bool = False
    written: bool = False  # The arguments are those written at `node`, in order up to a `*`.
    name: str = ""  # The library function being called.
    is_supposed: bool = False  # It stands in for a caller that is not known.
    is_complete: bool = False  # The program spells out each argument but a method's receiver.
    trailing: tuple[Value, ...] = ()  # The arguments that are written after the last such `*args`.
    moved: dict[str, Value] | None = None  # The last of `args`, if they are written as keywords.

    @property
    def is_open(self) -> bool:
        return self.rest is not None or self.more_keywords

    @property
    def values(self) -> list[Value]:
        return [*self.args, *self.kwargs.values()] if self.kwargs else self.args

    @property
    def first(self) -> Value:
        return present(self.args[0]) if self.args else Data()

    @property
    def receiver_node(self) -> Node | None:
        """The `x` of `x.method(...)`."""
        function = self.node.func if self.written and isinstance(self.node, ast.Call) else None
        return function.value if isinstance(function, ast.Attribute) else None

    def by_key(self) -> list[tuple[int | str, Value]]:
        """Each argument, with its position or its keyword."""
        return [*enumerate(self.args), *self.kwargs.items()]

    def get(self, position: int, *names: str) -> Value | None:
        if 0 <= position < len(self.args):
            return self.args[position]
        for name in names:
            if name in self.kwargs:
                return self.kwargs[name]
        return None

    def with_args(self, args: list[Value], kwargs: dict[str, Value] | None = None) -> Call:
        keywords = self.kwargs if kwargs is None else kwargs
        call = Call(self.node, args, keywords, self.rest, self.more_keywords)
        call.name, call.is_supposed = self.name, self.is_supposed
        return call

    def node_of(self, value: Value) -> Node:
        """The expression that gave this argument, or failing that the whole call."""
        if self.written and isinstance(self.node, ast.Call):
            if value in self.args:  # Values are equal only to themselves.
                count = self.args.index(value) + 1
                nodes = self.node.args[:count]
                if len(nodes) == count and ast.Starred not in map(type, nodes):
                    return nodes[-1]
            named = self.moved | self.kwargs if self.moved else self.kwargs
            for keyword in self.node.keywords:
                if named.get(keyword.arg or "") is value:
                    return keyword.value
        return self.node


# The class of what `.replace()` makes of an unknown record. Any of its fields may be static.
UNKNOWN_RECORD = Class("", family="struct", has_unknown_base=True)
