"""Runs each `console` block of the README and the manual, and compares what it prints with what the page shows."""

import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BLOCK = re.compile(r"^```console\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def run(command, program):
    """The output of a shell command in which `cornet` and `./dev run` mean the program under test."""
    path = f"{program.parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command.replace("./dev run", "cornet"),
        shell=True,
        check=False,
        cwd=ROOT,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
    ).stdout.replace(f"{ROOT}/", "")


def agrees(printed, shown):
    """A line that has only an ellipsis stands for one or more that the page leaves out."""
    lines = (r".*(?:\n.*)*" if line.strip() == "…" else re.escape(line) for line in shown.rstrip("\n").split("\n"))
    return re.fullmatch("\n".join(lines), printed.rstrip("\n")) is not None


def main():
    program = Path(sys.argv[1]).resolve()
    passed = failed = 0
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        for block in BLOCK.findall(page.read_text("utf-8")):
            for command, shown in COMMAND.findall(block):
                printed = run(command, program)
                if agrees(printed, shown):
                    passed += 1
                else:
                    failed += 1
                    print(f"{page.name}: $ {command}\n--- the page shows\n{shown}--- it printed\n{printed}")
    print(f"{passed} passed, {failed} failed")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
