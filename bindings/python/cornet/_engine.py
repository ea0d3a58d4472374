"""A database of rules, and a machine that runs them."""

from __future__ import annotations

import itertools
import operator
import os
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from time import monotonic as clock
from typing import Any, NamedTuple, NoReturn, Self

from . import _core
from ._core import Asker, Keeper
from ._errors import Message, messages_from, usage_error
from ._explanation import Explanation
from ._predicates import ANNOTATED, Predicate, Returns
from ._query import Query
from ._streams import Outlet, Reader, Writer
from ._terms import Answer, Prepared, Term

Path = str | os.PathLike[str]
Bindings = Mapping[str, Any] | None

BETWEEN_SIGNALS = 0.05  # seconds: how often rules look for Ctrl-C
BATCH = 2048  # rows that are converted at a time

_core.set_main_thread(threading.main_thread().ident or 0)
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=lambda: _core.set_main_thread(threading.get_ident()))


class Statistics(NamedTuple):
    inferences: int
    memory: int
    atoms: int
    collections: int


class Engine(Asker):
    """An engine starts with no permissions and no budget, and stays usable after any error.

    Any thread may use it, and they take turns. To run rules side by side, give each thread a clone.
    """

    def __init__(self, *, max_memory: int = 1 << 30, iso: bool = False, native: bool = True) -> None:
        self._keeper = Keeper(natural("max_memory", max_memory), iso, native)
        self._predicates: list[Predicate] = []
        self._output = Outlet("stdout")
        self._errors = Outlet("stderr")
        self._input: Reader | None = None
        self._may_read_stdin = False
        self._progress: Callable[[], object] | None = None
        self._interval = self._next_report = BETWEEN_SIGNALS
        self._connect()

    def clone(self) -> Self:
        """An independent engine with the same rules, facts and settings. They share the memory of what neither changes."""
        keeper = self._keeper.clone()
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _keeper=keeper, _predicates=list(self._predicates))
        twin._output = Outlet("stdout", self._output.file)
        twin._errors = Outlet("stderr", self._errors.file)
        twin._connect()
        return twin

    def close(self) -> None:
        """Frees the engine, once its queries are closed too. Any later use of it is a UsageError."""
        self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("An engine cannot be pickled or copied. Use clone(), or send its rules as text")

    # Loading. These return the warnings, or raise LoadError after loading all that they can.

    def consult(self, file: Path) -> list[Message]:
        return messages_from(self._keeper.consult(os.fspath(file)))

    def consult_text(self, text: str, name: str = "") -> list[Message]:
        """`name` stands for the text in messages. Loading under a name again replaces what it defined."""
        return messages_from(self._keeper.consult_text(text, name))

    def load_data(self, file: Path, **options: Any) -> list[Message]:
        """Defines a predicate from the rows of a CSV or JSON file, with the options of load_data/2."""
        return messages_from(self._keeper.load_data(os.fspath(file), terms_from(options)))

    def check(self) -> list[Message]:
        """A warning for each call in the loaded rules to a predicate that nothing defines."""
        return messages_from(self._keeper.check())

    def transaction(self) -> AbstractContextManager[Self]:
        """If the block raises, all that it did to the clauses, facts, predicates, operators and flags is taken back."""
        return self._keeper.block()

    # Asking, with once() and ask() of the base class. `time` is in seconds, and `memory` in bytes beyond what the engine holds already.

    def prepare(self, goal: str, required: Iterable[str] = ()) -> Prepared:
        """Parses a goal once. It is a UsageError to run it without a value for each of the `required` variables."""
        return Prepared(goal, self._keeper.prepare(goal, [required] if isinstance(required, str) else list(required)))

    def query(
        self,
        goal: str | Prepared,
        bindings: Bindings = None,
        *,
        time: float | None = None,
        inferences: int | None = None,
        memory: int | None = None,
    ) -> Query:
        """All the answers, lazily."""
        return Query(self, self._keeper.query(goal, bindings, time, inferences, memory))

    async def once_async(
        self,
        goal: str | Prepared,
        bindings: Bindings = None,
        *,
        time: float | None = None,
        inferences: int | None = None,
        memory: int | None = None,
    ) -> Answer | None:
        """once(), in slices between which the event loop runs."""
        async with self.query(goal, bindings, time=time, inferences=inferences, memory=memory) as answers:
            async for answer in answers:
                if not answer.is_undefined:
                    return answer
        return None

    async def ask_async(
        self,
        goal: str | Prepared,
        bindings: Bindings = None,
        *,
        time: float | None = None,
        inferences: int | None = None,
        memory: int | None = None,
    ) -> bool:
        return await self.once_async(goal, bindings, time=time, inferences=inferences, memory=memory) is not None

    def why(self, goal: str | Prepared, bindings: Bindings = None, **options: Any) -> Explanation:
        """The proof of a goal, or else why it fails. The options are those of why/3, such as time=2."""
        return self._explain("why", goal, bindings, options)

    def why_not(self, goal: str | Prepared, bindings: Bindings = None, **options: Any) -> Explanation:
        """Why a goal fails, and what would make it hold. The options are those of why_not/3."""
        return self._explain("why_not", goal, bindings, options)

    def _explain(self, how: str, goal: str | Prepared, bindings: Bindings, options: dict[str, Any]) -> Explanation:
        parsed, names = self._keeper.read_goal(goal.text if isinstance(goal, Prepared) else goal)
        variables = {name.args[0]: name.args[1] for name in names}
        given = dict(bindings or {})
        if unknown := given.keys() - variables.keys():
            raise usage_error(f"There is no variable named {min(unknown)}")
        question = (
            f"_Variables = _Values, system:{how}(user:_Goal, Why, _Options),"
            "system:with_output_to(string(Text), print_explanation(Why, _Options))"
        )
        parts = {
            "_Variables": [variables[name] for name in given],
            "_Values": list(given.values()),
            "_Goal": parsed,
            "_Options": terms_from({"variable_names": names, **options}),
        }
        answer = self.once(question, parts)
        if answer is None:
            raise usage_error(f"{how}/3 has no explanation with the options {options}")
        return Explanation(answer["Why"], answer["Text"].rstrip("\n"))

    # Python's own predicates and data.

    def define(
        self,
        name: str,
        function: Callable[..., Any],
        *,
        inputs: int | None = None,
        returns: Returns = ANNOTATED,
        pass_engine: bool = False,
    ) -> None:
        """Makes a function a predicate. Its parameters are the first arguments, and what it returns is the last.

        With returns=bool it succeeds if that is true, and with returns=None it just succeeds: the annotations `-> bool`
        and `-> None` say the same. With returns=N it gives a tuple of N arguments. A generator has a solution for each
        item, and `async def` suspends the query. With pass_engine, its first parameter is the engine that is calling.
        """
        predicate = Predicate(name, function, inputs, returns, pass_engine)
        self._predicates.append(predicate)
        self._keeper.define(name, predicate)

    def add_facts(self, name: str, rows: Iterable[Any], *, module: str = "user", arity: int | None = None) -> None:
        """Adds a fact for each row, or none if it raises. A row is a sequence or a single value.

        With `arity`, the predicate is defined even if there are no rows.
        """
        with self.transaction():
            for batch in batches(rows, arity):
                self._keeper.add_rows(module, name, *batch)

    def remove_facts(self, name: str, rows: Iterable[Any], *, module: str = "user") -> int:
        """Removes the facts that unify with any of the rows, or none if it raises. Returns how many there were."""
        with self.transaction():
            return sum(self._keeper.remove_rows(module, name, *batch) for batch in batches(rows, None))

    def build_index(self, pattern: str) -> None:
        """Builds now the index for calls that bind the arguments marked +, as in "grant(+, +, -)". Clones keep it."""
        self._keeper.build_index(pattern)

    # Keeping control.

    def set_permissions(
        self,
        *,
        files: bool = False,
        readable_folders: Iterable[Path] = (),
        environment: bool = False,
        input: bool = False,
        threads: bool = False,
    ) -> None:
        """What rules may reach outside their engine. Whatever is not named is taken away."""
        if isinstance(readable_folders, str):  # of which one character would be the root
            raise TypeError("readable_folders must be a list of paths")
        self._keeper.set_permissions(files, environment, [os.fspath(each) for each in readable_folders], threads)
        self._may_read_stdin = bool(input)
        if self._input is None:
            self._keeper.connect_input(self._may_read_stdin)

    def set_budget(
        self, *, time: float | None = None, inferences: int | None = None, memory: int | None = None
    ) -> None:
        """Caps each later query and load. A query's own budget can only lower it."""
        self._keeper.set_budget(time, inferences, memory)

    def stop(self) -> None:
        """Makes the open queries raise StopError. Any thread may call it."""
        self._keeper.stop()

    def on_progress(self, interval: float, callback: Callable[[], object] | None) -> None:
        """Calls back about once per `interval` seconds while rules run. The callback may raise, or call stop()."""
        self._keeper.connect_progress(min(interval, BETWEEN_SIGNALS), callback is not None)
        self._progress, self._interval, self._next_report = callback, interval, clock() + interval

    def backtrace(self, most: int = 20) -> list[str]:
        """For that callback: the predicates of the unfinished calls, innermost first."""
        return self._keeper.backtrace(natural("most", most))

    def statistics(self) -> Statistics:
        return Statistics(*self._keeper.statistics())

    def redirect_output(self, file: Writer | None) -> None:
        """Sends what rules write to a text file, or with None to sys.stdout."""
        self._output = Outlet("stdout", file)

    def redirect_errors(self, file: Writer | None) -> None:
        self._errors = Outlet("stderr", file)

    def redirect_input(self, file: Reader | None) -> None:
        """Lets rules read a text file as their input, which needs no permission."""
        if file is not None and not hasattr(file, "readline"):
            raise TypeError(f"The input must be a text file, not {type(file).__name__}")
        self._keeper.connect_input(file is not None or self._may_read_stdin)
        self._input = file

    def _connect(self) -> None:
        self._keeper.connect(self)
        self._keeper.connect_input(self._input is not None or self._may_read_stdin)
        self._keeper.connect_progress(min(self._interval, BETWEEN_SIGNALS), self._progress is not None)

    # The keeper calls these.

    def _write_output(self, piece: bytes) -> None:
        self._output.write(piece)

    def _write_errors(self, piece: bytes) -> None:
        self._errors.write(piece)

    def _read_input(self) -> bytes:
        return (sys.stdin if self._input is None else self._input).readline().encode()

    def _report_progress(self) -> None:
        if self._progress is not None and clock() >= self._next_report:
            self._next_report = clock() + self._interval
            self._progress()


def natural(name: str, value: int) -> int:
    if operator.index(value) < 0:
        raise ValueError(f"{name} must not be negative")
    return min(operator.index(value), sys.maxsize)


def terms_from(options: Mapping[str, Any]) -> list[Term]:
    return [Term(name, value) for name, value in options.items()]


def batches(rows: Iterable[Any], arity: int | None) -> Iterator[tuple[int, tuple[Any, ...], int]]:
    """Each is the arity, some rows, and how many came before. Only the first can be empty."""
    if isinstance(rows, str | bytes | Mapping):
        raise TypeError(f"The rows must be an iterable of rows, not {type(rows).__name__}")
    remaining = iter(rows)
    for before in itertools.count(0, BATCH):
        batch = tuple(itertools.islice(remaining, BATCH))
        if batch and isinstance(batch[0], Sequence) and not isinstance(batch[0], tuple | list | str | bytes):
            batch = tuple(map(tuple, batch))  # as from sqlite3.Row
        if arity is None and batch:
            arity = len(batch[0]) if isinstance(batch[0], tuple | list) else 1
        if arity is None or (before and not batch):
            return
        yield natural("arity", arity), batch, before
