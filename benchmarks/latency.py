"""How long `jaxlint server` takes to answer an edit to a file of about 1,000 lines.

From each package in packages.tsv it takes the file nearest to that length that imports JAX, types
into the middle of it, and times each keystroke until that version's diagnostics arrive. The peer
is pyflakes on the same text. The server's CPU time is shown where /proc gives it.
"""

import argparse
import ast
import asyncio
import io
import os
import re
import statistics
import sys
import time
from pathlib import Path
from typing import NamedTuple

from corpus import CACHE, table, unpack
from lsprotocol import types
from pyflakes.api import check
from pyflakes.reporter import Reporter
from pygls.lsp.client import LanguageClient

LINES, LEEWAY = 1000, 200
TARGET_MILLISECONDS = 200
IMPORTS_JAX = re.compile(r"^(import|from) jax\b", re.MULTILINE)


class Timing(NamedTuple):
    """In milliseconds."""

    opening: float
    edit: float
    cpu: float
    peer: float


def chosen_file(folder: Path) -> Path | None:
    distances = []
    for path in folder.rglob("*.py"):
        text = path.read_text(encoding="utf-8", errors="replace")
        distance = abs(text.count("\n") - LINES)
        if distance <= LEEWAY and IMPORTS_JAX.search(text) and "test" not in path.name:
            distances.append((distance, path))
    return next((path for _, path in sorted(distances) if parses(path)), None)


def parses(path: Path) -> bool:
    """The peer needs syntax that this Python reads."""
    try:
        ast.parse(path.read_bytes())
    except SyntaxError:
        return False
    return True


def middle_return(text: str) -> types.Position:
    returns = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Return)]
    node = min(returns, key=lambda node: abs(node.lineno - LINES // 2))
    return types.Position(node.lineno - 1, node.col_offset)


def cpu_seconds(process: int) -> float:
    try:
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return float("nan")
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def peer_seconds(text: str) -> float:
    start = time.process_time()
    check(text, "peer.py", Reporter(io.StringIO(), io.StringIO()))
    return time.process_time() - start


async def measure(folder: Path, path: Path, edits: int) -> Timing:
    client = LanguageClient("latency", "1")
    answers: asyncio.Queue[types.PublishDiagnosticsParams] = asyncio.Queue()
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: answers.put_nowait(p))

    async def seconds_until(version: int) -> float:
        start = time.perf_counter()
        answer = await asyncio.wait_for(answers.get(), 120)
        failed = [item.message for item in answer.diagnostics if str(item.code).startswith("JAX0")]
        if answer.version != version or failed:
            sys.exit(f"{path} was not analysed: {failed or answer}")
        return time.perf_counter() - start

    await client.start_io(sys.executable, "-m", "jaxlint", "server")
    await client.initialize_async(
        types.InitializeParams(types.ClientCapabilities(), root_uri=folder.as_uri())
    )
    client.initialized(types.InitializedParams())
    uri, text = path.as_uri(), path.read_text(encoding="utf-8")
    item = types.TextDocumentItem(uri, "python", 0, text)
    client.text_document_did_open(types.DidOpenTextDocumentParams(item))
    opening = await seconds_until(0)

    at, process, waits = middle_return(text), client._server.pid, []
    before = cpu_seconds(process)
    for version in range(1, edits + 1):
        typed = "x = 0; " if version == 1 else "x"
        change = types.TextDocumentContentChangePartial(types.Range(at, at), typed)
        document = types.VersionedTextDocumentIdentifier(version, uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))
        waits.append(await seconds_until(version))
    cpu = (cpu_seconds(process) - before) / edits
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()
    peer = statistics.median(peer_seconds(text) for _ in range(5))
    return Timing(*(1000 * seconds for seconds in (opening, statistics.median(waits), cpu, peer)))


def show(timing: Timing, title: str) -> None:
    print(*(f"{figure:8.0f}" for figure in timing), f" {title}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("packages", nargs="*", help="names from packages.tsv (default: all)")
    parser.add_argument("--edits", type=int, default=15, help="keystrokes in each file")
    options = parser.parse_args()
    timings = []
    print("    open     edit      CPU pyflakes  (milliseconds)")
    for package in table(Path(__file__).with_name("packages.tsv")):
        if options.packages and package["requirement"].partition("==")[0] not in options.packages:
            continue
        folder = unpack(package["requirement"])
        if path := chosen_file(folder):
            timings.append(asyncio.run(measure(folder, path, max(options.edits, 1))))
            show(timings[-1], str(path.relative_to(CACHE)))
    if not timings:
        sys.exit(f"none of these packages has a file of about {LINES} lines")
    median = Timing(*map(statistics.median, zip(*timings, strict=True)))
    show(median, f"median of {len(timings)} files; the target for an edit is {TARGET_MILLISECONDS}")
    print(f"An edit takes {median.cpu / median.peer:.1f} times the CPU time of pyflakes.")
    return int(median.edit > TARGET_MILLISECONDS)


if __name__ == "__main__":
    sys.exit(main())
