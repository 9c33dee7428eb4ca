"""A base class's plain method that traces what a subclass supplies."""

import re
from collections.abc import Iterator

from jaxlint.domain.events import TraceEvent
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
OF_SELF = regex(r"\bself\.(\w+)")


def tracing_methods(cls: Class) -> Iterator[Function]:
    """The public ones that it inherits, and that always trace one of its own methods."""
    own = cls.definitions.keys() - CONSTRUCTORS
    if not own or not any(map(_has_a_tracing_method, cls.ancestors)):
        return
    names = (name for name in cls.member_names if _is_public(name) and name not in cls.members)
    offered = [method for method in map(cls.find, names) if type(method) is Function]
    eager = [method for method in offered if not traits_of(method).names_a_transform]
    for method in filter(_always_traces, offered):
        reached = _reached_from(method, cls)
        # What the base also offers to run plainly may be written for that alone.
        others = (_reached_from(other, cls) for other in eager if other.name not in reached)
        if (own & reached).difference(*others):
            yield method


def _is_public(name: str) -> bool:
    return not name.startswith("_") or name == "__call__"


@per_class
def _has_a_tracing_method(base: Class) -> bool:
    return any(
        type(member) is Function and _always_traces(member) for member in base.members.values()
    )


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
    """What does not pass through the subclass's own code is for the base's check to report."""
    events, start = m.run.events, len(m.run.events)
    m.call(Bound(method, instance), Call(node, [], rest=Data(), more_keywords=True))
    m.unentered.clear()
    own = {function for group in instance.cls.definitions.values() for function in group}
    events[start:] = [
        event
        for event in events[start:]
        if isinstance(event, TraceEvent)
        and any(place.frame.function in own for place in event.place.outwards())
    ]
