"""Plants one mistake at a time in the correct programs under mutants/, and asks whether why_not/1 names it.

A mutant counts if one of its program's queries (the lines that start with `%?`) now fails or never ends. An altered
clause is named if the explanation cites one of its lines. One that was removed is named if the explanation shows a goal
that it would have matched, with at least one of its values. Either way the explanation must fit in 30 lines.
"""

import argparse
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "mutants"
MOST_LINES = 30
CLAUSE = re.compile(r"^[a-z].*?\.$", re.MULTILINE | re.DOTALL)
CONSTANT = re.compile(r"(?<![\w'\"\\])[a-z]\w{3,}(?=[,)\]])(?![^\"]*\"[,.]?$)")
NUMBER = re.compile(r"(?<![\w'\"])\d+")
QUOTED = re.compile(r'(?<=")[A-Za-z][a-z ]{2,}(?=")')
TWO_ARGUMENTS = re.compile(r"(?<=\w\()(\w+), (\w+)(?=[,)])")
OPERATOR = re.compile(r" (=<|>=|<|>|\+|-|\*|#=<|#>=|\\==|=\\=) ")
OTHER_OPERATOR = {"=<": "<", ">=": ">", "<": ">", ">": "<", "+": "-", "-": "+", "*": "+"}
OTHER_OPERATOR |= {"#=<": "#<", "#>=": "#>", "\\==": "==", "=\\=": "=:="}


def misspelt(word, chance):
    at = chance.randrange(1, len(word) - 1)
    return chance.choice([word[:at] + word[at + 1 :], word[:at] + word[at + 1] + word[at] + word[at + 2 :]])


def alterations(source, chance):
    """Each kind of mistake, with what it looks for in a clause and what it puts there."""
    constants = sorted(set(CONSTANT.findall(source)))
    return {
        "misspelt": (CONSTANT, lambda found: misspelt(found[0], chance)),
        "misspelt text": (QUOTED, lambda found: misspelt(found[0], chance)),
        "string": (CONSTANT, lambda found: f'"{found[0]}"'),
        "other value": (CONSTANT, lambda found: chance.choice(constants)),
        "other number": (NUMBER, lambda found: str(max(0, int(found[0]) + chance.choice([-10, -1, 1, 10])))),
        "swapped": (TWO_ARGUMENTS, lambda found: f"{found[2]}, {found[1]}"),
        "operator": (OPERATOR, lambda found: f" {OTHER_OPERATOR[found[1]]} "),
    }


def mutate(source, chance):
    """One mutant as (kind, text, clause), or None if the draw changes nothing."""
    clause = chance.choice(list(CLAUSE.finditer(source)))
    kind, new = "removed", "\n" * clause[0].count("\n")
    if chance.random() > 0.15:
        kind, (pattern, replace) = chance.choice(list(alterations(source, chance).items()))
        places = list(pattern.finditer(clause[0]))
        if not places:
            return None
        found = chance.choice(places)
        new = clause[0][: found.start()] + replace(found) + clause[0][found.end() :]
    return None if new == clause[0] else (kind, source[: clause.start()] + new + source[clause.end() :], clause)


def arguments(text):
    """Those of the term whose opening bracket came just before the text."""
    parts, depth = [""], 0
    for char in text:
        depth += (char in "([") - (char in ")]")
        if depth < 0:
            break
        if char == "," and depth == 0:
            parts.append("")
        elif char != " ":
            parts[-1] += char
    return parts


def may_match(shown, written):
    """Whether two arguments could unify, as far as their beginnings show, and whether both have a value."""
    if any(re.match(r"[A-Z_]|\.\.\.", each) for each in (shown, written)):
        return True, False
    shapes = [re.sub(r"\(.*", "(", re.sub(r"^\[.+\]$", "[_]", each)) for each in (shown, written)]
    return shapes[0] == shapes[1], True


def shows_goal_for(clause, output):
    name = re.match(r"\w+", clause)[0]
    text = "\n".join(line for line in output.splitlines() if not line.startswith("  |"))
    if "-->" in clause:
        return f"{name}//" in text
    written = arguments(clause[len(name) + 1 :])
    is_general = all(re.match(r"[A-Z_]", each) for each in written)
    for call in re.finditer(rf"\b{name}\(", text):
        shown = arguments(text[call.end() :])
        pairs = [may_match(*pair) for pair in zip(shown, written, strict=False)]
        has_value = is_general or ":-" in clause or len(written) == 1 or any(both for _, both in pairs)
        if len(shown) == len(written) and all(fits for fits, _ in pairs) and has_value:
            return True
    return False


def is_named(kind, clause, output):
    if len(output.splitlines()) > MOST_LINES:
        return False
    if kind == "removed":
        return shows_goal_for(clause[0], output)
    first = clause.string.count("\n", 0, clause.start()) + 1
    cited = {int(line) for line in re.findall(r"\.pl:(\d+)", output)}
    return bool(cited & set(range(first, first + clause[0].count("\n") + 1)))


def ask(program, file, query):
    command = [program, "-q", file.name, "-e", query]
    return subprocess.run(
        command, cwd=file.parent, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False
    )


def status(program, file, query):
    """0 if the query holds, 1 if it fails or runs on, and 2 if it raises an error, which has advice of its own."""
    check = f"call_with_inference_limit(({query}), 20000, _R), !, _R \\== inference_limit_exceeded"
    return ask(program, file, check).returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=12, help="mutants of each program")
    parser.add_argument("--misses", action="store_true", help="print each explanation that misses")
    options = parser.parse_args()
    tried, named = Counter(), Counter()
    with tempfile.TemporaryDirectory() as folder:
        for original in sorted(PROGRAMS.glob("*.pl")):
            source, file = original.read_text("utf-8"), Path(folder, original.name)
            queries = re.findall(r"^%\? (.*)", source, re.MULTILINE)
            if any(status(options.program, original, query) != 0 for query in queries):
                sys.exit(f"{original.name} is wrong before any mistake is planted")
            chance, seen, count = random.Random(f"{options.seed} {original.name}"), set(), 0
            for _ in range(40 * options.each):
                mutant = mutate(source, chance)
                if count == options.each or mutant is None or mutant[1] in seen:
                    continue
                kind, text, clause = mutant
                seen.add(text)
                file.write_text(text, "utf-8")
                query = next((each for each in queries if status(options.program, file, each) == 1), None)
                if query is None:
                    continue
                output = ask(options.program, file, f"why_not(({query}))").stdout.removesuffix("true.\n")
                count += 1
                tried[kind] += 1
                named[kind] += (is_hit := is_named(kind, clause, output))
                if options.misses and not is_hit:
                    line = source.count("\n", 0, clause.start())
                    now = " ".join(text.splitlines()[line : line + clause[0].count("\n") + 1])
                    print(f"--- {original.name}:{line + 1} {kind}: {now.strip() or clause[0]}\n?- {query}\n{output}")
    for kind, count in sorted(tried.items()):
        print(f"{kind:14} {named[kind]:4} of {count}")
    rate = named.total() / tried.total()
    print(f"{named.total()} of {tried.total()} mistakes named: {rate:.1%}")
    return 0 if rate >= 0.9 else 1


if __name__ == "__main__":
    sys.exit(main())
