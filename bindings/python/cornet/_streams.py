"""The rules' standard streams, as Python's text files."""

from __future__ import annotations

import codecs
import sys
from typing import Protocol


class Writer(Protocol):
    def write(self, text: str, /) -> object: ...


class Reader(Protocol):
    def readline(self) -> str: ...


class Outlet:
    """Without a file it writes to one of sys, whichever that is at the time, so notebooks and tests see the output."""

    def __init__(self, standard: str, file: Writer | None = None) -> None:
        if file is not None and not hasattr(file, "write"):
            raise TypeError(f"The output must be a text file, not {type(file).__name__}")
        self.standard = standard
        self.file = file
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")  # a character may come in two pieces

    def write(self, piece: bytes) -> None:
        file = getattr(sys, self.standard) if self.file is None else self.file
        if file is not None:
            file.write(self._decoder.decode(piece))
