import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as turn } from "node:timers/promises";

import { ConversionError, Engine, PrologError, Term, UsageError } from "../dist/index.js";
import { all, engineWith } from "./support.js";

// Each makes a function of one kind, whose only result is that of `work`.
const kinds = {
    plain: (work) => (x) => work(x),
    promising: (work) => (x) => turn().then(() => work(x)),
    async: (work) => async (x) => work(x),
    generator: (work) =>
        function* (x) {
            yield work(x);
        },
    "async generator": (work) =>
        async function* (x) {
            yield work(await turn(x));
        },
};

for (const [kind, make] of Object.entries(kinds)) {
    test(`${kind} functions give results and throw`, async () => {
        const engine = await engineWith(":- table memo/2. memo(N, X) :- double(N, X).");
        const failure = new RangeError("the host's own");
        engine.define(
            "double",
            make((n) => 2 * n),
        );
        engine.define(
            "split up",
            make((n) => [n, -n]),
            { returns: 2 },
        );
        engine.define(
            "short",
            make((n) => [n]),
            { returns: 2 },
        );
        engine.define(
            "note",
            make(() => false),
            { returns: "void" },
        );
        engine.define(
            "refuse",
            make((x) => {
                throw new PrologError(new Term("no", x));
            }),
        );
        engine.define(
            "crash",
            make(() => {
                throw failure;
            }),
        );

        assert.deepEqual(await all(engine, "member(N, [1, 2]), memo(N, X)"), [2, 4]);
        assert.deepEqual(await all(engine, "findall(Y, (member(N, [2, 4]), note(N), 'split up'(N, _, Y)), X)"), [
            [-2, -4],
        ]);
        assert.deepEqual(await all(engine, "engine_create(Y, double(4, Y), _E), engine_next(_E, X)"), [8]);
        assert.equal(await engine.ask("double(1, 3)"), false);
        assert.deepEqual(await all(engine, "catch(refuse(1, _), no(X), true)"), [1]);
        await assert.rejects(engine.ask("catch(crash(1, _), _, true)"), (error) => error === failure);
        await assert.rejects(engine.ask("short(1, _, _)"), ConversionError);

        for (const again of Object.values(kinds)) {
            engine.define(
                "double",
                again((n) => 3 * n),
            );
            assert.deepEqual(await all(engine, "double(1, X)"), [3]);
        }
    });
}

for (const kind of ["plain", "promising", "async"]) {
    test(`${kind} functions fail`, async () => {
        const engine = await Engine.create();
        engine.define(
            "odd",
            kinds[kind]((n) => n % 2),
            { returns: "boolean" },
        );
        engine.define(
            "lookup",
            kinds[kind]((key) => ({ a: null, c: false })[key]),
        );
        assert.deepEqual(await all(engine, "between(1, 4, X), odd(X)"), [1, 3]);
        assert.deepEqual(await all(engine, "member(K, [a, b, c]), lookup(K, X)"), [null, false]);
    });
}

for (const kind of ["generator", "async generator"]) {
    test(`each ${kind} is run lazily, and is ended however its call is left`, async () => {
        const engine = await Engine.create();
        const log = [];
        function* counting(from) {
            try {
                for (let n = from; n < from + 3; n++) yield (log.push(n), n);
            } finally {
                log.push("end");
            }
        }
        engine.define(
            "count",
            kind === "generator"
                ? counting
                : async function* (from) {
                      yield* counting(from);
                  },
        );
        const logged = async (work) => {
            await work;
            await turn();
            return log.splice(0);
        };
        assert.deepEqual(await logged(all(engine, "count(1, X)")), [1, 2, 3, "end"]);
        assert.deepEqual(await logged(engine.ask("count(1, 2), !")), [1, 2, "end"]);
        assert.deepEqual(await logged(engine.ask("count(1, _)")), [1, "end"]);
        assert.deepEqual(await logged(engine.ask("catch((count(1, _), throw(x)), x, true)")), [1, "end"]);
        assert.deepEqual(
            await logged(
                engine
                    .query("count(1, _)")
                    .next()
                    .then(() => engine.close()),
            ),
            [1, "end"],
        );
    });
}

test("a query that waits lets others run, and can be aborted", async () => {
    const engine = await Engine.create();
    const waiting = new Map();
    engine.define("wait", (name) => new Promise((resolve, reject) => waiting.set(name, { resolve, reject })));
    const stopper = new AbortController();
    const [first, second, third, fourth] = ["a", "b", "c", "d"].map((Name) =>
        engine.once("wait(Name, X)", { Name }, Name === "c" ? { signal: stopper.signal } : {}),
    );
    while (waiting.size < 4) await turn();
    waiting.get("b").resolve(2);
    assert.equal((await second).X, 2);
    stopper.abort();
    await assert.rejects(third, { name: "AbortError" });
    waiting.get("c").reject(new Error("too late"));
    waiting.get("a").resolve(1);
    assert.equal((await first).X, 1);
    engine.close();
    await assert.rejects(fourth, UsageError);
    waiting.get("d").resolve(4);
    await turn();
});

test("a predicate may use its engine, abort its query, or close the engine", async () => {
    const engine = await engineWith("fact(0, 1). fact(N, F) :- N > 0, M is N - 1, inner(M, G), F is N * G.");
    engine.define("inner", async (N) => (await engine.once("fact(N, F)", { N })).F);
    assert.equal((await engine.once("fact(20, F)")).F, 2432902008176640000n);
    assert.equal(typeof (await engine.once("fact(300, F)")).F, "bigint");
    engine.define("learn", (x) => engine.addFacts("known", [[x]]), { returns: "void" });
    assert.deepEqual(await all(engine, "learn(a), known(X)"), ["a"]);

    const stopper = new AbortController();
    engine.define("abort_me", () => stopper.abort(), { returns: "void" });
    await assert.rejects(engine.ask("abort_me, repeat, fail", {}, { signal: stopper.signal }), { name: "AbortError" });
    engine.define("shut", () => (engine.close(), 1));
    await assert.rejects(engine.ask("shut(_), repeat, fail"), { message: "The engine is closed" });
});

test("a load cannot wait, and a bad definition is refused", async () => {
    const engine = await engineWith("own(1).");
    engine.define("now", () => 1);
    engine.define("later", () => turn(1));
    assert.deepEqual(engine.consultText(":- now(1)."), []);
    assert.throws(() => engine.consultText(":- later(1)."), UsageError);
    assert.throws(() => engine.define("p", 1), UsageError);
    assert.throws(() => engine.define("p", kinds.generator(Boolean), { returns: "boolean" }), UsageError);
    assert.throws(() => engine.define("p", () => 1, { returns: 0 }), UsageError);
    assert.throws(() => engine.define("p", () => 1, { inputs: -1 }), UsageError);
    for (const make of Object.values(kinds))
        assert.throws(
            () =>
                engine.define(
                    "own",
                    make(() => 1),
                    { inputs: 0 },
                ),
            /own\/1/,
        );
    assert.deepEqual(await all(engine, "own(X)"), [1]);
});
