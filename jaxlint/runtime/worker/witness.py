"""What gathers the evidence on one suspect. Each kind of fault has a subclass."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from jaxlint.runtime.records import Span, Suspect

if TYPE_CHECKING:
    from jaxlint.runtime.worker.calls import Call
    from jaxlint.runtime.worker.probes import Probes

Reader = Callable[[], Any] | None


class Witness:
    doubt = "the line ran, but gave no evidence either way"

    def __init__(self, suspect: Suspect, probes: "Probes") -> None:
        self.suspect = suspect
        self.probes = probes
        self.reached = False
        self.operands: list[Any] = []
        self.proof = ""  # What JAX did that shows the fault.
        self.acquittal = ""  # What JAX did that shows there is none.

    def confirm(self, proof: str) -> None:
        self.proof = self.proof or proof

    def note(self, operand: Any) -> Any:
        """An operand of the suspect call has been evaluated."""
        self.operands.append(operand)
        return operand

    def saw(self, value: Any, holder: Reader) -> Any:
        """The suspect expression gave `value`. The program goes on with what this returns."""
        return value

    def saw_related(self, value: Any) -> None:
        """The other end of a fault of two parts gave `value`."""

    def nearing_related(self, variables: dict[str, Any]) -> None:
        """The other end is about to run, with these local variables."""

    def indexed(self, target: Any, index: Any) -> None:
        """The suspect subscript has been evaluated."""

    def compiled(self, name: str, stack: tuple[Span, ...]) -> None:
        """XLA has compiled a program, for the user's code at `stack`."""

    def survived(self) -> None:
        """The statement around a suspect that should raise has ended without an error."""

    def storing(self, target: Reader) -> None:
        """The suspect statement is about to run."""

    def stored(self, target: Reader) -> None:
        """The suspect statement has run."""

    def explains(self, error: BaseException, where: Span) -> bool:
        """Whether `error` is the one that the finding predicts."""
        return False

    def entering(self, call: "Call") -> None:
        """A compiled function is being called from outside every trace."""

    def before_call(self, call: "Call") -> None:
        """`verify` has traced a compiled function, and has yet to allocate or execute anything."""

    def review(self) -> None:
        """No trace is active. This must be cheap, and must run no user code."""

    def conclude(self) -> None:
        """The program has ended, so it may be traced and compiled again."""
