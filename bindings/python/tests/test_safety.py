"""No use of the package may crash or hang the interpreter."""

import asyncio
import contextlib
import gc
import inspect
import itertools
import random
import subprocess
import sys
import textwrap
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import cornet
from cornet import Term, Variable


def column(engine, goal):
    return [answer["X"] for answer in engine.query(goal)]


def run_python(source):
    return subprocess.run(
        [sys.executable, "-c", "import cornet\n" + textwrap.dedent(source)],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def test_python_runs_while_rules_do(engine):
    started = threading.Event()
    engine.define("started", started.set, returns=None)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(engine.ask, "started, repeat, fail")
        started.wait()
        assert cornet.Engine().ask("true")
        engine.stop()
        assert isinstance(running.exception(), cornet.StopError)


def test_threads_take_turns_and_do_not_see_into_a_transaction(engine):
    engine.add_facts("balance", [100])

    def work(_):
        for _ in range(150):
            with engine.transaction():
                amount = engine.once("retract(balance(X))")["X"]
                engine.add_facts("balance", [amount + 1])
            assert engine.ask("aggregate_all(count, balance(_), 1)")
            next(engine.query("call_cleanup(between(1, 9, _), flag(closed, N, N + 1))"))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(work, range(4)))
    assert column(engine, "balance(X) ; flag(closed, X, X)") == [700, 600]


def test_workers_call_python_but_cannot_wait_for_their_caller(engine):
    engine.set_permissions(threads=True)
    engine.define("thread", lambda _: threading.get_ident())
    engine.define("back", lambda: engine.ask("true"))
    assert threading.get_ident() not in engine.once("concurrent_maplist(thread, [1, 2], X)")["X"]
    with pytest.raises(cornet.UsageError, match="cannot wait"):
        engine.ask("concurrent(1, [back(_)], [])")


@pytest.mark.parametrize(
    "goal", ["catch((repeat, fail), _, true)", "sleep(1000)", "concurrent(2, [(repeat, fail), sleep(1000)], [])"]
)
def test_ctrl_c_stops_a_query(goal):
    ended = run_python(f"""
        import os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        engine = cornet.Engine()
        engine.set_permissions(threads=True)
        engine.define("start", threading.Timer(0.1, os.kill, [os.getpid(), signal.SIGINT]).start, returns=None)
        try:
            engine.ask("start, {goal}")
        except KeyboardInterrupt:
            print(engine.once("X = 1"))
    """)
    assert (ended.stdout, ended.stderr) == ("{'X': 1}\n", "")


@pytest.mark.parametrize("goal", ["repeat, fail", "repeat, busy(_), fail", "repeat, many(_), fail", "true"])
def test_python_can_end_while_a_daemon_thread_runs_rules(goal):
    ended = run_python(f"""
        import threading, time
        def many():
            yield from range(9)
        def work():
            engine = cornet.Engine()
            engine.define("busy", lambda: sum(n for n in range(999)))
            engine.define("many", many)
            while True:
                engine.ask("{goal}")
        for _ in range(3):
            threading.Thread(target=work, daemon=True).start()
        left_open = cornet.Engine().query("call_cleanup(between(1, 9, _), writeln(closed))")
        next(left_open)
        time.sleep(0.2)
    """)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_ctrl_c_never_leaves_a_transaction_open():
    ended = run_python("""
        import signal, threading
        signal.signal(signal.SIGALRM, signal.default_int_handler)
        engine = cornet.Engine()
        for n in range(1000):
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.0002 + n * 1e-7)
                while True:
                    engine.add_facts("p", [1])
            except KeyboardInterrupt:
                other = threading.Thread(target=engine.ask, args=["true"], daemon=True)
                other.start()
                other.join(60)
                assert not other.is_alive()
    """)
    assert ended.returncode == 0, ended.stderr


def test_a_fork_does_not_wait_for_a_thread_that_it_lacks():
    ended = run_python("""
        import os, threading
        engine, idle, started = cornet.Engine(), cornet.Engine(), threading.Event()
        engine.define("started", started.set, returns=None)
        threading.Thread(target=engine.ask, args=["started, repeat, fail"], daemon=True).start()
        started.wait()
        if os.fork() == 0:
            try:
                engine.clone()
            except cornet.UsageError as error:
                print(idle.ask("true"), error, flush=True)
            os._exit(0)
        os.wait()
    """)
    assert ended.stdout == "True Another thread had the engine when the process forked\n"


def test_a_predicate_that_misuses_its_engine(engine):
    queries = []
    for misuse in (lambda: next(queries[-1]), lambda: queries[-1].close(), engine.close):
        engine.define("misuse", misuse)
        queries.append(engine.query("misuse(_)"))
        with pytest.raises(cornet.UsageError):
            next(queries[-1])
    engine.define("deeper", lambda: engine.ask("deeper(_)"))
    with pytest.raises(cornet.Error, match="nested queries"):
        engine.ask("deeper(_)")
    engine.define("cloning", lambda: engine.clone().ask("cloning(_)"))
    with pytest.raises(cornet.UsageError, match="too deeply"):
        engine.ask("cloning(_)")
    engine.on_progress(0, lambda: engine.ask("true"))
    with pytest.raises(cornet.UsageError, match="running"):
        engine.ask("repeat, fail")
    engine.on_progress(0, None)


def test_transactions_that_do_not_nest(engine):
    def inside(n):
        with engine.transaction():
            engine.add_facts("n", [n])
            yield n

    engine.add_facts("n", [], arity=1)
    outer, inner = inside(1), inside(2)
    next(outer), next(inner)
    with pytest.raises(cornet.UsageError, match="later one"):
        next(outer)
    with pytest.raises(cornet.UsageError, match="outlasted"):
        next(inner)

    engine.define("inside", inside)
    with pytest.raises(cornet.UsageError, match="inside a transaction"):
        engine.ask("inside(3, _)")

    around = inside(4)
    next(around)
    engine.define("finish", lambda: next(around))
    with pytest.raises(cornet.UsageError, match="middle of a query"):
        engine.ask("finish(_)")

    elsewhere = inside(5)
    with ThreadPoolExecutor() as pool:
        pool.submit(next, elsewhere).result()
        assert list(elsewhere) == []
        assert pool.submit(column, engine, "n(X)").result() == [5]


def test_a_finalizer_may_use_the_engine(engine):
    class Guest:
        def __del__(self):
            engine.ask("flag(gone, N, N + 1)")

    engine.define("guest", Guest)
    assert engine.ask("forall(between(1, 20000, _), guest(_))")
    engine.ask("garbage_collect")
    assert engine.ask("flag(gone, 20000, 0)")


def test_two_tasks_cannot_wait_for_one_query(engine):
    async def main():
        answers = engine.query("between(1, 3, X)")
        return await asyncio.gather(anext(answers), anext(answers), return_exceptions=True)

    first, second = asyncio.run(main())
    assert first == {"X": 1} and isinstance(second, cornet.UsageError)


def test_every_method_survives_every_argument(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    broken = Term("f")
    object.__setattr__(broken, "args", None)
    odd = [None, True, -1, 10**30, float("nan"), "", "X = 1", "\0", "\ud800", b"x", [], [()], [(1,), 2], {"X": 1}]
    odd += [{1: 2}, {"X": broken}, {"X": (0,) * 70_000}, object(), len, Variable(), object.__new__(Term)]
    odd += [cornet.Engine().prepare("X = 1"), cornet.Prepared.__new__(cornet.Prepared)]
    odd += [{"X": cornet.Reference.__new__(cornet.Reference)}]
    methods = [name for name in dir(cornet.Engine) if not name.startswith("_") and not name.endswith("_async")]
    calls = 0
    for name in methods:
        engine = cornet.Engine()
        for arguments in itertools.chain([()], zip(odd), itertools.product(odd, odd)):
            with contextlib.suppress(Exception):
                result = getattr(engine, name)(*arguments)
                calls += 1
                if isinstance(result, cornet.Query):
                    list(result)
        keywords = inspect.signature(getattr(engine, name)).parameters.values()
        for keyword, value in itertools.product(keywords, odd):
            for arguments in ((), ("true",), ("f", [1]), ("f", len)):
                with contextlib.suppress(Exception):
                    getattr(engine, name)(*arguments, **{keyword.name: value})
        with contextlib.suppress(Exception):
            engine.ask("write(a), between(1, 99999, _), fail")
    assert calls > 100


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_random_calls_at_any_depth(seed):
    chance = random.Random(seed)
    engines, queries, blocks = [cornet.Engine(max_memory=32 << 20)], [], []

    def block(engine):
        with engine.transaction():
            yield

    def some(items):
        return items.pop(chance.randrange(len(items))) if chance.random() < 0.3 else chance.choice(items)

    def act():
        engine = chance.choice(engines)
        goal = chance.choice(["n(_), act(_)", "acts(_)", "call_cleanup(acts(_), act(_))", "t(_)", "snapshot(acts(_))"])
        with contextlib.suppress(cornet.Error, IndexError, ValueError, RecursionError, StopIteration):
            match chance.randrange(14):
                case 0 | 1:
                    queries.append(engine.query(goal, inferences=5000))
                case 2 | 3 | 4:
                    next(some(queries))
                case 5:
                    some(queries).close()
                case 6:
                    blocks.append(block(engine))
                    next(blocks[-1])
                case 7:
                    next(some(blocks))
                case 8:
                    engine.add_facts("n", [object()])
                case 9:
                    engine.remove_facts("n", [Variable()])
                case 10:
                    engines[1:] = [engine.clone()]
                case 11:
                    some(queries).run_for(0)
                case 12:
                    some(blocks + queries)
                    gc.collect(0)
                case _:
                    engine.stop() if engine is engines[0] else engine.close()

    def acts():
        try:
            yield act()
            yield act()
        finally:
            act()

    engines[0].define("act", act)
    engines[0].define("acts", acts)
    engines[0].consult_text(":- dynamic n/1 as incremental. :- table t/1 as incremental. t(X) :- n(X) ; acts(X).")
    for _ in range(3000):
        act()
    assert engines[0].once("X is 6 * 7") == {"X": 42}
