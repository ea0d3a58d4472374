"""Turns the JSON of compare.py into the table and the chart of docs/performance.md.

Usage: ./dev bench --json | python3 tests/bench/chart.py docs/performance.svg
"""

import json
import math
import sys
from pathlib import Path
from typing import Any

PEERS = {"swipl": "#2a6fb0", "gplc": "#d9730d", "bytecode": "#777777"}
TICKS = (0.5, 1, 2, 5, 10, 20, 50, 100, 200)
LEFT, WIDTH, TOP, ROW = 180, 520, 52, 15


def position(ratio: float) -> float:
    return round(LEFT + WIDTH * math.log(ratio / TICKS[0]) / math.log(TICKS[-1] / TICKS[0]), 1)


def chart(programs: dict[str, Any]) -> str:
    bottom = TOP + ROW * len(programs)
    size = f'width="{LEFT + WIDTH + 30}" height="{bottom + 10}"'
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="11">',
        '<rect width="100%" height="100%" fill="white"/>',
        f'<text x="{LEFT}" y="18" font-size="13">Times as fast as '
        + ", ".join(f'<tspan fill="{colour}">\u25cf {peer}</tspan>' for peer, colour in PEERS.items())
        + " (left of 1 is a loss)</text>",
    ]
    for tick in TICKS:
        x, colour = position(tick), "#444" if tick == 1 else "#ddd"
        parts.append(f'<line x1="{x}" y1="{TOP - 8}" x2="{x}" y2="{bottom}" stroke="{colour}"/>')
        parts.append(f'<text x="{x}" y="{TOP - 13}" text-anchor="middle">{tick}</text>')
    for row, (name, program) in enumerate(programs.items()):
        y = TOP + ROW * row
        parts.append(f'<text x="{LEFT - 10}" y="{y + 4}" text-anchor="end">{name}</text>')
        parts.append(f'<line x1="{LEFT}" y1="{y}" x2="{LEFT + WIDTH}" y2="{y}" stroke="#eee"/>')
        for peer, ratio in program["speedup"].items():
            if ratio:
                parts.append(f'<circle cx="{position(ratio)}" cy="{y}" r="4" fill="{PEERS[peer]}"/>')
    return "\n".join([*parts, "</svg>\n"])


def ratios(speedups: dict[str, float | None], style: str = "{:.2f}") -> str:
    return " | ".join(style.format(speedups[peer]) if speedups[peer] else "" for peer in PEERS)


def print_table(report: dict[str, Any]) -> None:
    print("| Program | Seconds | vs swipl | vs gplc | vs bytecode | MB | swipl MB |")
    print("| --- | ---: | ---: | ---: | ---: | ---: | ---: |")
    for group, means in report["geomean"].items():
        members = {name: program for name, program in report["programs"].items() if name.split("/")[0] == group}
        for name, program in members.items():
            ours, theirs = program["results"]["cornet"], program["results"]["swipl"]
            memory = f"{ours['peak_mb']:.0f} | {theirs['peak_mb']:.0f}"
            print(f"| {name} | {ours['seconds']:.3f} | {ratios(program['speedup'])} | {memory} |")
        if len(members) > 1:
            print(f"| **{group}, mean** | | {ratios(means, '**{:.2f}**')} | | |")


if __name__ == "__main__":
    results = json.load(sys.stdin)
    Path(sys.argv[1]).write_text(chart(results["programs"]), "utf-8")
    print_table(results)
