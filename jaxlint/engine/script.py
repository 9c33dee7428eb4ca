"""A file run as a script: the one entry point that has no unknown caller."""

import ast
from collections.abc import Callable
from functools import partial

from jaxlint.domain.events import NoMesh, UnusedMesh
from jaxlint.domain.machine import Machine
from jaxlint.domain.objects import Call, Function, Transformed
from jaxlint.domain.values import Const, Data
from jaxlint.engine import wide_types
from jaxlint.engine.modules import Project
from jaxlint.models import flow, timing
from jaxlint.patterns import regex
from jaxlint.project.store import Parsed
from jaxlint.source import Node, Source
from jaxlint.syntax.scopes import does_something, dotted_name

Action = Callable[[], object]
# Runs an action, and answers whether it got through without an internal error.
Contain = Callable[[Node, Action], bool]
MAIN = regex(r"main(?:__|\()")
# As a statement, and not in a `with`, it sets the mesh for the rest of the process.
SETS_MESH = regex(r"(?m)^[ \t]*(?:[\w.]+ = )?[\w.]*\bset_mesh\(")
ENTERS_MESH = regex(r"(?i)mesh.*\.__enter__\(|enter_context\(.*mesh")
PARTITIONS = regex(r"with_(?:logical_)?partitioning|sharding(?:_names)?(?:=\(|[\"']:)")
LAUNCHES = regex(r"\.(?:run|Fire|cli)\((\w+)\)")  # As with absl, Typer, Fire and Tyro.
COMMANDS = ("hydra.main", ".command", "pyrallis.wrap", "draccus.wrap")


def is_library(parsed: Parsed, project: Project) -> bool:
    """A module of a package that has no `main`, and so is there to be imported."""
    path, body = parsed.source.path, parsed.tree.body
    if parsed.notebook or MAIN.search(parsed.source.text):
        return False
    if project.exists(path.with_name("__init__.py")):
        return True
    # A package's folder needs no `__init__.py` of its own, but may as well hold scripts.
    if any(map(does_something, body)):
        return False
    above = (p for p in path.parents[1:] if p.is_relative_to(project.settings.root))
    is_relative = any(type(statement) is ast.ImportFrom and statement.level for statement in body)
    return is_relative or any(project.exists(folder / "__init__.py") for folder in above)


def run_script(m: Machine, parsed: Parsed, project: Project, contain: Contain) -> None:
    tree, notebook = parsed.tree, parsed.notebook
    frame, scope, text = m.frame, m.frame.scope, m.run.source.text
    scope.slots["__name__"] = Const("__main__")
    if ("PartitionSpec" in text or "P(" in text) and project.sets_mesh_on_import(m, tree):
        m.note("mesh", Data())

    def step(node: Node, action: Action) -> None:
        m.truncated |= not contain(node, action)
        frame.scope = scope  # What follows a `raise`, an exit or an error is still analysed.
        m.reset(frame)

    for statement in tree.body:
        action: Action = partial(m.execute, [statement])
        if notebook and notebook.is_benchmark(statement):
            action = partial(timing.measure, m, action, statement)
        step(statement, action)
    if (main := _main(m)) and _awaits_a_call(m, main, project):
        call = Call(main.node, [], rest=Data(), more_keywords=True)
        step(main.node, lambda: flow.escape(m, [m.call(main, call)]))
    _report_idle_meshes(m)
    if any(type(event) is NoMesh for event in m.run.events) and _may_have_a_mesh(m):
        m.run.events[:] = [event for event in m.run.events if type(event) is not NoMesh]
    if m.wide_requests:
        wide_types.report_requests(m, project)


def _may_have_a_mesh(m: Machine) -> bool:
    """Imported modules do not run here, and whoever imports a library may have set a mesh."""
    if m.run.is_library or ENTERS_MESH.search(m.run.source.text):
        return True
    texts = (other.text for other in m.run.loaded())
    return any(SETS_MESH.search(text) or ENTERS_MESH.search(text) for text in texts)


def _main(m: Machine) -> Function | None:
    """The function named so, or else the only one that a command-line library is to call."""
    scope, text = m.frame.scope, m.run.source.text
    main = scope.slots.get("main")
    if type(main) is Function and main.closure is scope:
        return main
    own = [f for f in m.unentered if type(f) is Function and f.closure is scope]
    launched = LAUNCHES.findall(text) if own and "__main__" in text else ()
    commands = [f for f in own if f.name in launched or _is_a_command(f)]
    return commands[0] if len(commands) == 1 else None


def _is_a_command(function: Function) -> bool:
    decorators = getattr(function.node, "decorator_list", ())
    return any(dotted_name(getattr(d, "func", d)).endswith(COMMANDS) for d in decorators)


def _awaits_a_call(m: Machine, main: Function, project: Project) -> bool:
    """In a package, one with parameters may have a caller elsewhere that sets things up."""
    if main.node in m.run.called:
        return False
    args = main.node.args
    takes_arguments = args.args or args.posonlyargs or args.kwonlyargs or args.vararg
    return not takes_arguments or not project.exists(m.run.source.path.with_name("__init__.py"))


def _report_idle_meshes(m: Machine) -> None:
    computes = any(type(t) is Transformed and t.place.node in m.run.applied for t in m.unentered)
    for mesh in m.idle_meshes if computes and not m.truncated else ():
        axes = mesh.axes or ()
        # A helper in another file makes its mesh for other programs too.
        if mesh.place.source is not m.run.source or (mesh, "entered") not in m.ledger.slots:
            continue
        if not _may_name_an_axis(m.run.source, axes, made=1) and not any(
            _may_name_an_axis(other, axes, made=0)
            for other in m.run.loaded()
            if other.path != m.run.source.path
        ):
            m.emit(UnusedMesh(mesh.place, axes))


def _may_name_an_axis(source: Source, axes: tuple[str, ...], *, made: int) -> bool:
    """Code that did not run may do so, and so may a Flax layer's options."""
    is_named = any(source.count_literal(axis) > made for axis in axes)
    return is_named or bool(PARTITIONS.search(source.text))
