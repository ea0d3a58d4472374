import assert from "node:assert/strict";

import { pageTests, press, shows } from "./browser.js";

const test = pageTests();

async function open(page, name) {
    await page.getByRole("link", { name }).click();
    await shows(page, ".puzzle h2", name);
}

test("Hyperjump follows the digits as they are typed", async (page) => {
    await open(page, "Hyperjump");
    await shows(page, ".verdict", "score is 27");
    await shows(page, ".cm-content", "hyperjump(Pool, Length, Sequence) :-");
    await page.locator("select").selectOption("basic");
    await page.locator("[name=digits]").fill("4473");
    await shows(page, ".verdict", "this has 4");
    await page.keyboard.type(" 1185");
    await shows(page, ".verdict", "score is 6.");
    assert.equal(await page.locator(".trip").first().textContent(), "347189");
    await shows(page, ".hyperjump li", "4 + 7 = 11");
    await page.keyboard.type("x");
    await shows(page, ".verdict", "“x” is not a digit");
});

test("the Grecian Computer's discs turn to the solution, or show the misprint", async (page) => {
    await open(page, "Grecian Computer");
    await shows(page, ".verdict", "of 12");
    await press(page, "Solve");
    await shows(page, ".verdict", "Every column totals 42");
    const turns = await page
        .locator(".disc")
        .evaluateAll((discs) => discs.map(({ style }) => parseInt(style.rotate) / 30));
    assert.deepEqual(turns, [0, 0, 6, 7, 2]);
    await page.locator("select").selectOption("misprinted");
    await press(page, "Solve");
    await shows(page, ".verdict", "There is no solution. At the closest, column 10 totals 47.");
    assert.deepEqual(await page.locator(".total.wrong").allTextContents(), ["47"]);
    await page.getByLabel("Disc 5").fill("-10");
    await shows(page, ".verdict", "11 of 12");
});

test("Countdown shows a sum", async (page) => {
    await open(page, "Countdown");
    await page.getByLabel("Target").fill("2016");
    await shows(page, ".verdict", "2016 can be made in 44,499 ways");
    await page.getByLabel("Numbers").fill("1, 2, 3, 4");
    await shows(page, ".verdict", "2016 cannot be made");
    await page.getByLabel("Target").fill("24");
    await shows(page, ".sum", "1×(2×(3×4))=24");
    await page.getByLabel("Target").fill("2.5");
    await shows(page, ".verdict", "“2.5” is not a whole number");
});

test("four 4s reach their gap", async (page) => {
    await open(page, "Four 4s");
    await shows(page, ".verdict", "is 73.");
    assert.equal(await page.locator(".cards li").count(), 73);
    await shows(page, ".cards li", /^1 44\/44$/);
    await page.locator("select").selectOption("percent");
    await shows(page, ".verdict", "is 117.");
});

test("the aptitude test's sheet is filled in", async (page) => {
    await open(page, "Aptitude Test");
    await shows(page, ".sheet li", "count(e)");
    assert.equal(await page.locator("mark").count(), 0);
    await press(page, "Solve");
    await shows(page, ".verdict", "No other answers fit");
    assert.equal((await page.locator("mark b").allTextContents()).join(""), "DADBEDDEDABADBADBABE");
});

test("a sudoku is typed, kept and solved", async (page) => {
    const grid = () =>
        page
            .locator(".grid input")
            .evaluateAll((cells) => cells.map((cell) => cell.value || cell.placeholder || ".").join(""));
    await open(page, "Sudoku");
    await press(page, "A hard one");
    await press(page, "Solve");
    await shows(page, ".verdict", "only solution");
    assert.match(await grid(), /^619748532\d{63}736295814$/);
    await page.getByLabel("Row 1, column 1").fill(`12${"0".repeat(79)}`);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.type("3x.4");
    await page.reload();
    await press(page, "Solve");
    await shows(page, ".verdict", "other solutions");
    assert.match(await grid(), /^12\d{7}3\d4\d{69}$/);
    await page.getByLabel("Row 1, column 9").fill("1");
    await page.keyboard.press("Enter");
    await shows(page, ".verdict", "no solution");
});

test("each puzzle's rules run as a copy in the playground", async (page) => {
    for (const name of (await page.locator("nav a").allTextContents()).slice(1)) {
        await open(page, name);
        await press(page, "Edit a copy");
        await press(page, "Run");
        await shows(page, ".status", "1 answer");
        assert.deepEqual(await page.locator(".problems li").allTextContents(), [], name);
    }
});
