"""The machine code that docs/architecture.md shows is what the program makes. The argument is the program."""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def instruction(text):
    """With no comment, operand size or target of a jump."""
    name, _, operands = text.partition(";")[0].replace("QWORD PTR ", "").strip().partition(" ")
    return name if name.startswith("j") else f"{name} {operands.strip()}"


def instructions(lines):
    return "\n".join(instruction(line.rpartition(":")[2]) for line in lines.splitlines())


with tempfile.TemporaryDirectory() as folder:
    goal = "numlist(1, 100000, L), keep_larger(L, 10, _)"
    command = [sys.argv[1], "-q", "-g", goal, "-t", "halt", ROOT / "examples/larger.pl"]
    subprocess.run(command, env=os.environ | {"CORNET_NATIVE_LISTING": folder}, check=True)
    names = next(Path(folder).glob("perf-*.map")).read_text()
    address = re.findall(r"^(\w+) \w+ user:keep_larger/3$", names, re.MULTILINE)[-1]
    code = next(Path(folder).glob(f"*-{address}.bin"))
    command = ["objdump", "-D", "-b", "binary", "-m", "i386:x86-64", "-M", "intel", "--no-show-raw-insn", code]
    made = subprocess.run(command, capture_output=True, text=True, check=True).stdout

shown = re.search(r"```asm\n(.*?)\n *```", (ROOT / "docs/architecture.md").read_text(), re.DOTALL)[1]
if instructions(shown) not in instructions(made):
    sys.exit(f"The page's loop is not in this code:\n{made}")
