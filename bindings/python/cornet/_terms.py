"""What passes to and from the engine, and has no type in Python."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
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

    def __repr__(self) -> str:
        return f"String({super().__repr__()})"


class Tagged(dict[Any, Any]):
    """A dict whose tag is an atom: Tagged("point", {"x": 1}) is point{x: 1}."""

    def __init__(self, tag: str, entries: Any = (), /) -> None:
        super().__init__(entries)
        self.tag = tag

    def __repr__(self) -> str:
        return f"Tagged({self.tag!r}, {super().__repr__()})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, dict) and getattr(other, "tag", self.tag) == self.tag and super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def copy(self) -> Tagged:
        return Tagged(self.tag, self)


@dataclass(frozen=True, slots=True, repr=False)
class Reference:
    """A stream, a clause reference or the like. It means something only to the engine that it came from."""

    _text: str
    _capsule: object = field(compare=False)

    def __repr__(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        """It would mean nothing elsewhere, so only its text goes."""
        return str, (self._text,)

    def __deepcopy__(self, memo: object = None) -> Reference:
        return self

    __copy__ = __deepcopy__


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

    def __repr__(self) -> str:
        return " with ".join([super().__repr__(), *map(repr, self.constraints)])


# The engine takes and gives large numbers as decimal digits. int() and str() refuse long ones, since they would take
# quadratic time, so those are converted by halves.
SHORT = 600  # digits, and a third of the bits
EXACT = Context(prec=MAX_PREC, Emax=MAX_EMAX)


def decimal_of(number: int) -> Decimal:
    if number.bit_length() <= 3 * SHORT:
        return Decimal(number)
    half = number.bit_length() // 2
    return EXACT.fma(decimal_of(number >> half), EXACT.power(2, half), decimal_of(number & ((1 << half) - 1)))


def integer_from(digits: str) -> int:
    if len(digits) <= SHORT:
        return int(digits)
    if digits.startswith("-"):
        return -integer_from(digits[1:])
    half = len(digits) // 2
    return integer_from(digits[:-half]) * int(10**half) + integer_from(digits[-half:])


def digits_of(value: object) -> int | str | None:
    """An exact number, as an int if it fits 64 bits and otherwise as the engine spells it. None for anything else."""
    if not isinstance(value, Rational):
        return None
    exact = Fraction(int(value)) if isinstance(value, Integral) else Fraction(value.numerator, value.denominator)
    top, bottom = int(exact.numerator), int(exact.denominator)
    if bottom != 1:
        return f"{decimal_of(top)}r{decimal_of(bottom)}"
    return top if -(2**63) <= top < 2**63 else str(decimal_of(top))


def number_from(digits: str) -> int | Fraction:
    top, _, bottom = digits.partition("r")
    return Fraction(integer_from(top), integer_from(bottom)) if bottom else integer_from(top)
