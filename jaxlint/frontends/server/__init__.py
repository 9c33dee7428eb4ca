"""`jaxlint server`: the language server, on standard input and output."""

import sys
from argparse import Namespace


def run(arguments: Namespace) -> int:
    from jaxlint.frontends.server.handlers import server

    # Anything else that is printed would corrupt the stream of messages.
    messages, sys.stdout = sys.stdout, sys.stderr
    server.start_io(sys.stdin.buffer, messages.buffer)
    return 0 if server.was_shut_down else 1
