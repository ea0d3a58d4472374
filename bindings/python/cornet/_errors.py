"""All that Cornet raises of its own derives from Error."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from ._terms import Term


class Position(NamedTuple):
    """A place in a text. Lines and columns count from 1, and are 0 where they are not known."""

    file: str = ""
    line: int = 0
    column: int = 0


class Message(NamedTuple):
    """A warning or an error from loading."""

    severity: Literal["warning", "error"]
    text: str
    position: Position
    term: Any

    def __str__(self) -> str:
        place = "".join(f"{part}:" for part in self.position if part)
        return f"{place} {self.severity}: {self.text}".lstrip()


class Error(Exception):
    """A Prolog exception. A Python predicate raises Error(term) to throw `term`, which the rules may catch."""

    term: Any
    position = Position()

    def __init__(self, term: Any, text: str | None = None) -> None:
        super().__init__(term, text)
        self.term = term

    def __str__(self) -> str:
        return str(self.term if self.args[1] is None else self.args[1])


class LoadError(Error):
    """A text had errors. Its other clauses are loaded, unless a transaction takes them back."""

    messages: list[Message]


class ConversionError(Error):
    """A value has no term, or a term has no value."""


class BudgetError(Error):
    """A budget ran out."""

    resource: Literal["time", "inferences", "memory"]


class StopError(Error):
    """stop() was called."""


class HaltError(Error):
    """The rules called halt. The process and the engine carry on."""

    status: int


class UsageError(Error):
    """The program broke a rule of this package."""


def usage_error(text: str) -> UsageError:
    return UsageError(Term("error", "usage_error", None), text)


def messages_from(rows: Iterable[tuple[Any, ...]]) -> list[Message]:
    return [Message(severity, text, Position(*position), term) for severity, text, position, term in rows]


def make_error(term: Any, text: bytes, position: tuple[str, int, int], kind: str, detail: Any = None) -> Error:
    """The exception for one of the engine's."""
    error: Error = globals()[kind](term, text.decode(errors="replace"))
    error.position = Position(*position)
    if isinstance(error, LoadError):
        error.messages = messages_from(detail)
    elif isinstance(error, BudgetError):
        error.resource = detail
    elif isinstance(error, HaltError):
        error.status = detail
    return error


def term_to_raise(error: BaseException) -> tuple[Any, ...]:
    """The term that a predicate's exception throws in the rules, or nothing if it is to pass them."""
    ends_the_query = isinstance(error, BudgetError | HaltError | LoadError | StopError | UsageError)
    return (error.term,) if isinstance(error, Error) and not ends_the_query else ()
