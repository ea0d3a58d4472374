import assert from "node:assert/strict";

import { ask, pageTests, phone, press, shows, write } from "./browser.js";

const test = pageTests();
const texts = (page, selector) => page.locator(selector).allTextContents();
const activeLine = (page) => page.locator(".cm-activeLine").textContent();

test("answers come one at a time, and each has a proof that folds and leads to its lines", async (page) => {
    await press(page, "Run");
    await shows(page, ".status", "1 answer so far");
    for (const count of [2, 3]) {
        await press(page, "Next");
        await shows(page, ".status", `${count} answers so far`);
    }
    assert.deepEqual(await texts(page, ".answer pre"), ["Who = bob", "Who = liz", "Who = ann"]);
    await press(page, "Why answer 3?");
    await shows(page, ".tree li li li", "parent(bob, ann) program.pl:4");
    await press(page, "program.pl:4");
    assert.equal(await activeLine(page), "parent(bob, ann).");
    await page
        .locator(".tree summary")
        .first()
        .click({ position: { x: 5, y: 5 } });
    assert.equal(await page.getByText("parent(tom, bob) program.pl:2").isVisible(), false);
    await press(page, "Why answer 2?");
    await shows(page, ".tree", "parent(tom, liz)");
    await press(page, "Next");
    await shows(page, ".answer", "Who = pat");
});

test("a failure has its explanation", async (page) => {
    await ask(page, "ancestor(liz, jim).");
    await press(page, "Why not?");
    await shows(
        page,
        ".tree details",
        /It fails at: parent\(liz, Child\) program.pl:12 +parent\(Elder, Child\),\n +\^/,
    );
    await shows(page, ".tree li li", "add parent(liz, jim) for program.pl:10");
});

test("a proof is of the answer that was shown, and its places follow edits", async (page) => {
    await write(page, "roll(X) :- random_between(1, 1000000000, X).");
    await ask(page, "roll(X)");
    const [rolled] = /\d+/.exec(await page.locator(".answer pre").textContent());
    await page.locator(".cm-content").press("Control+Home");
    await page.keyboard.insertText("% one\n% two\n");
    await press(page, "Why answer 1?");
    await shows(page, ".tree", `roll(${rolled})`);
    await press(page.locator(".tree summary"), "program.pl:1");
    assert.match(await activeLine(page), /^roll/);
});

test("the latest answer stays in view", async (page) => {
    await ask(page, "between(1, 500, X)");
    for (let count = 1; count < 25; count++) {
        await shows(page, ".status", new RegExp(`^${count} answer`));
        await press(page, "Next");
    }
    await shows(page, ".status", "25 answers");
    assert.ok((await page.locator(".answer").last().boundingBox()).y < page.viewportSize().height - 30);
});

test("a program that halts can still be asked", async (page) => {
    await write(page, ":- initialization(main).\nmain :- writeln(hello), halt.\np(1).");
    await ask(page, "p(X)");
    await shows(page, ".answer", "X = 1");
    await shows(page, ".problems li", "calls halt");
});

test("a deep proof opens level by level", async (page) => {
    await write(page, "down(0).\ndown(N) :- N > 0, M is N - 1, down(M).");
    await ask(page, "down(300)");
    await press(page, "Why answer 1?");
    await shows(page, ".tree li li", "300 > 0 in program.pl:2");
    const folded = page.locator(".tree details:not([open]) > summary");
    const level = Number(/\d+/.exec(await folded.textContent())[0]);
    await folded.press("Enter");
    await shows(page, ".tree summary", `down(${level - 1})`);
});

test("a table has a column for each variable, with the output beside it", async (page) => {
    await write(page, ":- use_module(library(clpfd)).\np(X, Y) :- between(1, 150, X), Y #> X, write(X), nl.");
    await ask(page, "p(X, Y), Z = 'a b', W = X, U = V", "Table");
    await shows(page, ".status", "100 answers so far");
    assert.deepEqual(await texts(page, "th"), ["X", "Y", "Z", "W", "U", "V"]);
    assert.deepEqual(await texts(page, "tbody tr:first-child td"), [
        "1",
        "_",
        "'a b'",
        "1",
        "V",
        "_",
        "Y in 2..supWhy?",
    ]);
    await press(page, "Next 100");
    await shows(page, ".status", "150 answers, and no more");
    await shows(page, ".output", /^1\n2\n[^]*\n150\n$/);
});

test("errors and warnings are marked at their place, and the rest of the program runs", async (page) => {
    await write(page, "good(1).\nbad('😀😀' oops).\nlone(X) :- missing.");
    await ask(page, "good(X)");
    await shows(page, ".answer", "X = 1");
    assert.deepEqual(await texts(page, ".cm-lintRange-error"), ["oops"]);
    assert.equal((await texts(page, ".cm-lintRange-warning")).join(""), "lone(X) :- missing.");
    await shows(page, ".problems li", "warning program.pl:3 unknown procedure missing/0");
    await press(page, "program.pl:2");
    assert.match(await activeLine(page), /^bad/);
    assert.deepEqual(await texts(page, ".cm-line:first-child [class^=tok-]"), ["good", "1", "."]);

    await ask(page, "god(X)");
    await shows(page, "[role=alert]", /unknown procedure god\/1[^]*good/);
    await ask(page, "good(");
    await shows(page, "[role=alert]", "syntax error");
    await write(page, "good(2).");
    await ask(page, "good(X)");
    await shows(page, ".answer", "X = 2");
    assert.equal(await page.locator(".cm-lintRange, .problems li").count(), 0);
});

test("stop keeps the program and what it has learned", async (page) => {
    await write(page, ":- dynamic seen/1.\ndeep :- deep, seen(_).");
    await ask(page, "assertz(seen(1)), repeat, write(spam), nl, fail");
    await shows(page, ".output", "The rest of the output is left out");
    await press(page, "Stop");
    await shows(page, ".status", "The program is still loaded");
    await ask(page, "deep");
    await shows(page, "[role=alert]", "memory");
    await ask(page, "halt");
    await shows(page, "[role=alert]", "halt");
    await ask(page, "repeat, fail");
    await ask(page, "seen(X)");
    await shows(page, ".answer", "X = 1");
});

test("stop ends a load that never would", async (page) => {
    await write(page, ":- writeln(begun), repeat, fail.");
    await press(page, "Run");
    await shows(page, ".output", "begun");
    await press(page, "Stop");
    await shows(page, ".status", "loads the program again");
    await write(page, "fine.");
    await ask(page, "fine");
    await shows(page, ".answer", "true");
});

test("a program's text is never markup", async (page) => {
    const markup = "<img src=x onerror=alert(1)><b id=made>";
    await write(page, `p('${markup}') :- write('${markup}').\n:- print_message(warning, format('${markup}', [])).`);
    for (const how of ["Run", "Table"]) {
        await ask(page, "p(X)", how);
        await press(page, "Why answer 1?");
        for (const part of [".answers", ".output", ".tree", ".problems"]) await shows(page, part, markup);
    }
    await ask(page, `throw('${markup}')`);
    await shows(page, "[role=alert]", markup);
    assert.equal(await page.locator("main img, #made").count(), 0);
});

test("it works by keyboard alone", async (page) => {
    const tabTo = async (isThere) => {
        for (let presses = 0; !(await page.evaluate(isThere)); presses++) {
            assert.ok(presses < 30);
            await page.keyboard.press("Tab");
        }
    };
    await tabTo(() => document.activeElement.matches(".cm-content"));
    await page.keyboard.type("parent(tom, zed).\n");
    await page.keyboard.press("Control+Enter");
    await shows(page, ".answer", "Who = zed");
    await tabTo(() => document.activeElement.textContent === "Next");
    await page.keyboard.press("Space");
    await shows(page, ".answer", "Who = bob");
    await tabTo(() => document.activeElement.textContent === "Why?");
    await page.keyboard.press("Enter");
    await shows(page, ".tree", "zed");
    await page.locator("textarea").fill("repeat, fail");
    await page.keyboard.press("Enter");
    await page.locator(".cm-content").press("Escape");
    await shows(page, ".status", "Stopped");
});

test(
    "every page fits a phone, in light and in dark",
    async (page) => {
        await ask(page, "length(L, 40), ancestor(tom, Who), format('~`-t~200|')", "Table");
        await press(page, "Why answer 5?");
        await shows(page, ".tree", "jim");
        for (const link of [...(await page.locator("nav a").all()).slice(1), undefined]) {
            assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), phone.viewport.width);
            await link?.tap();
            await shows(page, ".puzzle h2", await link?.textContent());
        }
        const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
        const light = await paper();
        await page.emulateMedia({ colorScheme: "dark" });
        assert.notEqual(await paper(), light);
    },
    phone,
);
