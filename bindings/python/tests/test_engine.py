import io
import sqlite3
import sys

import pytest

import cornet
from cornet import Term, Variable


def column(engine, goal):
    return [answer["X"] for answer in engine.query(goal)]


def test_the_three_ways_to_ask(engine):
    goal = engine.prepare("between(1, N, X)", required=["N"])
    assert [answer["X"] for answer in engine.query(goal, {"N": 3})] == [1, 2, 3]
    assert engine.once(goal, {"N": 3}) == {"N": 3, "X": 1}
    assert engine.once(goal, {"N": 0}) is None and not engine.ask(goal, {"N": 0})
    assert engine.once("true") and engine.once("_Hidden = 1") == {}
    assert [answer.is_last for answer in engine.query("X = 1 ; X = 2")] == [False, True]
    assert cornet.Engine().ask(bindings={"N": 1}, goal=goal, time=10)
    for arguments, keywords in [
        ((), {}),
        ((goal, {}, 1), {}),
        ((goal,), {"goal": goal}),
        ((goal,), {"N": 1}),
        ((1,), {}),
    ]:
        with pytest.raises(TypeError):
            engine.once(*arguments, **keywords)
    with pytest.raises(cornet.UsageError, match="needs a value for N"):
        engine.ask(goal)


def test_an_undefined_answer_is_marked(engine):
    assert [answer.is_undefined for answer in engine.query("undefined ; true")] == [True, False]
    assert not engine.ask("undefined")


def test_queries_are_lazy_and_independent(engine):
    first, second = engine.query("between(1, inf, X)"), engine.query("between(10, inf, X)")
    assert [next(each)["X"] for each in (first, second, first, second)] == [1, 10, 2, 11]
    first.stop()
    with pytest.raises(cornet.StopError):
        next(first)
    assert list(first) == [] and next(second)["X"] == 12


def test_leaving_a_query_runs_its_cleanup(engine):
    log = []
    engine.define("note", log.append, inputs=1, returns=None)
    goal = "call_cleanup(between(1, 9, _), note(How))"
    with engine.query(goal, {"How": "with"}) as answers:
        next(answers)
    for _ in engine.query(goal, {"How": "break"}):
        break
    assert log == ["with", "break"] and list(answers) == []


def test_a_query_keeps_its_engine():
    engine, log = cornet.Engine(), []
    engine.define("note", log.append, inputs=1, returns=None)
    answers = engine.query("call_cleanup((between(1, 9, X), note(X)), note(end))")
    del engine
    next(answers)
    del answers
    assert log == [1, "end"]


def test_slices(engine):
    answers = engine.query("between(1, inf, X), X > 300000")
    slices = 0
    while not answers.run_for(0):
        slices += 1
    assert slices > 1 and next(answers)["X"] == 300001


@pytest.mark.parametrize(
    ("goal", "budget"),
    [
        ("repeat, fail", {"time": 0.05}),
        ("catch((repeat, fail), _, true)", {"inferences": 1000}),
        ("numlist(1, 10000000, _)", {"memory": 1 << 20}),
    ],
)
def test_budgets(goal, budget):
    engine = cornet.Engine()
    with pytest.raises(cornet.BudgetError) as own:
        engine.ask(goal, **budget)
    engine.set_budget(**budget)
    with pytest.raises(cornet.BudgetError) as capped:
        list(engine.clone().query(goal))
    assert [own.value.resource] == [capped.value.resource] == list(budget)


def test_errors(engine):
    with pytest.raises(cornet.Error, match="unknown procedure nowhere/0") as caught:
        engine.ask("nowhere")
    assert caught.value.term.args[0] == Term("existence_error", "procedure", Term("/", "nowhere", 0))
    with pytest.raises(cornet.Error) as caught:
        engine.prepare("a,\n b c")
    assert caught.value.position.line == 2
    with pytest.raises(cornet.HaltError) as caught:
        engine.ask("halt(3)")
    assert caught.value.status == 3
    with pytest.raises(cornet.BudgetError):
        cornet.Engine(max_memory=0).ask("numlist(1, 100000, _)")


def test_loading(engine, tmp_path):
    (warning,) = engine.consult_text("a(Lonely).\nb :- missing.", "rules")
    assert str(warning).startswith("rules:1: warning:") and "Lonely" in warning.text
    assert [message.position[:2] for message in engine.check()] == [("rules", 2)]
    with pytest.raises(cornet.LoadError, match="rules:2") as caught:
        engine.consult_text("good(1).\ngood(2 3).", "rules")
    assert [message.severity for message in caught.value.messages] == ["error"] and column(engine, "good(X)") == [1]
    (tmp_path / "é.pl").write_bytes(b"\xef\xbb\xbfword(caf\xc3\xa9).\r\n")
    (tmp_path / "sales.csv").write_text("shop,count\nyork,5\n")
    assert engine.consult(tmp_path / "é.pl") == [] and column(engine, "word(X)") == ["café"]
    engine.load_data(tmp_path / "sales.csv", name="sold")
    assert column(engine, "sold(york, X)") == [5]
    with pytest.raises(cornet.LoadError, match=r"missing\.pl"):
        engine.consult(tmp_path / "missing.pl")


def test_facts(engine):
    engine.add_facts("age", [("ann", 61), ["bo", 9]])
    engine.add_facts("n", (n for n in range(5000)), module="m")
    engine.add_facts("none", [], arity=2)
    engine.add_facts("copy", (tuple(answer.values()) for answer in engine.query("age(P, A)")))
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    engine.add_facts("row", database.execute("select 1, null"))
    assert engine.ask("row(1, null)")
    engine.build_index("age(+, -)")
    assert column(engine, "copy(X, _)") == ["ann", "bo"] and not engine.ask("none(_, _)")
    assert column(engine, "m:n(X)") == list(range(5000))
    assert engine.remove_facts("age", [(Variable(), 9), ("cy", 1)]) == 1
    assert engine.remove_facts("age", []) == 0 and column(engine, "age(X, _)") == ["ann"]


def test_facts_are_added_whole_or_not_at_all(engine):
    engine.add_facts("n", [0])
    with pytest.raises(ValueError, match="Row 5001 has 2 values instead of 1"):
        engine.add_facts("n", [*range(5000), (1, 2)])
    with pytest.raises(ZeroDivisionError):
        engine.add_facts("n", (1 // (5000 - n) for n in range(9000)))
    assert column(engine, "n(X)") == [0]


def test_transactions(engine):
    with engine.transaction():
        engine.add_facts("n", [1])
        with pytest.raises(cornet.LoadError), engine.transaction():
            engine.add_facts("n", [2])
            engine.define("gone", lambda: 1)
            engine.consult_text(":- table t/1. t(X) :- n(X). :- t(_). a b.")
        engine.add_facts("n", [3])
    assert column(engine, "n(X)") == [1, 3] and not engine.ask("current_predicate(gone/1) ; current_predicate(t/1)")


def test_clones_are_independent(engine):
    engine.add_facts("n", [1])
    engine.define("twice", lambda n: 2 * n)
    clone = engine.clone()
    clone.add_facts("n", [2])
    assert column(clone, "n(_N), twice(_N, X)") == [2, 4] and column(engine, "n(X)") == [1]


def test_the_sandbox(engine, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text("a.")
    monkeypatch.setattr(sys, "stdin", io.StringIO("typed."))
    goals = [f"read_file_to_terms('{tmp_path}/a.txt', [a], [])", "getenv('PATH', _)", "read(typed)"]
    for goal in goals:
        with pytest.raises(cornet.Error, match="sandbox"):
            engine.ask(goal)
    engine.set_permissions(readable_folders=[tmp_path], environment=True, input=True)
    assert all(map(engine.clone().ask, goals))
    engine.set_permissions()
    for goal in goals:
        with pytest.raises(cornet.Error, match="sandbox"):
            engine.ask(goal)


def test_streams(engine, capsys):
    engine.ask("write(é), write(user_error, oops)")
    assert capsys.readouterr() == ("é", "oops")
    output, errors = io.StringIO(), io.StringIO()
    engine.redirect_output(output)
    engine.redirect_errors(errors)
    engine.redirect_input(io.StringIO("naïve."))
    engine.ask("read(X), write(user_error, X), forall(between(1, 9999, _), write('😀é'))")
    assert (output.getvalue(), errors.getvalue()) == ("😀é" * 9999, "naïve")
    engine.redirect_input(io.StringIO("a. b."))
    assert engine.ask("read(a)")
    engine.set_permissions()
    engine.on_progress(1, None)
    assert engine.ask("read(b)")
    output.close()
    with pytest.raises(ValueError, match="closed"):
        engine.ask("catch(writeln(a), _, true)")
    engine.redirect_output(None)


def test_progress(engine):
    engine.consult_text("outer :- inner, true. inner :- repeat, fail.")
    seen = []
    engine.on_progress(0.001, lambda: (seen.extend(engine.backtrace()), seen and engine.stop()))
    with pytest.raises(cornet.StopError):
        engine.ask("outer, true")
    engine.on_progress(1, None)
    with pytest.raises(TypeError):
        engine.on_progress(None, None)
    assert engine.clone().ask("true")
    assert "inner/0" in seen and engine.statistics().inferences > 1000


def test_explanations(engine):
    engine.consult_text("grown(P) :- age(P, A), A >= 18.\nage(ann, 61).\nage(bo, 9).\nwhy(_, _, mine).", "rules")
    failure = engine.why_not("grown(P).", {"P": "bo"})
    assert failure.kind == "failed" and failure.term.args[0] == Term(">=", 9, 18)
    assert failure.details["after"] == Term("age", "bo", 9) and failure.details["source"][1] == 24
    assert str(failure) == repr(failure) and "9 >= 18  % rules:1" in str(failure)
    proof = engine.why(engine.prepare("grown(Who)  % a comment"))
    assert proof.kind == "proof" and "age(ann, 61)" in str(proof) and proof.details == {}
    assert engine.why_not("repeat, fail", inferences=1000).kind == "stopped"
    with pytest.raises(cornet.UsageError, match="no variable named Q"):
        engine.why("grown(P)", {"Q": 1})


def test_a_closed_engine():
    with cornet.Engine() as engine:
        answers = engine.query("between(1, 9, X)")
        next(answers)
    for use in (engine.clone, engine.statistics, lambda: engine.ask("true"), lambda: next(answers)):
        with pytest.raises(cornet.UsageError, match="closed"):
            use()
    engine.stop()
    engine.close()
    answers.close()
