"""Times the Python package beside sqlite3, in one run. Each figure is the best of several rounds, taken in turn."""

import sqlite3
import sys
import time
from collections.abc import Callable

import cornet

CALLS = 200_000
ROWS = [(n, f"user{n}", n % 1000) for n in range(500_000)]


def cornet_calls() -> float:
    engine = cornet.Engine()
    engine.consult_text("next(X, Y) :- Y is X + 1.")
    goal = engine.prepare("next(X, Y)")
    start = time.perf_counter()
    for n in range(CALLS):
        answer = engine.once(goal, {"X": n})
        assert answer is not None and answer["Y"] == n + 1
    return time.perf_counter() - start


def sqlite_calls() -> float:
    cursor = sqlite3.connect(":memory:").cursor()
    start = time.perf_counter()
    for n in range(CALLS):
        row = cursor.execute("select ? + 1", (n,)).fetchone()
        assert row is not None and row[0] == n + 1
    return time.perf_counter() - start


def cornet_rows() -> float:
    engine = cornet.Engine()
    start = time.perf_counter()
    engine.add_facts("account", ROWS)
    seconds = time.perf_counter() - start
    assert engine.ask("aggregate_all(count, account(_, _, _), N)", {"N": len(ROWS)})
    return seconds


def sqlite_rows() -> float:
    database = sqlite3.connect(":memory:")
    database.execute("create table account(id, name, branch)")
    start = time.perf_counter()
    with database:
        database.executemany("insert into account values (?, ?, ?)", ROWS)
    seconds = time.perf_counter() - start
    assert database.execute("select count(*) from account").fetchone() == (len(ROWS),)
    return seconds


def compare(what: str, count: int, own: Callable[[], float], peer: Callable[[], float]) -> bool:
    rounds = [(own(), peer()) for _ in range(7)]
    ours, theirs = min(each[0] for each in rounds), min(each[1] for each in rounds)
    print(f"{what:<40}{ours / count * 1e9:>7.0f} ns{theirs / count * 1e9:>7.0f} ns{theirs / ours:>7.2f}")
    return ours <= theirs


if __name__ == "__main__":
    print(f"{'':<40}{'Cornet':>10}{'sqlite3':>10}{'ratio':>7}")
    calls = compare("A prepared query, one integer in and out", CALLS, cornet_calls, sqlite_calls)
    rows = compare(f"Each of {len(ROWS):,} rows added", len(ROWS), cornet_rows, sqlite_rows)
    sys.exit(0 if calls and rows else 1)
