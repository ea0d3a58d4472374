#!/usr/bin/env python3
"""Load a million-row CSV as facts, beside sqlite3 and the same facts as clauses. Run it from the project's root."""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path

ROWS = 1_000_000


def write_tables(folder: Path) -> None:
    """The same sales as sales.csv and clauses.pl."""
    rng = random.Random(1)
    with (folder / "sales.csv").open("w") as table, (folder / "clauses.pl").open("w") as clauses:
        table.write("id,shop,day,units,price\n")
        for row in range(ROWS):
            shop = f"Shop {rng.randrange(500)}"
            day = f"2026-{rng.randrange(1, 13):02}-{rng.randrange(1, 29):02}"
            numbers = f"{rng.randrange(1000)},{rng.randrange(10_000) / 100}"
            table.write(f"{row},{shop},{day},{numbers}\n")
            clauses.write(f"sales({row},'{shop}','{day}',{numbers}).\n")
    (folder / "small.csv").write_text("a,b\nx,1\n")


def measure(command: list[str], folder: Path) -> tuple[float, float, list[str]]:
    """CPU seconds, peak megabytes and the printed words of one run, of which the first counts the rows."""
    done = subprocess.run(["time", "-f", "%U %S %M", *command], cwd=folder, capture_output=True, text=True, check=True)
    user, system, kilobytes = map(float, done.stderr.split())
    words = done.stdout.split()
    if words[0] != str(ROWS):
        sys.exit(f"{command[0]} loaded {words[0]} rows")
    return user + system, kilobytes / 1024, words


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exe", default="build/cornet", help="default: %(default)s")
    parser.add_argument("--runs", type=int, default=5, help="keep the best of this many")
    args = parser.parse_args()
    report = (
        "garbage_collect, statistics(memory_used, Bytes), predicate_property(sales(_,_,_,_,_), number_of_clauses(N)),"
        "format('~d ~d', [N, Bytes])"
    )
    cornet = [str(Path(args.exe).resolve()), "-g", report, "-t", "halt"]
    commands = {
        "sqlite3 .import": ["sqlite3", ":memory:", ".import --csv sales.csv sales", "select count(*) from sales"],
        "CSV": [*cornet, "sales.csv"],
        "clauses": [*cornet, "clauses.pl"],
        "clauses, and a CSV of one row": [*cornet, "small.csv", "clauses.pl"],
    }
    with tempfile.TemporaryDirectory() as name:
        write_tables(Path(name))
        rounds = [[measure(command, Path(name)) for command in commands.values()] for _ in range(args.runs)]
    best = [min(runs) for runs in zip(*rounds)]
    for label, (seconds, peak, words) in zip(commands, best):
        held = f"{int(words[1]) / 2**20:8.2f} MB held" if len(words) > 1 else ""
        print(f"{label:30} {seconds:5.2f} s {peak:5.0f} MB at the peak {held}")
    print(f"{best[0][0] / best[1][0]:.2f}x as fast as sqlite3")
    return 0


if __name__ == "__main__":
    sys.exit(main())
