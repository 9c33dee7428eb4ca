"""A base class's plain method, run with what a subclass or another of its bases supplies."""

import re

from jaxlint.domain.context import Place
from jaxlint.domain.events import KeyReused, KeyShared, TraceEvent
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Bound, Call, Class, Function, Instance
from jaxlint.domain.values import Data
from jaxlint.engine.traits import TRACING, traits_of
from jaxlint.models.class_text import per_class
from jaxlint.patterns import regex
from jaxlint.source import Node
from jaxlint.syntax.scopes import CONSTRUCTORS

# A subclass that cannot be traced may say so by a flag.
NAMES_A_SWITCH = regex(r"\b(if|assert|with)\b.*(jit|compil|backend|eager)")
ASKS_ITSELF = regex(r"\b(if|assert|with)\b.*\bself\b|^\s*self\.\w+\(\)$", re.MULTILINE)
OF_SELF = regex(r"\b(?:self|super\(\))\.(\w+)")


@per_class
def completed_methods(cls: Class) -> list[Function]:
    """The public ones that it inherits, and that trace what it supplies or hand that a key."""
    if not cls.ancestors or not (cls.definitions.keys() - CONSTRUCTORS or _has_mixins(cls)):
        return []
    if not any(map(_has_an_open_method, cls.ancestors)):
        return []
    names = (name for name in cls.member_names if _is_public(name) and name not in cls.members)
    offered = [method for method in map(cls.find, names) if type(method) is Function]
    return [f for f in offered if _traces_a_part(f, cls, offered) or _hands_on_a_key(f, cls)]


@per_class
def _has_an_open_method(base: Class) -> bool:
    methods = (member for member in base.members.values() if type(member) is Function)
    return any(_always_traces(method) or _may_share_a_key(method) for method in methods)


def _may_share_a_key(method: Function) -> bool:
    traits = traits_of(method)
    return traits.key_mentions > 1 and (traits.may_spend_twice or traits.names_a_transform)


def _has_mixins(cls: Class) -> bool:
    return len(cls.ancestors[0].lineage) < len(cls.ancestors)


def _supplied(method: Function, cls: Class) -> dict[str, list[Function]]:
    """The methods of the class that the base from which it has `method` knows nothing of."""
    owner = next((base for base in cls.ancestors if method in base.members.values()), cls)
    sources = [c for c in cls.lineage if c not in owner.lineage] if _has_mixins(cls) else [cls]
    groups = (item for source in reversed(sources) for item in source.definitions.items())
    return {name: group for name, group in groups if name not in CONSTRUCTORS}


def _traces_a_part(method: Function, cls: Class, offered: list[Function]) -> bool:
    if not _always_traces(method):
        return False
    reached = _reached_from(method, cls)
    # What the base also offers to run plainly may be written for that alone.
    eager = (other for other in offered if not traits_of(other).names_a_transform)
    others = (_reached_from(other, cls) for other in eager if other.name not in reached)
    return bool((_supplied(method, cls).keys() & reached).difference(*others))


def _hands_on_a_key(method: Function, cls: Class) -> bool:
    if not _may_share_a_key(method):
        return False
    supplied = _supplied(method, cls)
    parts = (
        part for name in supplied.keys() & _reached_from(method, cls) for part in supplied[name]
    )
    return any(traits_of(part).draws for part in parts)


def _is_public(name: str) -> bool:
    return not name.startswith("_") or name == "__call__"


def _always_traces(method: Function) -> bool:
    traits = traits_of(method)
    if not traits.names_a_transform or NAMES_A_SWITCH.search(traits.code):
        return False
    above = f"{traits.code}\n".index("\n", max(map(traits.code.rfind, TRACING)))
    return not ASKS_ITSELF.search(traits.code, 0, above)


def _reached_from(method: Function, cls: Class) -> set[str]:
    """The attributes of `self` that it names, itself or in a helper."""
    named = _named_by(method)
    helpers = (helper for helper in map(cls.find, named) if type(helper) is Function)
    return named.union(*map(_named_by, helpers))


def _named_by(method: Function) -> set[str]:
    return set(OF_SELF.findall(traits_of(method).code))


def call_for(instance: Instance, method: Function, node: Node, m: Machine) -> None:
    """What does not pass through the supplied code is for the base's check to report."""
    events, start = m.run.events, len(m.run.events)
    m.call(Bound(method, instance), Call(node, [], rest=Data(), more_keywords=True))
    m.unentered.clear()
    own = {function for group in _supplied(method, instance.cls).values() for function in group}

    def is_within(place: Place) -> bool:
        return any(step.frame.function in own for step in place.outwards())

    # A key's fault lies where its two uses meet, which is above the code that draws.
    meetings = {step.node for s in m.spends if is_within(s.place) for step in s.place.outwards()}
    events[start:] = [
        event
        for event in events[start:]
        if (isinstance(event, TraceEvent) and is_within(event.place))
        or (type(event) is KeyShared and event.place.node in meetings)
        or (type(event) is KeyReused and not meetings.isdisjoint(_uses(event)))
    ]


def _uses(event: KeyReused) -> tuple[Node, ...]:
    """Whether a stored key ever moves on is not for one method's run to say."""
    return () if event.pattern == "stored" else (event.place.node, event.first.node)
