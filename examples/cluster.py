"""Countdown on a Dask cluster: how can 10 9 8 7 6 5 4 3 2 1, in that order, make a year?

Each task takes one place for the last operator, and searches the two sides, which have no brackets of their own. The
answers come back as terms. Give a scheduler's address to use its cluster, or else one is started here.
"""

import sys
from typing import Any

from distributed import Client

import cornet

RULES = """
:- use_module(library(puzzles/countdown)).

split(Numbers, Place, Target, Expression) :-
    length(Left, Place), append(Left, Right, Numbers),
    findall(Value-Made, bracketless(Right, Value, Made), Pairs), sort(1, @<, Pairs, Distinct),
    list_to_assoc(Distinct, Rights),
    bracketless(Left, A, X),
    (   Expression = X + Y, B is Target - A
    ;   Expression = X - Y, B is A - Target
    ;   Expression = X * Y, A =\\= 0, B is Target rdiv A
    ;   Expression = X / Y, A =\\= 0, B is A rdiv Target
    ),
    get_assoc(B, Rights, Y).
"""


def search(numbers: list[int], place: int, target: int) -> list[cornet.Answer]:
    """An engine stays where it is made, so each task makes its own. That takes about a millisecond."""
    engine = cornet.Engine()
    engine.consult_text(RULES)
    given: dict[str, Any] = {"_Numbers": numbers, "Place": place, "_Target": target}
    return list(engine.query("split(_Numbers, Place, _Target, Expression)", given, time=60))


def main(address: str | None = None) -> None:
    numbers, target = list(range(10, 0, -1)), 2016
    local = {} if address else {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None, "host": "127.0.0.1"}
    with Client(address, **local) as client:  # type: ignore[no-untyped-call]
        tasks = [client.submit(search, numbers, place, target) for place in range(1, len(numbers))]
        answers = [answer for found in client.gather(tasks) for answer in found]
    for answer in answers:
        print(cornet.Term("=", answer["Expression"], target))


if __name__ == "__main__":
    main(*sys.argv[1:])
