// Serves dist/site as any plain server would, and opens it in Chromium. CHROMIUM names that if it is not on the path.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";

import { chromium } from "playwright-core";

const site = join(import.meta.dirname, "../../../dist/site");
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
const folder = "/some/folder/";

const server = createServer(async (request, response) => {
    const name = request.url.startsWith(folder) ? request.url.slice(folder.length) || "index.html" : "";
    const body = await readFile(join(site, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": types[extname(name)] ?? "application/octet-stream" });
    response.end(body);
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
export const address = `http://127.0.0.1:${server.address().port}${folder}`;

const onPath = process.env.PATH.split(delimiter).map((each) => join(each, "chromium"));
export const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
    args: ["--disable-quic"],
});

export async function finish() {
    await browser.close();
    server.close();
}

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** Gives a way to declare tests, each in a browser that has stored nothing. None may meet an error or another site. */
export function pageTests() {
    after(finish);
    return (name, work, options = {}) =>
        test(name, async () => {
            const context = await browser.newContext(options);
            context.setDefaultTimeout(60_000);
            const troubles = [];
            context.on("request", (request) => request.url().startsWith(address) || troubles.push(request.url()));
            context.on("weberror", (error) => troubles.push(error.error()));
            context.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
            context.on("dialog", (dialog) =>
                dialog.type() === "confirm" ? dialog.accept() : troubles.push(dialog.message()),
            );
            try {
                const page = await context.newPage();
                await page.goto(address);
                await work(page);
                assert.deepEqual(troubles, []);
            } finally {
                await context.close();
            }
        });
}

export function press(page, name) {
    return page.getByRole("button", { name, exact: true }).click();
}

export function shows(page, selector, text) {
    return page.locator(selector, { hasText: text }).first().waitFor();
}

export async function write(page, program) {
    await page.locator(".cm-content").focus();
    await page.keyboard.press("Control+A");
    await page.keyboard.insertText(program);
}

export async function ask(page, query, how = "Run") {
    await page.locator("textarea").fill(query);
    await press(page, how);
}
