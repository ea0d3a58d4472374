import asyncio
import functools
import traceback

import pytest

import cornet
from cornet import Term


def column(engine, goal):
    return [answer["X"] for answer in engine.query(goal)]


def test_what_a_function_returns(engine):
    log = []

    def even(n: int) -> bool:
        return n % 2 == 0

    def note(item, prefix="") -> None:
        log.append(item)

    engine.define("even", even)
    engine.define("note", note)
    engine.define("matches", lambda text: text == "a" or None, returns=bool)
    engine.define("divide", divmod, returns=2)
    engine.define("larger", max, inputs=2)
    engine.define("find", functools.partial({"a": [1]}.get), inputs=1)
    assert column(engine, "between(1, 5, X), even(X), note(X)") == log == [2, 4]
    assert column(engine, "member(X, [a, b]), matches(X)") == ["a"]
    assert column(engine, "divide(7, 2, 3, X) ; larger(1, 2, X) ; find(a, X) ; find(b, X)") == [1, 2, [1], None]


def test_definitions_that_cannot_work(engine):
    async def stream():
        yield 1

    for function, options in [(max, {}), (lambda *all: 1, {}), (stream, {}), (5, {})]:
        with pytest.raises(TypeError):
            engine.define("f", function, **options)
    for options in [{"returns": 0}, {"returns": True}, {"returns": int}, {"inputs": -1}, {"inputs": 10**9}]:
        with pytest.raises(ValueError):
            engine.define("f", abs, **options)
    with pytest.raises(ValueError, match="generator"):
        engine.define("f", lambda: (yield), returns=bool)
    engine.define("lazy", lambda: (n for n in [1]))
    engine.define("pair", lambda: [1, 2], returns=2)
    with pytest.raises(TypeError, match="lazy/1 returned a generator"):
        engine.ask("lazy(_)")
    with pytest.raises(TypeError, match="tuple of 2"):
        engine.ask("pair(_, _)")
    engine.consult_text("taken(1).")
    with pytest.raises(cornet.UsageError, match="taken/1"):
        engine.define("taken", lambda: 1)


def test_a_generator_is_lazy_and_is_closed(engine):
    log = []

    def numbers(start):
        try:
            while True:
                log.append(start)
                yield start, start * start
                start += 1
        finally:
            log.append("closed")

    engine.define("square", numbers, returns=2)
    engine.define("note", log.append, inputs=1, returns=None)
    assert engine.once("square(1, N, 4), !, note(after)")["N"] == 2
    assert log == [1, 2, "closed", "after"]
    with pytest.raises(cornet.BudgetError):
        engine.ask("square(1, _, _), fail", inferences=2000)
    assert log[-1] == "closed"


@pytest.mark.parametrize("error", [KeyError("k"), KeyboardInterrupt(), SystemExit(2), cornet.StopError("mine")])
def test_exceptions_come_back_as_themselves(engine, error):
    def fails():
        raise error

    def fails_later():
        yield 1
        raise error

    engine.define("fails", fails)
    engine.define("fails_later", fails_later)
    engine.define("nested", lambda goal: engine.ask(goal))
    for goal in ("fails(_)", "fails_later(2)", "nested('fails(_)', _)", "concurrent(1, [fails(_)], [])"):
        with pytest.raises(type(error)) as caught:
            engine.ask(f"call_cleanup(catch({goal}, _, true), flag(cleaned, N, N + 1))")
        assert caught.value is error and "raise error" in "".join(traceback.format_exception(error))
    assert engine.ask("flag(cleaned, 4, 0)")


def test_stop_iteration_does_not_end_a_loop_silently(engine):
    engine.define("first", lambda items: next(iter(items)))
    with pytest.raises(RuntimeError, match="StopIteration"):
        list(engine.query("member(L, [[1], []]), first(L, _)"))


def test_an_error_is_for_the_rules_to_catch(engine):
    class Refusal(cornet.Error):
        pass

    def refuse(what):
        raise Refusal(Term("refused", what), "in my words")

    engine.define("refuse", refuse)
    assert column(engine, "catch(refuse(7, _), refused(X), true)") == [7]
    with pytest.raises(Refusal, match="in my words") as caught:
        engine.ask("refuse(a, _)")
    assert caught.value.term == Term("refused", "a")


def test_the_calling_engine(engine):
    engine.define(
        "count", lambda own, name: own.once("aggregate_all(count, call(G, _), N)", {"G": name})["N"], pass_engine=True
    )
    engine.add_facts("n", [1])
    clone = engine.clone()
    clone.add_facts("n", [2])
    assert (column(engine, "count(n, X)"), column(clone, "count(n, X)")) == ([1], [2])
    with pytest.raises(cornet.UsageError, match="a worker has none"):
        engine.ask("concurrent(1, [count(n, _)], [])")


def test_async_predicates_wait_side_by_side(engine):
    async def main():
        gate = asyncio.Barrier(3)

        async def double(n):
            await gate.wait()
            return 2 * n

        engine.define("double", double)
        goals = (engine.once_async("double(N, _M), double(_M, X)", {"N": n}, time=10) for n in range(3))
        return [answer["X"] for answer in await asyncio.gather(*goals)]

    assert asyncio.run(main()) == [0, 4, 8]
    with pytest.raises(cornet.UsageError, match="double/2 is async"):
        engine.ask("double(1, _)")


def test_async_results_and_exceptions(engine):
    async def small(n) -> bool:
        await asyncio.sleep(0)
        if n == 9:
            raise KeyError(n)
        if n == 8:
            raise cornet.Error("eight")
        return await engine.ask_async("N < 3", {"N": n})

    async def main():
        assert [answer["X"] async for answer in engine.query("between(1, 5, X), small(X)")] == [1, 2]
        assert await engine.ask_async("catch(small(8), eight, true)")
        assert not await engine.ask_async("undefined")
        with pytest.raises(cornet.Error, match=r"^eight$"):
            await engine.ask_async("small(8)")
        with pytest.raises(KeyError):
            await engine.ask_async("catch(small(9), _, true)")

    engine.define("small", small)
    asyncio.run(main())


@pytest.mark.parametrize(
    "goal", ["repeat, fail", "forever(_)", "repeat", "repeat, at_once(_), fail", "call_cleanup(forever(_), at_once(_))"]
)
def test_the_loop_runs_beside_rules_and_can_cancel_them(engine, goal):
    async def forever():
        await asyncio.Event().wait()

    async def consume():
        async for _ in engine.query(f"call_cleanup(({goal}), flag(cleaned, _, 1))"):
            pass

    async def main():
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(consume(), 0.05)

    async def at_once():
        return 1

    engine.define("at_once", at_once)
    engine.define("forever", forever)
    asyncio.run(main())
    assert engine.ask("flag(cleaned, 1, 1)")
