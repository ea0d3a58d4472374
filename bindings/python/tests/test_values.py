import collections
import copy
import enum
import gc
import math
import pickle
import random
import weakref
from fractions import Fraction

import pytest

import cornet
from cornet import String, Tagged, Term, Variable


def through(engine, value):
    """The value as the engine gives it back, after it has been stored."""
    return engine.once("duplicate_term(_In, _Copy), findall(_Copy, true, [Out])", {"_In": value})["Out"]


class Thing:
    pass


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0, "0"),
        (2**60, "1152921504606846976"),
        (-(2**63), "-9223372036854775808"),
        (2**63, "9223372036854775808"),
        (-(10**30), "-1000000000000000000000000000000"),
        (Fraction(-1, 3), "-1r3"),
        (Fraction(1, 10**20), "1r100000000000000000000"),
        (0.1, "0.1"),
        (math.inf, "1.0Inf"),
        ("ann", "ann"),
        ("a b\0é😀", "'a b\\0\\é😀'"),
        (String("ann"), '"ann"'),
        (True, "true"),
        (False, "false"),
        (None, "null"),
        ([], "[]"),
        ([1, [2]], "[1, [2]]"),
        (("k", 1), "k-1"),
        ((1, 2, 3), "-(1, 2, 3)"),
        ((1,), "-(1)"),
        ((), "-()"),
        (Tagged("point", {"y": 2, "x": 1, 3: None}), "point{x: 1, y: 2, 3: null}"),
        (Term("f", "a", Term("g")), "f(a, g())"),
        (Term(".", 1, "b"), "[1|b]"),
    ],
)
def test_each_value_is_its_term(engine, value, text):
    assert engine.ask(f"X == {text}", {"X": value})
    for back in (through(engine, value), cornet.parse(text), pickle.loads(pickle.dumps(value))):
        assert back == value and type(back) is type(value)


def test_text_stays_text(engine):
    for text in ("true", "false", "null", "[]", "X", "1", "a). halt. %", ""):
        back = through(engine, [text, {text: text}])
        assert back == [text, {text: text}] and isinstance(back[0], str)
    with pytest.raises(UnicodeEncodeError):
        engine.ask("X = _", {"X": "\ud800"})


def test_numbers_of_any_size_and_kind(engine):
    assert engine.once("Y is X * X + 1", {"X": 7**20000})["Y"] == 7**40000 + 1
    assert engine.once("X =:= -(7 ^ 9000) rdiv 10 ^ 7000, Y is -X", {"X": Fraction(-(7**9000), 10**7000)})[
        "Y"
    ] == Fraction(7**9000, 10**7000)
    assert through(engine, [-(10**5000), 1 - 2**9000]) == [-(10**5000), 1 - 2**9000]
    assert engine.ask("integer(X), X =:= 2", {"X": Fraction(4, 2)})
    assert through(engine, enum.IntEnum("Size", "small large").large) == 2
    assert math.isnan(through(engine, math.nan))


def test_subclasses_are_their_containers(engine):
    pair = collections.namedtuple("Pair", "key value")("a", 1)
    assert through(engine, [pair, collections.OrderedDict(a=1)]) == [("a", 1), {"a": 1}]


def test_dicts_are_those_of_the_rules(engine):
    answer = engine.once("Cost is Order.count * 2, New = Order.put(cost, Cost)", {"Order": {"count": 3}})
    assert answer["New"] == {"count": 3, "cost": 6}
    assert engine.once("X = point{x: 1}")["X"].copy().tag == "point"
    assert Tagged("a") != Tagged("b")
    for key in ((1, 2), 1.5, True, None, 2**62, 2**70):
        with pytest.raises(cornet.ConversionError):
            engine.ask("X = _", {"X": {key: 1}})
    assert through(engine, Term("$dict", 1, [], 2)) == {"[]": 2}
    assert through(engine, Term("$dict", 1, [1], 2)) == Term("$dict", 1, [1], 2)


def test_variables_are_shared_within_a_call(engine):
    variable = Variable()
    answer = engine.once("X = 1", {"X": Variable()})
    assert answer == {"X": 1}
    assert engine.once("X = 1, Y = [Z]", {"X": variable, "Y": [variable]})["Z"] == 1
    answer = engine.once("dif(X, a), Y = f(X, Z)")
    assert answer["Y"].args == (answer["X"], answer["Z"]) and answer["X"] is not answer["Z"]
    assert answer.constraints == (Term("dif", answer["X"], "a"),)


def test_any_other_object_is_a_handle(engine):
    thing = Thing()
    assert through(engine, [thing, b"bytes", {1}])[0] is thing
    engine.add_facts("owns", [("ann", thing), ("bo", Thing())])
    assert [answer["Who"] for answer in engine.query("owns(Who, T)", {"T": thing})] == ["ann"]
    assert engine.clone().once("owns(ann, T)")["T"] is thing


def test_an_object_lasts_as_long_as_an_engine_has_it():
    engine, thing = cornet.Engine(), Thing()
    watch = weakref.ref(thing)
    assert engine.ask("X = _", {"X": thing})
    engine.add_facts("kept", [thing])
    clone = engine.clone()
    del thing
    engine.close()
    assert clone.once("kept(X)")["X"] is watch()
    clone.ask("retractall(kept(_)), garbage_collect")
    assert watch() is None


def test_an_engine_that_its_predicate_refers_to_is_collected():
    def make():
        engine = cornet.Engine()
        engine.define("again", lambda goal: engine.ask(goal))
        assert engine.ask("again('1 = 1', true)")
        return weakref.ref(engine)

    watch = make()
    gc.collect()
    assert watch() is None


def test_a_stream_goes_back_as_itself(engine):
    stream = engine.once('open_string("a. b.", S)')["S"]
    assert isinstance(stream, cornet.Reference) and stream == through(engine, copy.deepcopy(stream))
    assert [engine.once("read(S, X)", {"S": stream})["X"] for _ in range(2)] == ["a", "b"]


def test_deep_long_and_shared_values(engine):
    deep = []
    for _ in range(300_000):
        deep = [Term("s", deep)]
    assert str(through(engine, deep)[0]).count("s(") == 300_000
    assert through(engine, list(range(300_000))) == list(range(300_000))
    assert engine.once("length(_L, 200000), append(_L, end, X)")["X"].name == "."
    with pytest.raises(RecursionError):
        hash(engine.once("numlist(1, 300000, _L), foldl([_N, _A, _A-_N]>>true, _L, 0, X)")["X"])
    shared = 0
    for _ in range(200):
        shared = [shared, shared]
    back = through(engine, shared)
    assert back[0] is back[1]


def test_a_cycle_goes_in_but_cannot_come_out(engine):
    cycle = [1]
    cycle.append(cycle)
    assert engine.ask("cyclic_term(X)", {"X": cycle})
    for goal in ("X = f(X)", "X = [a|X]", "X = [a|_T], _T = [_T]", "X = _{a: X}"):
        with pytest.raises(cornet.ConversionError, match="contains itself"):
            engine.once(goal)
    with pytest.raises(cornet.Error) as caught:
        engine.ask("X = f(X), throw(X)")
    assert caught.value.term is None


def test_a_container_that_changes_while_it_is_converted(engine):
    class Meddler(Fraction):
        @property
        def numerator(self):
            victim.clear()
            return 1

    victim = [[object(), "x" * 100], Meddler(1, 2), {"k": [1]}, Meddler(1, 2)]
    assert engine.ask("X = [[_, _], 1r2, _, 1r2]", {"X": victim})


def test_terms_print_match_and_hash():
    term = cornet.parse("a + f(X, 'B c', X, \"s\")")
    assert str(term) == "a+f(_1,'B c',_1,\"s\")"
    assert repr(Term("f", 1, "a")) == "Term('f', 1, 'a')"
    assert {Term("f", 1): 2}[cornet.parse("f(1)")] == 2
    match term:
        case Term("+", (left, Term("f", arguments))):
            assert (left, len(arguments)) == ("a", 4)
        case _:
            pytest.fail("no match")


def test_answers_and_errors_pickle(engine):
    answer = pickle.loads(pickle.dumps(engine.once("(dif(X, a) ; true), Y = f(X, t{a: 1r2})")))
    assert answer["Y"].args == (answer["X"], {"a": Fraction(1, 2)}) and answer["Y"].args[1].tag == "t"
    assert answer.constraints[0].args[0] is answer["X"] and not answer.is_last
    assert engine.clone().ask("Y = f(1, _), X == 1", answer)
    with pytest.raises(cornet.BudgetError) as caught:
        engine.ask("repeat, fail", inferences=100)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (type(error), error.resource, str(error)) == (cornet.BudgetError, "inferences", str(caught.value))
    with pytest.raises(cornet.LoadError) as caught:
        engine.consult_text("a(1 2).")
    assert str(pickle.loads(pickle.dumps(caught.value)).messages[0]) == str(caught.value.messages[0])
    assert b"cornet._" not in pickle.dumps([answer, error, engine.why("true")])


def test_random_values_come_back_as_they_went(engine):
    chance = random.Random(20)

    def make(depth):
        parts = [make(depth - 1) for _ in range(chance.randrange(4) if depth else 0)]
        return chance.choice(
            [
                parts,
                tuple(parts),
                {chance.choice(["a", "true", "É", 1, -5]): part for part in parts},
                Term(chance.choice(["f", "[]", "{}", ","]), *parts),
                chance.choice([None, True, "null", "", 2.5, Fraction(chance.getrandbits(70), 7)]),
                chance.getrandbits(chance.choice([3, 60, 61, 63, 64, 200])) * chance.choice([1, -1]),
            ]
        )

    for _ in range(1500):
        value = make(3)
        assert through(engine, value) == value
