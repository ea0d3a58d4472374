"""What kind of predicate a Python function is."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any

Returns = type[bool] | int | None
ANNOTATED: Any = inspect.Signature.empty


class Predicate:
    """The engine has only a weak reference to `call`, so this must last as long as the engine."""

    def __init__(
        self, name: str, function: Callable[..., Any], inputs: int | None, returns: Returns, takes_engine: bool
    ) -> None:
        if not isinstance(name, str):
            raise TypeError(f"A predicate's name must be a str, not {type(name).__name__}")
        self.call = functools.partial(function)
        self.kind = kind_of(function)
        self.takes_engine = takes_engine
        signature = signature_of(function)
        self.inputs = count_inputs(name, signature) - takes_engine if inputs is None else inputs
        if returns is ANNOTATED:
            annotation = signature.return_annotation if signature else ANNOTATED
            returns = bool if annotation in (bool, "bool") else None if annotation in (None, "None") else 1
        if returns is not bool and returns is not None and (type(returns) is not int or returns < 1):
            raise ValueError(f"returns must be bool, None or a number of values, not {returns!r}")
        if returns is bool and self.kind == "generator":
            raise ValueError("A generator cannot be a test. It fails by yielding nothing")
        self.is_test = returns is bool
        self.outputs = returns if isinstance(returns, int) else 0
        if not 0 <= self.inputs <= 1024 - self.outputs:
            raise ValueError(f"{name} cannot have {self.inputs} inputs and {self.outputs} outputs")
        self.label = f"{name}/{self.inputs + self.outputs}"


def kind_of(function: Callable[..., Any]) -> str:
    """A decorator is taken to keep the kind of the function that it wraps."""
    for each in (function, type(function).__call__, inspect.unwrap(function)):
        if inspect.isasyncgenfunction(each):
            raise TypeError("An async generator cannot be a predicate. Return a list, and use member/2 on that")
        if inspect.isgeneratorfunction(each):
            return "generator"
        if inspect.iscoroutinefunction(each):
            return "coroutine"
    return "plain"


def signature_of(function: Callable[..., Any]) -> inspect.Signature | None:
    try:
        return inspect.signature(function)
    except ValueError:  # as for many that are written in C
        return None


def count_inputs(name: str, signature: inspect.Signature | None) -> int:
    """The positional parameters that have no default."""
    if signature is None or any(each.kind == each.VAR_POSITIONAL for each in signature.parameters.values()):
        raise TypeError(f"Cannot tell how many arguments {name} takes. Say so with inputs=")
    return sum(each.kind < each.VAR_POSITIONAL and each.default is each.empty for each in signature.parameters.values())
