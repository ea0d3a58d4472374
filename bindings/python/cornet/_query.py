"""The answers to a query, for `for` and for `async for`."""

from __future__ import annotations

import contextlib
from time import monotonic as clock
from typing import TYPE_CHECKING, NoReturn, Self

from ._core import Pending, Search
from ._errors import Error, usage_error
from ._terms import Answer

if TYPE_CHECKING:
    from ._engine import Engine

SLICE = 0.002  # seconds for which rules keep the event loop waiting


class Query:
    """The answers to a query, found one at a time. It is closed when they run out, when it raises, and when it goes."""

    # Slots are cleared in alphabetical order, and closing the search may still call the engine's predicates.
    __slots__ = ("_is_awaiting", "_search", "_source")

    def __init__(self, engine: Engine, search: Search) -> None:
        self._source = engine
        self._search = search
        self._is_awaiting = False

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Answer:
        try:
            answer = self._search.next()
        except StopIteration as error:  # which the loop would take for the end of the answers
            raise RuntimeError("A predicate raised StopIteration") from error
        if answer is None:
            raise StopIteration
        return answer

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> Answer:
        import asyncio  # only now, since it is slow to load

        if self._is_awaiting:
            raise usage_error("Another task is waiting for this query already")
        self._is_awaiting = True
        try:
            slice_ends = clock() + SLICE
            while not self._search.run_for(slice_ends - clock(), True):
                if (pending := self._search.take_pending()) is not None:
                    await self._settle(pending)  # which need not let the loop run
                if clock() >= slice_ends:
                    await asyncio.sleep(0)
                    slice_ends = clock() + SLICE
            await asyncio.sleep(0)  # or a stream of quick answers would keep the loop to itself
        except StopAsyncIteration as error:
            raise RuntimeError("A predicate raised StopAsyncIteration") from error
        except BaseException:
            with contextlib.suppress(Error):
                self.close()
            raise
        finally:
            self._is_awaiting = False
        answer = self._search.next()
        if answer is None:
            raise StopAsyncIteration
        return answer

    async def _settle(self, pending: Pending) -> None:
        keeper = self._source._keeper
        try:
            result = await pending.function(*pending.arguments)
        except Exception as error:  # noqa: BLE001, since it is raised in the rules
            pending.settle(keeper, None, error)
        else:
            pending.settle(keeper, result, None)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("A query cannot be pickled or copied, though its answers can")

    def run_for(self, seconds: float) -> bool:
        """Works towards the next answer for about this long. True if next() would now return at once."""
        return self._search.run_for(seconds, False)

    def stop(self) -> None:
        """Makes this query raise StopError, now or when it next runs. Any thread may call it."""
        self._search.stop()

    def close(self) -> None:
        """Gives up the other answers, and runs the rules' cleanup handlers."""
        self._search.close()
