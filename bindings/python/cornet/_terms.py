"""What passes to and from the engine, and has no type in Python."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Rational
from typing import Any


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Term:
    """A compound term: Term("point", 1, 2) is point(1, 2). str() gives it as writeq/1 does."""

    name: str
    args: tuple[Any, ...]

    def __init__(self, name: str, /, *args: Any) -> None:
        if not isinstance(name, str):
            raise TypeError(f"A term's name must be a str, not {type(name).__name__}")
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "args", args)

    def __repr__(self) -> str:
        return f"Term({', '.join(map(repr, (self.name, *self.args)))})"

    def __str__(self) -> str:
        from ._core import spell  # which itself imports this module

        return spell(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.name, *self.args)


class Variable:
    """An unbound variable. Within one call or one answer, the same object is the same variable."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<Variable {id(self):#x}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Variable, ()


class String(str):
    """Text that is a Prolog string. Any other str is an atom."""

    __slots__ = ()


class Tagged(dict[Any, Any]):
    """A dict whose tag is an atom: Tagged("point", {"x": 1}) is point{x: 1}."""

    def __init__(self, tag: str, entries: Any = (), /) -> None:
        super().__init__(entries)
        self.tag = tag

    def __repr__(self) -> str:
        return f"Tagged({self.tag!r}, {super().__repr__()})"


@dataclass(frozen=True, slots=True, repr=False)
class Reference:
    """A stream, a clause reference or the like. It means something only to the engine that it came from."""

    _text: str
    _capsule: object = field(compare=False)

    def __repr__(self) -> str:
        return self._text


@dataclass(frozen=True, slots=True, eq=False)
class Prepared:
    """A goal that Engine.prepare() has parsed. Any engine in any thread may run it."""

    text: str
    _capsule: object = field(repr=False)


class Answer(dict[str, Any]):
    """The values of a query's variables, but for those that start with an underscore. It is true even if empty."""

    constraints: tuple[Any, ...] = ()
    """The goals that still hold its variables, such as dif(X, a)."""

    is_last: bool = True
    """Whether the query has nothing left to try."""

    is_undefined: bool = False
    """Whether it is neither true nor false, as can happen where a negation depends on itself."""

    def __bool__(self) -> bool:
        return True


# The engine takes and gives large numbers as digits. Decimal converts those that int() and str() refuse as too long.


def digits_of(value: object) -> int | str | None:
    """An exact number, as an int if it fits 64 bits and otherwise as the engine spells it. None for anything else."""
    if not isinstance(value, Rational):
        return None
    exact = Fraction(int(value)) if isinstance(value, Integral) else Fraction(value.numerator, value.denominator)
    top, bottom = int(exact.numerator), int(exact.denominator)
    if bottom != 1:
        return f"{Decimal(top)}r{Decimal(bottom)}"
    return top if -(2**63) <= top < 2**63 else str(Decimal(top))


def number_from(digits: str) -> int | Fraction:
    top, _, bottom = digits.partition("r")
    return Fraction(int(Decimal(top)), int(Decimal(bottom))) if bottom else int(Decimal(top))
