"""The protocol's messages, each handed to the module that answers it."""

import asyncio

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from jaxlint.diagnostic import UsageError
from jaxlint.frontends.server.options import read_options
from jaxlint.frontends.server.positions import ExactProtocol
from jaxlint.frontends.server.publisher import Publisher
from jaxlint.version import __version__

CHANGES = (
    types.TEXT_DOCUMENT_DID_OPEN,
    types.TEXT_DOCUMENT_DID_CHANGE,
    types.TEXT_DOCUMENT_DID_SAVE,
    types.TEXT_DOCUMENT_DID_CLOSE,
    types.NOTEBOOK_DOCUMENT_DID_OPEN,
    types.NOTEBOOK_DOCUMENT_DID_CHANGE,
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
        self.publisher.notice_change()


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
    else:
        server.publisher.notice_change()


for method in CHANGES:
    # pygls writes the method's name on its handler, so each needs a function of its own.
    server.feature(method)(lambda params: server.publisher.notice_change())
