"""Prints unicode_table.hpp, given the Unicode Character Database's UnicodeData.txt. `./dev unicode` runs it."""

import sys
import textwrap
from collections.abc import Iterator
from pathlib import Path

# The general categories in each of the engine's classes. `small` is that part of `lower` whose script has capitals.
CLASSES = {
    "lower": "Lm Lo Nl",
    "small": "Ll",
    "upper": "Lu Lt",
    "mark": "Mn Mc Nd Pc",
    "symbol": "Pd Ps Pe Pi Pf Po Sm Sc Sk So",
    "solo": "Me No",
    "layout": "Zs Zl Zp",
}
CLASS_OF = {category: name for name, categories in CLASSES.items() for category in categories.split()}
UPPER_CASE, LOWER_CASE = 12, 13  # columns

HEADING = """\
// Written by unicode_table.py from the Unicode Character Database, under the terms in unicode_notice.txt.
#pragma once

#include "syntax/unicode.hpp"

namespace cornet::detail::unicode {

using enum Kind;

// clang-format off"""


def runs(rows: list[list[str]]) -> Iterator[str]:
    """Where each run of one class starts. In the file, a large block is only its first and its last row."""
    kinds = ["other"] * 0x110000
    previous = 0
    for row in rows:
        code = int(row[0], 16)
        first = previous if row[1].endswith(", Last>") else code
        kinds[first : code + 1] = [CLASS_OF.get(row[2], "other")] * (code + 1 - first)
        previous = code
    return (f"{{0x{code:X},{kind}}}" for code, kind in enumerate(kinds) if code == 0 or kind != kinds[code - 1])


def shifts(rows: list[list[str]], column: int) -> Iterator[str]:
    """The stretches in which every character, or every second one, is the same distance from its other case."""
    stretches: list[list[int]] = []
    for code, other in ((int(row[0], 16), int(row[column], 16)) for row in rows if row[column]):
        first, last, step, distance = stretches[-1] if stretches else (0, 0, 0, 0)
        if other - code == distance and code - last in ((1, 2) if first == last else (step,)):
            stretches[-1] = [first, code, code - last, distance]
        else:
            stretches.append([code, code, 1, other - code])
    return (f"{{0x{first:X},0x{last:X},{step},{distance}}}" for first, last, step, distance in stretches)


def print_table(element: str, name: str, items: Iterator[str]) -> None:
    lines = textwrap.fill(", ".join(items), 120, initial_indent="    ", subsequent_indent="    ")
    print(f"constexpr {element} {name}[] = {{\n{lines}\n}};")


def main() -> None:
    rows = [line.split(";") for line in Path(sys.argv[1]).read_text("ascii").splitlines()]
    print(HEADING)
    print_table("Run", "runs", runs(rows))
    print_table("Shift", "to_capital", shifts(rows, UPPER_CASE))
    print_table("Shift", "to_small", shifts(rows, LOWER_CASE))
    print("// clang-format on\n\n}  // namespace cornet::detail::unicode")


if __name__ == "__main__":
    main()
