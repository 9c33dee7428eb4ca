"""`jaxlint server`: the language server, on standard input and output."""

import logging
import sys
from argparse import Namespace


def run(arguments: Namespace) -> int:
    from jaxlint.frontends.server.handlers import server

    # pygls warns of harmless things, such as the cancelling of a request that it has answered.
    logging.basicConfig(level=logging.ERROR)
    # Anything else that is printed would corrupt the stream of messages.
    messages, sys.stdout = sys.stdout, sys.stderr
    server.start_io(sys.stdin.buffer, messages.buffer)
    return 0 if server.was_shut_down else 1
