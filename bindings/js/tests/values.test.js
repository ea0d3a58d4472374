import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";

import { ConversionError, Engine, Float, PrologString, Rational, Term, Variable } from "../dist/index.js";

const engine = await Engine.create();
const back = async (X) => (await engine.once("Y = X", { X })).Y;

test("each value is the term that the manual says, both ways", async () => {
    const pairs = [
        [-7, "-7"],
        [2 ** 53 - 1, "9007199254740991"],
        [2n ** 53n, "9007199254740992"],
        [-(2n ** 63n), "-9223372036854775808"],
        [-(10n ** 30n), "-1000000000000000000000000000000"],
        [0.1, "0.1"],
        [1e300, "1.0e+300"],
        [-Infinity, "-1.0Inf"],
        [new Rational(-1n, 3n), "-1r3"],
        ["a b'). halt. %", "'a b\\'). halt. %'"],
        ["\uFEFF\0😀", "'\\xFEFF\\\\0\\😀'"],
        [[true, false, null, []], "[true,false,null,[]]"],
        [["true", "null", "[]"], '["true","null","[]"]'],
        [new Term("-", "k", [1]), "k-[1]"],
        [new Term("f"), "f()"],
        [new Term(".", 1, new Term(".", 2, "end")), "[1,2|end]"],
        [{ a: [{}], true: 1 }, "_{a:[_{}],true:1}"],
    ];
    for (const [X, text] of pairs) {
        assert.ok(await engine.ask(`X =@= ${text}`, { X }), text);
        assert.deepEqual((await engine.once(`X = ${text}`)).X, X);
    }
});

test("some values have a form for going in only", async () => {
    assert.equal(
        engine.textOf([new Float(2), new PrologString("s"), 3n, -0, new Rational(2n, -4n), { a: undefined }]),
        '[2.0,"s",3,0,-1r2,_1{}]',
    );
    assert.deepEqual(await engine.once('X = [2.0, "s", point{1: a}]'), { X: [2, "s", { 1: "a" }] });
    assert.deepEqual(await back(runInNewContext("({ a: [1] })")), { a: [1] });
    assert.ok(Number.isNaN(await back(NaN)));
});

test("a key named __proto__ is only a key", async () => {
    const object = await back(JSON.parse('{"__proto__": {"admin": true}}'));
    assert.deepEqual([object.admin, Object.keys(object)], [undefined, ["__proto__"]]);
});

test("variables are shared within bindings and within an answer", async () => {
    const shared = new Variable();
    assert.equal((await engine.once("A = f(1), B = [C]", { A: new Term("f", shared), B: [shared] })).C, 1);
    const { X, Y, Z } = await engine.once("X = f(Y, Z, Y)");
    assert.ok(X.args[0] === Y && X.args[2] === Y && X.args[1] === Z && Y !== Z);
});

test("other objects are handles, which come back as themselves", async () => {
    for (const object of [new Map(), new Date(), () => 1, new (class {})()]) assert.equal(await back(object), object);
    const X = new Set();
    engine.addFacts("kept", [[X]]);
    assert.equal((await engine.once("garbage_collect, kept(X), blob(X, object)")).X, X);
    assert.ok(await engine.ask("X == Y, X \\== Z", { X, Y: X, Z: new Set() }));
});

test("what has no form on the other side is refused", async () => {
    const loop = [];
    loop.push({ loop });
    for (const X of [undefined, Symbol(), [1, undefined], loop, "\uD800", { "\uD800": 1 }, new Rational(1n, 0n)]) {
        await assert.rejects(back(X), ConversionError);
    }
    await assert.rejects(engine.once("X = f(X)"), ConversionError);
    assert.ok(await engine.ask("X = f(X)"));
    await assert.rejects(
        engine.once("numlist(1, 100000, _L), foldl([_, T, T, [x|T]]>>true, _L, X, [], _)"),
        /over 5,000,000 parts/,
    );
});

test("values may be deep, long or heavily shared", async () => {
    let deep = 0;
    for (let i = 0; i < 200_000; i++) deep = i % 2 ? [deep] : new Term("s", deep);
    let depth = 0;
    for (let part = await back(deep); part !== 0; depth++) part = (part.args ?? part)[0];
    assert.equal(depth, 200_000);

    assert.equal((await back(Array(300_000).fill(1))).length, 300_000);
    assert.equal((await engine.once("functor(X, f, 300000)")).X.args.length, 300_000);
    assert.equal((await engine.once("numlist(1, 200000, _L), append(_L, _, X)")).X.args[0], 1);

    let shared = "leaf";
    for (let i = 0; i < 100; i++) shared = [new Term("f", shared, shared), { a: shared }];
    const { X } = await engine.once("X = _In", { _In: shared });
    assert.ok(X[0].args[0] === X[0].args[1] && X[0].args[0] === X[1].a);
});

test("big integers are converted at their query's expense", async () => {
    await assert.rejects(engine.once("X is 1 << 10000000", {}, { time: 500 }), { resource: "time" });
    await assert.rejects(engine.ask("X > 0", { X: 1n << 10_000_000n }, { time: 500 }), { resource: "time" });
});

test("random values come back as they went, and floats are written as they read", async () => {
    let seed = 1;
    const below = (n) => (seed = (seed * 48271) % 0x7fffffff) % n;
    const text = () =>
        String.fromCodePoint(
            ...Array.from({ length: below(4) }, () => [below(128), 0x100 + below(0x800), 0x1f600][below(3)]),
        );
    const some = (depth) => Array.from({ length: below(4) }, () => value(depth - 1));
    const makers = [
        () => below(1000) - 500,
        () => (below(1e9) + 0.5) * 10 ** (below(600) - 305),
        () => BigInt(below(1e9) + 1) << BigInt(60 + below(100)),
        text,
        some,
        (depth) => new Term(`f${text()}`, ...some(depth)),
        (depth) => Object.fromEntries(some(depth).map((each) => [text(), each])),
    ];
    const value = (depth) => makers[below(depth > 0 ? makers.length : 4)](depth);
    for (let round = 0; round < 500; round++) {
        const X = value(4);
        assert.deepEqual(await back(X), X);
        assert.deepEqual(await engine.once(`X = (${engine.textOf(X)} )`).then((answer) => answer.X), X);
    }
});

test("conversions leak nothing, whether or not they succeed", async () => {
    const small = await Engine.create({ maxMemory: 1 << 20 }); // whose whole memory is 68 MB
    const large = "x".repeat(100_000);
    small.define("same", (value) => value);
    small.define("later", async (value) => value);
    small.define("bad", () => [large, undefined]);
    for (let round = 0; round < 1000; round++) {
        await small
            .once("same(X, Y), later(Y, Z)", { X: { a: [new Term("f", new PrologString(large))] } })
            .then(({ Z }) => assert.ok(Z.a));
        await assert.rejects(small.ask("X = _", { X: [[large], undefined] }), ConversionError);
        await assert.rejects(small.ask("bad(_)"), ConversionError);
    }
});
