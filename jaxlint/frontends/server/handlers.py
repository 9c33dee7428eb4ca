"""The protocol's messages, each handed to the module that answers it."""

import asyncio
from functools import partial

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from jaxlint.diagnostic import UsageError
from jaxlint.frontends.server import verification
from jaxlint.frontends.server.actions import KINDS, code_actions
from jaxlint.frontends.server.hover import hover
from jaxlint.frontends.server.options import read_options
from jaxlint.frontends.server.positions import ExactProtocol
from jaxlint.frontends.server.publisher import Publisher
from jaxlint.version import __version__

EDITS = (types.TEXT_DOCUMENT_DID_CHANGE, types.NOTEBOOK_DOCUMENT_DID_CHANGE)
OTHER_CHANGES = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_SAVE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.NOTEBOOK_DOCUMENT_DID_OPEN,
    types.NOTEBOOK_DOCUMENT_DID_SAVE,
    types.NOTEBOOK_DOCUMENT_DID_CLOSE,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
)


class Server(LanguageServer):
    def __init__(self) -> None:
        # Markdown cells are asked for too, so that cells have the numbers that the command gives.
        jupyter = types.NotebookDocumentFilterWithNotebook(notebook="jupyter-notebook")
        super().__init__(
            "jaxlint",
            __version__,
            notebook_document_sync=types.NotebookDocumentSyncOptions([jupyter], save=True),
            protocol_cls=ExactProtocol,
        )
        self.publisher = Publisher(self)
        self.publishing: asyncio.Task[None] | None = None
        self.was_shut_down = False

    def say(self, kind: types.MessageType, text: str) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"jaxlint: {text}"))

    def configure(self, given: object) -> None:
        try:
            self.publisher.options = read_options(given)
        except UsageError as error:
            self.say(types.MessageType.Error, f"the editor's settings were not applied: {error}")


server = Server()


@server.feature(types.INITIALIZE)
def initialize(params: types.InitializeParams) -> None:
    server.configure(params.initialization_options)
    server.publishing = asyncio.ensure_future(server.publisher.serve())


@server.feature(types.SHUTDOWN)
def shut_down(params: None) -> None:
    server.was_shut_down = True
    if server.publishing:
        server.publishing.cancel()


@server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
def reconfigure(params: types.DidChangeConfigurationParams) -> None:
    if isinstance(params.settings, dict) and "jaxlint" in params.settings:
        server.configure(params.settings["jaxlint"])
    server.publisher.notice_change(on_disk=True)


# pygls writes the method's name on its handler, so each needs a function of its own.
for method in EDITS:
    server.feature(method)(lambda params: server.publisher.notice_change())
for method in OTHER_CHANGES:
    server.feature(method)(lambda params: server.publisher.notice_change(on_disk=True))


@server.feature(types.TEXT_DOCUMENT_HOVER)
async def show_hover(params: types.HoverParams) -> types.Hover | None:
    return await server.publisher.ask(partial(hover, params))


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(KINDS))
async def offer_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
    return await server.publisher.ask(partial(code_actions, params))


@server.command(verification.COMMAND)
async def verify(where: types.TextDocumentPositionParams, *codes: str) -> dict[str, str] | None:
    """A rule's code may follow the position, to choose among the findings there."""
    try:
        found = await verification.verify(server.publisher, where, codes[0] if codes else None)
    except UsageError as error:
        server.say(types.MessageType.Warning, str(error))
        return None
    server.say(types.MessageType.Info, f"{found.code} {found.verdict}: {found.evidence}")
    return {"code": found.code, "verdict": str(found.verdict), "evidence": found.evidence}
