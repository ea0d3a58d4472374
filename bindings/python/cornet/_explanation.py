"""Why a goal holds, or does not."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ._terms import Term


@dataclass(frozen=True, repr=False)
class Explanation:
    """It prints as the text that the prompt would show. `term` has the same for a program to read."""

    term: Term
    text: str

    @property
    def kind(self) -> str:
        """proof, undefined, failed, conflict, succeeds, stopped or worded."""
        return self.term.name

    @property
    def details(self) -> dict[str, Any]:
        """What is known of a failure, by the name of each detail. One with several arguments is a tuple."""
        found = self.term.args[-1] if self.kind in ("failed", "conflict") else []
        return {each.name: each.args[0] if len(each.args) == 1 else each.args for each in found if type(each) is Term}

    def __repr__(self) -> str:
        return self.text
