// Loading, asking, errors, budgets and slices.
import assert from "node:assert/strict";
import { test } from "node:test";

import { BudgetError, Engine, HaltError, LoadError, Term, UsageError, Variable } from "../dist/index.js";
import { all, engineWith } from "./support.js";

test("answers come lazily, with bindings, and tell which is the last", async () => {
    const engine = await engineWith("parent(ann, bob). parent(ann, cy). parent(di, ed).");
    const found = [];
    for await (const answer of engine.query("parent(P, C), _Hidden = 1", { P: "ann" }))
        found.push([answer, answer.isLast]);
    assert.deepEqual(found, [
        [{ P: "ann", C: "bob" }, false],
        [{ P: "ann", C: "cy" }, true],
    ]);
    assert.deepEqual(await engine.once("between(1, inf, N), N > 2"), { N: 3 });
    assert.equal(await engine.once("fail"), undefined);
    assert.equal(await engine.ask("parent(di, ed)."), true);
    await assert.rejects(engine.ask("parent(P, C)", { Q: 1 }), UsageError);
});

test("tables, undefined answers and constraints", async () => {
    const engine = await engineWith(`
        :- use_module(library(clpfd)).
        :- table path/2, liar/0.
        path(X, Z) :- path(X, Y), edge(Y, Z).
        path(X, Y) :- edge(X, Y).
        edge(a, b). edge(b, a).
        liar :- tnot(liar).`);
    assert.deepEqual((await all(engine, "path(a, X)")).sort(), ["a", "b"]);
    assert.equal((await engine.query("liar").next()).value.isUndefined, true);
    assert.equal(await engine.ask("liar"), false);
    const { X, constraints } = await engine.once("X #> 3");
    assert.match(engine.textOf(constraints), /in\(_1,\.\.\(4,sup\)\)/);
    assert.ok(X instanceof Variable);
});

test("explanations", async () => {
    const engine = await Engine.create();
    engine.addFile("rules.pl", 'grown(P) :- age(P, A), A >= 18.\nexplain_as(grown(_), "~w is grown").');
    engine.define("age", async (name) => ({ ann: 61, bo: 9 })[name]);
    engine.consult("rules.pl");
    const proof = await engine.why("grown(P)", { P: "ann" });
    assert.equal(proof.kind, "proof");
    assert.match(proof.text, /^grown\(ann\) +% rules.pl:1\n {2}age\(ann, 61\)/);
    const failure = await engine.whyNot("grown(bo).");
    assert.equal(failure.kind, "failed");
    assert.match(failure.text, /9 >= 18/);
    engine.consultText("walk([]). walk([_|T]) :- walk(T).");
    assert.equal((await engine.why("walk(L)", { L: Array(4000).fill(1) })).kind, "proof");
    assert.equal((await engine.whyNot("X = f(X), fail")).kind, "failed");
    assert.equal((await engine.whyNot("grown(bo)", {}, { worded: true })).text, "Not met:\n  bo is grown\n");
    await assert.rejects(engine.why("grown(P)", { Q: 1 }), UsageError);
    for (const goal of ["grown(", "true. fail.", ""]) await assert.rejects(engine.why(goal), /syntax error/);
});

test("loading gives warnings, and its errors have places", async () => {
    const engine = await Engine.create();
    assert.deepEqual(
        engine.consultText("p(X) :- q.", "rules").map(({ severity, file, line }) => [severity, file, line]),
        [["warning", "rules", 1]],
    );
    assert.match(engine.check()[0].text, /q\/0/);
    assert.throws(
        () => engine.consultText("\uFEFFgood(1).\r\ngood('😀' 3).\r\ngood(4).", "rules"),
        (error) => error instanceof LoadError && error.message === "rules:2:10: syntax error: operator expected",
    );
    assert.deepEqual(await all(engine, "good(X)"), [1, 4]);
    assert.equal(await engine.ask("current_predicate(p/1)"), false);
    assert.throws(() => engine.consultText(Buffer.from("p.")), UsageError);
});

test("rules see the files that they are given, and can change none", async () => {
    const engine = await Engine.create();
    engine.addFile("main.pl", ":- use_module(parts/prices).\ncost(Item, C) :- sales(Item, N), price(P), C is N * P.");
    engine.addFile("parts/prices.pl", ":- module(prices, [price/1]).\nprice(2).");
    engine.addFile("sales.csv", Buffer.from("\uFEFFitem;units\r\ntea;3\r\n"));
    engine.consult("sales.csv");
    engine.consult("main.pl");
    assert.deepEqual(await all(engine, "cost(tea, X)"), [6]);
    for (const goal of [
        "open('new.txt', write, _)",
        "delete_file('main.pl')",
        "open('/dev/stdin', read, _)",
        "working_directory(_, '/')",
        "getenv('HOME', _)",
        "read(_)",
    ]) {
        await assert.rejects(engine.ask(goal), (error) => error.term.args[0].name === "permission_error", goal);
    }
    assert.throws(() => engine.consult("other.pl"), { name: "UsageError", message: /other\.pl.*addFile/s });
    for (const name of ["../up.pl", "/top.pl", "", "parts", "main.pl/inner.pl"])
        assert.throws(() => engine.addFile(name, ""), UsageError);
});

test("facts are added all or none", async () => {
    const engine = await Engine.create();
    engine.addFacts(
        "age",
        new Map([
            ["ann", 61],
            ["bo", [9]],
        ]),
    );
    assert.throws(() => engine.addFacts("age", [["cy", 1], ["di"]]), UsageError);
    assert.throws(
        () =>
            engine.addFacts("age", [
                ["cy", 1],
                ["di", undefined],
            ]),
        { name: "ConversionError" },
    );
    assert.throws(() => engine.addFacts("age", [Array(2)]), { name: "ConversionError" });
    assert.deepEqual(await all(engine, "age(_, X)"), [61, [9]]);
    assert.equal(engine.removeFacts("age", [["bo", new Variable()]]), 1);
    assert.equal(engine.removeFacts("age", []), 0);
    assert.deepEqual(await all(engine, "age(X, _)"), ["ann"]);
});

test("errors are typed, and leave the engine usable", async () => {
    const engine = await Engine.create();
    await assert.rejects(engine.ask("throw(ball(1))"), { name: "PrologError", term: new Term("ball", 1) });
    await assert.rejects(engine.ask("X is foo + 1"), { name: "PrologError", message: /foo\/0/ });
    await assert.rejects(engine.ask("foo("), { name: "PrologError", message: /syntax error/ });
    await assert.rejects(engine.ask("X = f(X), throw(X)"), { name: "PrologError", term: null });
    await assert.rejects(engine.ask("halt(3)"), (error) => error instanceof HaltError && error.status === 3);
    await assert.rejects(engine.ask("true", {}, { time: -1 }), UsageError);
    await assert.rejects(Engine.create({ maxMemory: 2 ** 32 }), UsageError);
    assert.ok(await engine.ask("true"));
});

test("budgets end a query past every catch", async () => {
    const engine = await engineWith("stubborn :- catch((repeat, fail), _, stubborn).", { budget: { inferences: 1e7 } });
    const spent = (resource) => (error) => error instanceof BudgetError && error.resource === resource;
    await assert.rejects(engine.ask("stubborn", {}, { time: 5 }), spent("time"));
    await assert.rejects(engine.ask("stubborn", {}, { time: 0 }), spent("time"));
    await assert.rejects(engine.ask("stubborn", {}, { inferences: 0 }), spent("inferences"));
    await assert.rejects(engine.ask("stubborn", {}, { inferences: Infinity, time: Infinity }), spent("inferences"));
    await assert.rejects(engine.ask("length(_, 1000000)", {}, { memory: 1 << 20 }), spent("memory"));
    assert.throws(() => engine.consultText(":- stubborn."), spent("inferences"));
    assert.ok(await engine.ask("length(_, 1000000)"));
});

for (const maxMemory of [4 << 20, 64 << 20]) {
    test(`running out of ${maxMemory >> 20} MB in any way leaves the engine usable`, async () => {
        const engine = await engineWith(
            `kept(1).
             heap(L) :- heap([x|L]).
             frames :- frames, kept(_).
             choices :- choices ; true.
             text(A) :- string_concat(A, A, B), text(B).
             number(N, _) :- M is N << N, number(M, _).
             :- table count/1.
             count(N) :- count(M), N is M + 1.
             count(0).`,
            { maxMemory },
        );
        const goals = [
            "heap([])",
            "frames",
            "choices",
            'text("ab")',
            "number(2, _)",
            "count(-1)",
            "findall(x, repeat, _)",
            "between(1, inf, N), assertz(junk(N, f(N))), fail",
        ];
        for (const goal of [...goals, ...goals]) {
            await assert.rejects(engine.ask(goal), { name: "BudgetError", resource: "memory" }, goal);
            assert.ok(await engine.ask("retractall(junk(_, _)), abolish_all_tables, kept(1)"), goal);
        }
        assert.ok(await engine.ask("catch(frames, error(resource_error(memory), _), true), numlist(1, 20000, _)"));
    });
}

test("a count beyond 32 bits is not cut down to them", async () => {
    const engine = await Engine.create();
    for (const N of [2 ** 30 + 1, 2 ** 31 + 1, 2 ** 32 + 1, 2 ** 53 - 1]) {
        for (const goal of [
            "arg(N, f(a), _)",
            "atom_length(a, N)",
            "sub_atom(abc, N, _, _, _)",
            "string_code(N, abc, _)",
            "length([a], N)",
            "nth1(N, [a], _)",
            "setarg(N, f(a), b)",
        ]) {
            assert.equal(await engine.ask(goal, { N }), false, goal);
        }
        for (const goal of [
            "length(_, N)",
            "functor(_, f, N)",
            "_ is 1 << N",
            'format(atom(_), "~*c", [N, 0\'x])',
            'format(atom(_), "~*f", [N, 1.0])',
        ]) {
            await assert.rejects(engine.ask(goal, { N }), /memory|arity/, goal);
        }
    }
});

test("the event loop turns while queries run, however they spend their time", async () => {
    const engine = await Engine.create();
    const loops = [
        (signal) => engine.ask("repeat, fail", {}, { signal }),
        (signal) => all(engine, "repeat, X = 1", {}, { signal }),
        async (signal) => {
            for (;;) await engine.ask("true", {}, { signal });
        },
    ];
    for (const loop of loops) {
        const stopper = new AbortController();
        setTimeout(() => stopper.abort("enough"), 20);
        await assert.rejects(loop(stopper.signal), (reason) => reason === "enough");
    }
    await assert.rejects(engine.ask("assertz(ran)", {}, { signal: AbortSignal.abort() }), { name: "AbortError" });
    assert.equal(await engine.ask("current_predicate(ran/0)"), false);
});

test("sleep/1 leaves the waiting to a timer, and is under the limits", async (context) => {
    const engine = await Engine.create();
    const timers = context.mock.method(globalThis, "setTimeout");
    assert.ok(await engine.ask("sleep(0.2)"));
    assert.ok(timers.mock.callCount() > 0);
    await assert.rejects(engine.ask("sleep(1.0e9)", {}, { time: 30 }), { resource: "time" });
    await assert.rejects(engine.ask("call_with_time_limit(0.03, sleep(1.0e9))"), { term: "time_limit_exceeded" });
    assert.deepEqual(engine.consultText(":- sleep(0.01)."), []);
});

test("queries take turns, small and large, with their choice points", async () => {
    const engine = await engineWith(
        "sum(N, X) :- numlist(1, N, L), member(K, [1, 2, 3]), foldl([E, A, B]>>(B is A + K * E), L, 0, X).",
    );
    const sizes = [10, 100_000, 200, 50_000, ...Array(100).fill(30)];
    const sums = await Promise.all(sizes.map((N) => all(engine, "sum(N, X)", { N })));
    assert.deepEqual(
        sums,
        sizes.map((n) => [1, 2, 3].map((k) => (k * n * (n + 1)) / 2)),
    );
});

test("a query is closed by leaving its loop, by its signal, and with its engine", async () => {
    let written = "";
    const engine = await Engine.create({ output: (text) => (written += text) });
    const open = (Name, options) => engine.query("setup_call_cleanup(true, repeat, write(Name))", { Name }, options);
    for await (const answer of open("left ")) if (answer) break;
    const stopper = new AbortController();
    const [aborted, closed] = [open("aborted ", { signal: stopper.signal }), open("closed")];
    await Promise.all([aborted.next(), closed.next()]);
    stopper.abort();
    assert.equal(written, "left aborted ");
    await assert.rejects(aborted.next(), { name: "AbortError" });
    const running = engine.ask("repeat, fail");
    engine.close();
    engine.close();
    assert.equal(written, "left aborted closed");
    const message = "The engine is closed";
    await Promise.all([running, closed.next(), engine.ask("true")].map((late) => assert.rejects(late, { message })));
});

test("streams carry text both ways, and their errors reach the caller", async () => {
    const seen = { output: "", errors: "" };
    const long = "é😀".repeat(5000);
    const lines = [`'${long}'.\n`, ""];
    const engine = await Engine.create({
        output: (text) => (seen.output += text),
        errors: (text) => (seen.errors += text),
        input: () => lines.shift(),
    });
    assert.ok(await engine.ask("read(_X), write(_X), write(user_error, oops), read(end_of_file)"));
    assert.deepEqual(seen, { output: long, errors: "oops" });
    const failure = new Error("full");
    const broken = await Engine.create({
        output: () => {
            throw failure;
        },
    });
    await assert.rejects(broken.ask("catch((write(a), flush_output), _, true)"), (error) => error === failure);
    assert.ok(await broken.ask("true"));
});

test("engines are independent, and may be many", async () => {
    for (let round = 0; round < 60; round++) {
        const engine = await Engine.create();
        assert.ok(await engine.ask("\\+ current_predicate(mark/0), assertz(mark)"));
    }
});

test("memory above 2 GB is read and written", async () => {
    const engine = await Engine.create({ maxMemory: 768 << 20 });
    const Text = "ab".repeat(10_000_000);
    engine.define("same", (value) => value);
    assert.ok((await engine.once("same([Text, f(1.5)], [X, _])", { Text })).X === Text);
});
