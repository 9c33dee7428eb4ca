"""The entry points of a file: its body, its functions, its classes and what it transforms."""

import ast
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from jaxlint.domain.context import Frame
from jaxlint.domain.join import widen
from jaxlint.domain.machine import Machine, Run
from jaxlint.domain.objects import (
    UNSEEN,
    Bound,
    Call,
    Class,
    Descriptor,
    Function,
    Instance,
    Scope,
    Transformed,
)
from jaxlint.domain.store import MISSING
from jaxlint.domain.values import NONE, Data, Maybe, Value, is_array, is_const
from jaxlint.engine import (
    budgets,
    cues,
    dating,
    inherited,
    names,
    options,
    presuming,
    record_fields,
    retired,
    setters,
    static_fields,
)
from jaxlint.engine.interpreter import Interpreter
from jaxlint.engine.loaded import other_sources
from jaxlint.engine.modules import Project
from jaxlint.engine.namespaces import Namespace
from jaxlint.engine.script import is_library, run_script
from jaxlint.engine.traits import COMMENT, traits_of
from jaxlint.models import boundary, class_text, key_truth, linen, opaque, tables, throwaway
from jaxlint.models.kept_keys import receiver_of
from jaxlint.patterns import regex
from jaxlint.settings import Settings
from jaxlint.source import Node
from jaxlint.syntax import scopes
from jaxlint.syntax.scopes import CONSTRUCTORS

RECEIVER = regex(r"_*(self|cls|this|me|s)_*|_")
ARRAY_MAKERS = tables.names("array asarray empty full ones ones_like zeros zeros_like", "jnp.")
# The opt-in rules that change what is entered, and so what the budgets leave for the others.
WIDENING_RULES = cues.EVERYWHERE | {"JAX310"}


class Failure(NamedTuple):
    """An internal error, which cost one entry point its analysis."""

    node: Node
    error: Exception


class Analysis:
    """Runs the script, then each definition from the state that its definer left."""

    def __init__(self, project: Project, namespace: Namespace, settings: Settings) -> None:
        self.project = project
        self.namespace = namespace
        self.assume_jit = "JAX310" in settings.rules
        loaded = other_sources(project, namespace.parsed.source.path)
        self.run = Run(namespace.parsed.source, settings, loaded, namespace.parsed.tree)
        self.scope = Scope(namespace.parsed.source, None)
        self.failures: list[Failure] = []
        self._is_test = self.run.is_test = settings.is_test(self.run.source.path)
        self.run.checks_keys = not self._is_test or settings.check_keys_in_tests
        if len(self.run.source.lines) <= budgets.SMALL_FILE_LINES:
            self.run.free_steps = budgets.FREE_STEPS
        self._cues = cues.Cues((), ())
        self._is_cued: dict[ast.AST, bool] = {}
        self._jits: dict[ast.AST, Transformed] = {}  # By the function that each wraps.
        self._entered: set[ast.AST] = set()

    def analyse(self) -> None:
        with self.run.store.discarding():
            frame = Frame(self.scope)
            self.run.is_library = not self._is_test and is_library(
                self.namespace.parsed, self.project
            )
            self.run.is_program = not self._is_test and (
                bool(self.run.free_steps) or not self.run.is_library
            )
            steps = budgets.SCRIPT_STEPS if self.run.is_program else budgets.MODULE_STEPS
            m = Interpreter(self.run, frame, self.project, steps, closed=True)
            run_script(m, self.namespace.parsed, self.project, self._contain)
            names.forget_constants(m, self.scope, self.namespace.rebound)
            self._cues = cues.cues_of(self.run, self.scope)
            self._enter_the_rest(m)
            static_fields.check(m, self.scope)
            found = retired.uses(m, self.namespace.parsed, self.scope, self.project)
            events = [*key_truth.sifted(throwaway.sifted(self.run)), *found]
            self.run.events = dating.current(events, self.run, self.project)

    def _contain(self, node: Node, action: Callable[[], object]) -> bool:
        try:
            action()
        except Exception as error:
            self.failures.append(Failure(node, error))
            return False
        return True

    def _enter(
        self, node: Node, action: Callable[[Machine], object], frame: Frame | None = None
    ) -> None:
        is_transformed = frame is not None
        with self.run.store.discarding():
            frame = frame or Frame(self.scope)
            m = Interpreter(self.run, frame, self.project, self._budget(node, is_transformed))
            self._contain(node, lambda: action(m))
            self._enter_the_rest(m)

    def _budget(self, node: Node, is_transformed: bool) -> int:
        size = len(scopes.all_statements(node)) if isinstance(node, scopes.FunctionNode) else 0
        steps = budgets.ENTRY_STEPS + budgets.ENTRY_STEPS_PER_STATEMENT * size
        steps *= budgets.TRACED_FACTOR if is_transformed or self.assume_jit else 1
        return max(0 if self._is_test else steps, self.run.free_steps - self.run.steps)

    def _enter_the_rest(self, m: Machine) -> None:
        """Enter what has been defined, then whatever is transformed and was never seen called."""
        for item in m.unentered if self.assume_jit else ():
            if type(item) is Transformed and item.name == "jax.jit":
                found = boundary.signature(item)
                self._jits |= {found.function.node: item} if found else {}
        # Entering a factory applies its transform too, but knows less of what that closes over.
        uncalled = {
            item.place.node: item
            for item in reversed(m.unentered if m.closed else [])
            if type(item) is Transformed and item.place.node not in self.run.applied
        }
        for item in m.unentered:
            if isinstance(item, Transformed) or item.node is None or item.node in self._entered:
                continue
            if isinstance(item, Class):
                self._entered.add(item.node)
                if self._has_entries(item):
                    self._enter(item.node, partial(self._enter_methods, item, item.node))
            elif item.closure is self.scope or item.node not in self.run.called:
                self._entered.add(item.node)
                self._enter_function(item, item)
        for item in m.unentered:
            if isinstance(item, Transformed) and self._is_own(item) and not _is_left_over(item):
                is_of_a_factory = item.place.frame.function is not None
                again = is_of_a_factory and uncalled.get(item.place.node) is item
                self._enter_transformed(item, item, again=again)

    def _is_own(self, transformed: Transformed) -> bool:
        found = boundary.signature(transformed)
        wraps_own = found is not None and found.function.closure.source is self.run.source
        return wraps_own or transformed.place.source is self.run.source

    def _is_promising(self, function: Function) -> bool:
        run = self.run
        if run.steps < run.free_steps and not run.is_test and self._cues.imports_jax:
            return True
        if (is_cued := self._is_cued.get(function.node)) is None:
            is_cued = self._is_cued[function.node] = cues.has_a_cue(run, function, self._cues)
        return is_cued or Interpreter.looks_into(function)

    def _has_entries(self, cls: Class) -> bool:
        if (
            self.assume_jit
            or _is_of_a_framework(cls)
            or "tree_flatten" in cls.members
            or any(self._inherited(cls))
            or any(
                self._is_promising(function)
                for group in cls.definitions.values()
                for function in group
            )
        ):
            return True
        return any(
            type(member.function if type(member) is Descriptor else member) is Transformed
            for base in cls.lineage
            for member in base.members.values()
        )

    def _inherited(self, cls: Class) -> Iterable[Function]:
        return () if self._is_test else inherited.completed_methods(cls)

    def _enter_function(self, function: Function, callee: Value, *, always: bool = False) -> None:
        if function.name == "main":  # With arguments it is no script, but as much a program.
            self.run.free_steps = self.run.steps + budgets.FREE_STEPS
        if not (always or self.assume_jit or self._is_promising(function)):
            return
        self._enter(function.node, partial(self._call_openly, function, callee))
        if self.assume_jit and function.name != "main":
            jit = self._jits.get(function.node)
            self._enter(function.node, partial(presuming.as_jitted, function, callee, jit))

    def _call_openly(self, function: Function, callee: Value, m: Machine) -> None:
        if function.node in self.run.called_by_script:
            # The script may have bound a global anew after its last call.
            names.forget_changed(m, self.scope, self.namespace.changed_after(function.node))
        elif function.node in self.run.called:
            # Its closures have run with one caller's constants, which may skip a branch.
            closures = [s for s in scopes.own_statements(function.node) if hasattr(s, "args")]
            self._entered.difference_update(closures)
            self.run.called.difference_update(closures)
        m.call(callee, _open_call(function.node))

    def _enter_transformed(
        self, transformed: Transformed, callee: Value, *, again: bool = False
    ) -> None:
        made_in, node = transformed.place
        if (again or node not in self.run.applied) and transformed.name != "functools.cache":
            frame = Frame(made_in.scope, made_in.function, made_in.caller, depth=made_in.depth)
            self._enter(node, lambda m: m.call(callee, boundary.unknown_call(callee, node)), frame)
        for option in options.traced_options(self.run, transformed):
            frame = Frame(made_in.scope)
            self._enter(node, partial(options.call_with, option, callee, transformed), frame)
        if switches := options.static_switches(self.run, transformed):
            attempt = partial(options.call_with_any, switches, callee, transformed)
            self._enter(node, attempt, Frame(made_in.scope))

    def _enter_methods(self, cls: Class, node: Node, m: Machine) -> None:
        instance = Instance(cls, {UNSEEN: NONE})
        self._contain(node, partial(_initialise, m, instance, node))
        for function in (f for name in CONSTRUCTORS for f in cls.definitions.get(name, ())):
            if function.node not in self.run.called and self._is_promising(function):
                # It lies behind a decorator that was not followed.
                self._enter(function.node, partial(_construct, function, cls))
            if self.assume_jit:
                self._enter(function.node, partial(presuming.as_made_under_jit, function, cls))
        for name in cls.member_names:
            member = cls.find(name)
            is_only_inherited = type(member) is Function and name not in cls.definitions
            if member is not None and not is_only_inherited and name not in CONSTRUCTORS:
                self._enter_method(_as_seen_by(name, instance), name, member)
        for method in self._inherited(cls):
            self._enter(method.node, partial(inherited.call_for, instance, method, node))
        self._enter_setters(instance)
        if "tree_flatten" in cls.members and not self._is_test:
            self._enter(node, partial(static_fields.check_flattening, instance, node))

    def _enter_setters(self, instance: Instance) -> None:
        compiled = list(setters.compiled_members(instance))
        found = setters.stores(instance.cls) if compiled else []
        for callee, jit in compiled if found else ():
            attempt = partial(setters.call_around, instance, callee, jit, found)
            is_own = jit.place.source is self.run.source
            scope = self.scope if is_own else jit.place.frame.scope.module
            self._enter(jit.place.node, attempt, Frame(scope))

    def _enter_method(self, instance: Instance, name: str, member: Value) -> None:
        cls = instance.cls
        receiver: Value | None = instance
        if type(member) is Descriptor:
            receiver = {"staticmethod": None, "classmethod": cls}.get(member.kind, instance)
            member = member.function
        found = boundary.signature(member) if type(member) is Transformed else None
        if found and not _takes_its_object(found):
            receiver = None
        for function in cls.definitions.get(name, ()):
            callee: Value = Bound(function, receiver) if receiver else function
            may_set_a_field = cls.is_frozen and bool(traits_of(function).stored)
            is_layer = name == "__call__" and presuming.is_layer(function, cls)
            is_presumed = is_layer and function.node not in self.run.called_by_script
            # A traced run shows what an eager one would, but enters nothing that it defines.
            if not is_presumed or self.assume_jit or traits_of(function).defines_a_callable:
                self._enter_function(function, callee, always=may_set_a_field)
            if is_presumed:
                self._enter(function.node, partial(presuming.as_layer, function, callee))
        if type(member) is Transformed:
            # An inherited one runs again, since this class may override what it calls.
            is_seen = found is not None and found.function.node in self.run.called_by_script
            is_method = name not in cls.fields  # The default of a field is stored unbound.
            callee = Bound(member, receiver) if receiver and is_method else member
            self._enter_transformed(member, callee, again=name not in cls.members and not is_seen)


def _is_left_over(transformed: Transformed) -> bool:
    """`self._compiled = jit(self._step)`, where the file uses only the plain method."""
    frame, node = transformed.place
    if frame.function is None or type(node) is not ast.Call or not node.args:
        return False
    stores = (s for s in scopes.own_statements(frame.function.node) if type(s) is ast.Assign)
    name = next((scopes.dotted_name(s.targets[0]) for s in stores if s.value is node), "")
    owner, plain = receiver_of(frame), scopes.dotted_name(node.args[0])
    if not (owner and name.startswith("self._") and plain.startswith("self.")):
        return False
    text = frame.scope.source.text
    if owner.cls.ancestors or owner.cls.has_unknown_base or f"{plain}(" not in text:
        return False  # A base in another file may call it.
    return COMMENT.sub("", text).count(name.removeprefix("self.")) == 1


def _takes_its_object(member: boundary.Signature) -> bool:
    """A lambda, or a function that has no `self`, is usually called through the class."""
    has_self = not member.positional or bool(RECEIVER.fullmatch(member.positional[0]))
    return has_self and type(member.function.node) is not ast.Lambda


def _is_of_a_framework(cls: Class) -> bool:
    return cls.is_frozen or cls.is_layer


def _open_call(node: Node) -> Call:
    return Call(node, [], rest=Data(), more_keywords=True)


def _construct(constructor: Function, cls: Class, m: Machine) -> None:
    m.call(Bound(constructor, Instance(cls, {UNSEEN: NONE})), _open_call(constructor.node))


def _initialise(m: Machine, instance: Instance, node: Node) -> None:
    """Make `instance` stand for any object of its class, at any time after its construction."""
    cls = instance.cls
    for constructor in filter(None, map(cls.find, CONSTRUCTORS)):
        m.call(Bound(constructor, instance), _open_call(node))
        m.dead = False
    record_fields.convert(m, instance)
    if cls.family == "linen":
        linen.set_up(m, instance, node)
    named = [(slot, value) for slot, value in instance.slots.items() if type(slot) is str]
    for slot, value in named:
        opaque.forget(m, value)
        is_kept = is_array(value) or slot not in class_text.reassigned(cls)
        if is_kept and cls.family == "linen" and is_const(value, False):
            continue  # Nothing can turn on what `setup` has turned off.
        m.store.write(instance, slot, widen(value) if is_kept else MISSING)
    for slot in (name for name in class_text.reassigned(cls) if name not in instance.slots):
        makers = class_text.makers(cls).get(slot)
        if makers and makers <= ARRAY_MAKERS and not cls.find(slot):
            m.store.write(instance, slot, Maybe(Data("array")))


def _as_seen_by(method: str, instance: Instance) -> Instance:
    """A helper of the constructor may run before an attribute has been given its last value."""
    changing = {
        attribute
        for name in CONSTRUCTORS
        for constructor in instance.cls.definitions.get(name, ())
        for attribute in scopes.stored_after_call(constructor.node, method)
    }
    if not changing:
        return instance
    return Instance(instance.cls, {k: v for k, v in instance.slots.items() if k not in changing})
