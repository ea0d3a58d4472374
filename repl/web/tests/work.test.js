// Links, saved work and dropped files.
import assert from "node:assert/strict";
import { deflateSync } from "node:zlib";

import { address, ask, pageTests, press, shows, write } from "./browser.js";

const test = pageTests();
const linkTo = (json) => `${address}#program=${deflateSync(json).toString("base64url")}`;

// As people have them. These must open for ever, so a new version adds a row and changes none.
const formats = [
    {
        link: "#program=eJxFzEEKgzAQRuGryL8yMATaZU7RpVC7kHSkQ83UJlFaxAN5Di9WsrH7970FM8ckL4U7EXoZOMFdF2gXGA6-6_fNjgMImT8ZDvco-qzzY9-MbRUrHW1gnaxP87-VzIHGKJ5bLYLORdwI74nj95g1hqqC64aqi8H6A9K-MjY",
        saved: '{"version":1,"files":[{"name":"a.pl","text":"drink(thé).\\nmenu(thé, 2)."}],"query":"drink(X), menu(X, P)"}',
        puzzle: '{"version":1,"fields":{"digits":"44731185","rule":"basic"}}',
    },
];

for (const [index, { link, saved, puzzle }] of formats.entries()) {
    test(`links and saved work of version ${index + 1} open`, async (page) => {
        await page.evaluate((stored) => Object.assign(localStorage, stored), {
            "cornet:work": saved,
            "cornet:puzzle:hyperjump": puzzle,
        });
        for (const fragment of [link, ""]) {
            await page.goto("about:blank");
            await page.goto(address + fragment);
            await press(page, "Run");
            await shows(page, ".answer", "X = thé,\nP = 2");
        }
        await page.goto(`${address}#hyperjump`);
        await shows(page, ".verdict", "score is 6.");
    });
}

test("work survives a reload, and follows another tab", async (page) => {
    await write(page, "mine('é😀').");
    await ask(page, "mine(X)");
    await page.reload();
    await press(page, "Run");
    await shows(page, ".answer", "X = 'é😀'");
    const other = await page.context().newPage();
    await other.goto(address);
    await write(other, "later.");
    await shows(page, ".cm-content", "later.");
    await press(page, "Start again");
    await shows(page, ".cm-content", "ancestor");
});

test("a link runs nothing until asked, and replaces no work", async (page) => {
    await write(page, ":- writeln(ran).\nshared(1).");
    await page.locator("textarea").fill("shared(X)");
    await press(page, "Share");
    const link = await page.getByLabel("Link").inputValue();
    await write(page, "my_own.");

    await page.goto(link);
    await shows(page, ".cm-content", "shared(1).");
    await page.waitForTimeout(300);
    assert.deepEqual([page.workers(), await page.locator(".results").textContent()], [[], ""]);
    await press(page, "Run");
    await shows(page, ".answer", "X = 1");
    await shows(page, ".output", "ran");

    await write(page, "shared(2).");
    await page.reload();
    await shows(page, ".cm-content", "shared(2).");
    await press(page, "Start again");
    await shows(page, ".cm-content", "shared(1).");
    await page.getByRole("link", { name: "Playground" }).click();
    await shows(page, ".cm-content", "my_own.");
});

test("a link that cannot be opened says why", async (page) => {
    const good = linkTo('{"version":1,"files":[{"name":"a.pl","text":"a."}],"query":"a"}');
    const links = [
        [good.slice(0, -8), "cut short"],
        [linkTo('{"version":2}'), "later playground"],
        [`${address}#program=%%%`, "cut short"],
        [linkTo(" ".repeat(100_000_000)), "too large"],
        [linkTo('{"version":1,"files":[null],"query":""}'), "it is damaged."],
    ];
    for (const [link, cause] of links) {
        await page.goto(link);
        await shows(page, ".notice", cause);
        await shows(page, ".cm-content", "ancestor");
    }
});

test("saved work that cannot be opened is left as it is", async (page) => {
    await page.evaluate(() => localStorage.setItem("cornet:work", '{"version":2}'));
    await page.reload();
    await shows(page, ".notice", "later playground");
    await write(page, "new.");
    assert.equal(await page.evaluate(() => localStorage.getItem("cornet:work")), '{"version":2}');
});

test("a browser that stores nothing says so, and still runs", async (page) => {
    await page.addInitScript(() =>
        Object.defineProperty(window, "localStorage", {
            get: () => {
                throw new Error("denied");
            },
        }),
    );
    await page.reload();
    await write(page, "ancestor(tom, unsaved).");
    await shows(page, ".notice", "a reload would lose");
    await press(page, "Run");
    await shows(page, ".answer", "unsaved");
});

async function drop(page, files) {
    const dataTransfer = await page.evaluateHandle((given) => {
        const made = new DataTransfer();
        for (const [name, contents] of Object.entries(given)) {
            made.items.add(new File([Array.isArray(contents) ? Uint8Array.from(contents) : contents], name));
        }
        return made;
    }, files);
    await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
}

test("dropped files are loaded, kept and removed", async (page) => {
    await drop(page, {
        "cost.pl": "\uFEFFcost(Shop, C) :- q1_sales(Item, N), shops(Shop, Item, P), C is N * P.\r\n",
        "Q1 Sales.csv": "\uFEFFitem;units\r\ntea;3\r\n",
        "shops.json": '[{"shop": "York", "item": "tea", "price": 2}]',
    });
    await shows(page, ".notice", "shops.json is added");
    await page.reload();
    await ask(page, "cost(Shop, C), parent(tom, _)");
    await shows(page, ".answer", "Shop = 'York',\nC = 6");
    await press(page, "Why answer 1?");
    await press(page, "Q1 Sales.csv:2");
    assert.equal(await page.locator(".cm-activeLine").textContent(), "tea;3");
    await press(page, "Remove Q1 Sales.csv");
    await press(page, "Run");
    await shows(page, "[role=alert]", "q1_sales/2");
});

test("a file that cannot be used says why", async (page) => {
    await drop(page, {
        "a.xlsx": "x",
        "b.csv": [0x63, 0x61, 0x66, 0xe9],
        "c.pl": "%".repeat(4_000_001),
        "d.csv": "item;price\ntea;2,50\n",
    });
    await shows(page, ".notice", /a.xlsx is not a .*b.csv cannot be read as UTF-8.*c.pl is too large.*d.csv is added/);
    await press(page, "Run");
    await shows(page, ".problems li", /d.csv:2 .*decimal comma/);
    await shows(page, ".answer", "Who = bob");

    await page.getByRole("button", { name: "program.pl" }).first().click();
    await write(page, `:- load_data( "d.csv", [decimal(',')]).`);
    assert.equal(await page.locator(".remove").count(), 0); // it is the only place for rules
    await ask(page, "d(tea, Price)");
    await shows(page, ".answer", "Price = 2.5");
    assert.equal(await page.locator(".problems li").count(), 0);
});
