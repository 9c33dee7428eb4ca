"""Source text: decoding it as Python does, and turning syntax-tree offsets into positions."""

import ast
import codecs
import io
import os
import stat
import tokenize
from functools import cached_property
from pathlib import Path

from jaxlint.diagnostic import Position

Node = ast.expr | ast.stmt
QUOTE_WIDTH = 40
MAX_CODE = 4_000_000  # Characters. Checking takes a few hundred bytes of memory for each.
MAX_FILE = 256 << 20  # Bytes. A notebook holds its outputs too.
TOO_DEEP = (
    "the code is nested too deeply; the limits are 200 open brackets, 99 levels of indentation, "
    "and a few thousand operators or `elif`s in a chain"
)


class UnreadableError(Exception):
    """A file cannot be read or parsed. The message names the cause."""

    def __init__(self, cause: str, row: int = 1, column: int = 1) -> None:
        super().__init__(cause)
        self.position = Position(max(row, 1), max(column, 1))


class Source:
    """One file's text, with `\\n` line ends."""

    def __init__(self, path: Path, text: str) -> None:
        self.path = path
        self.name = os.fspath(path)  # As a key, it is many times quicker than the path.
        self.text = normalised(text)

    @cached_property
    def lines(self) -> list[str]:
        # Not `splitlines`, which also breaks at form feeds and U+2028 where Python does not.
        return self.text.split("\n")

    def line(self, row: int) -> str:
        return self.lines[row - 1] if 0 < row <= len(self.lines) else ""

    def count_literal(self, text: str) -> int:
        """How often `text` stands in quotes of either kind."""
        return self.text.count(f'"{text}"') + self.text.count(f"'{text}'")

    def position(self, row: int, utf8_offset: int) -> Position:
        line = self.line(row)
        if line.isascii():  # Python knows this without looking, however long the line is.
            return Position(row, min(utf8_offset, len(line)) + 1)
        before = line.encode(errors="replace")[:utf8_offset]
        return Position(row, len(before.decode(errors="ignore")) + 1)

    def span(self, node: Node) -> tuple[Position, Position]:
        start = self.position(node.lineno, node.col_offset)
        if hasattr(node, "body") and isinstance(node, ast.stmt):
            # A compound statement is shown by its first line.
            return start, Position(start.row, len(self.line(start.row).rstrip()) + 1)
        return start, self.position(node.end_lineno or node.lineno, node.end_col_offset or 0)

    def quote(self, node: Node) -> str:
        """The node's text on one line, shortened to fit in a message."""
        start, end = self.span(node)
        rows = self.lines[start.row - 1 : end.row]
        rows[-1] = rows[-1][: end.column - 1]
        rows[0] = rows[0][start.column - 1 :]
        text = " ".join(" ".join(rows).split())
        return text if len(text) <= QUOTE_WIDTH else text[: QUOTE_WIDTH - 3] + "..."


def normalised(text: str) -> str:
    text = text.removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def require_size(characters: int) -> None:
    if characters > MAX_CODE:
        raise UnreadableError(f"it has more code than the limit of {MAX_CODE:,} characters")


def decode(data: bytes) -> str:
    """Decode a file's bytes by its byte-order mark or coding comment."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise UnreadableError("the file is UTF-16, which Python does not read; save it as UTF-8")
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
    except SyntaxError as error:
        if "unknown encoding" in error.msg or "encoding problem" in error.msg:
            raise UnreadableError(f"the coding comment is wrong: {error.msg}") from error
        encoding = "utf-8"  # Decoding below finds the row of the bad byte.
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"byte 0x{error.object[error.start]:02x} is not valid {encoding}; "
            "save the file as UTF-8 or add a coding comment",
            error.object.count(b"\n", 0, error.start) + 1,
        ) from error
    except (LookupError, UnicodeError) as error:
        raise UnreadableError(f"the coding comment is wrong: {error}") from error


def probe_folder(folder: Path | str) -> list[str]:
    """The names in a folder. Raises `OSError` unless it can be both listed and entered."""
    return os.listdir(os.path.join(folder, os.curdir))


def read_bytes(path: Path | str) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            if stat.S_ISDIR(status.st_mode):
                probe_folder(path)  # Raises the reason that the walk passed it by.
            raise UnreadableError("it is not a regular file")
        if status.st_size > MAX_FILE:
            raise UnreadableError(f"it is larger than the limit of {MAX_FILE >> 20} MiB")
        with open(path, "rb", buffering=0) as stream:
            return stream.readall()
    except OSError as error:
        raise UnreadableError(error.strerror or str(error)) from error


def write_atomically(path: Path, data: bytes) -> None:
    """A reader sees the old content or the new, never a part."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
