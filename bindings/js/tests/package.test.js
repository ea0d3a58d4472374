// The tarball as users get it, and what the manual shows of it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

const root = join(import.meta.dirname, "../../..");
const read = (...path) => readFileSync(join(...path), "utf8");
const cwd = mkdtempSync(join(tmpdir(), "cornet-"));
after(() => rmSync(cwd, { recursive: true }));

const run = (program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8" });
const tarball = readdirSync(join(root, "dist")).find((name) => /^cornet-prolog-.*\.tgz$/.test(name));
writeFileSync(join(cwd, "package.json"), "{}");
run("npm", "install", "--offline", "--silent", join(root, "dist", tarball));
const installed = join(cwd, "node_modules/cornet-prolog");

test("it has the project's version, its notices, and at most 0.9 MB of compressed code", () => {
    assert.ok(
        read(root, "CMakeLists.txt").includes(
            `project(cornet VERSION ${JSON.parse(read(installed, "package.json")).version} `,
        ),
    );
    assert.match(read(installed, "LICENSE"), /Unicode[^]*musl/);
    const sizes = ["cornet.wasm", "index.js"].map(
        (name) => gzipSync(readFileSync(join(installed, "dist", name))).length,
    );
    assert.ok(sizes[0] + sizes[1] <= 900_000, String(sizes));
});

// The examples of a page make one module. A comment after `console.log` has the lines that it prints, between commas.
for (const page of ["README.md", "docs/javascript.md", "bindings/js/README.md"]) {
    test(`the examples in ${page} print what they say`, () => {
        const code = Array.from(read(root, page).matchAll(/^```js\n([^]*?)^```/gm), ([, block]) => block).join("");
        const said = Array.from(code.matchAll(/console\.log\(.*; \/\/ (.*)/g), ([, lines]) => lines).join(", ");
        writeFileSync(join(cwd, "example.mjs"), code);
        assert.notEqual(said, "");
        assert.equal(run(process.execPath, "example.mjs").trimEnd().replaceAll("\n", ", "), said);
    });
}

test("its types check in a project that has no others", () => {
    writeFileSync(
        join(cwd, "typed.mts"),
        `import { Engine, type Value } from "cornet-prolog";
         const engine = await Engine.create();
         engine.define("twice", (n: number) => 2 * n);
         export const any: Value | undefined = (await engine.once("X = 1"))?.X;
         for await (const { X, isLast } of engine.query<{ X: number }>("twice(1, X)")) console.log(X + 1, isLast);
         // @ts-expect-error
         engine.consultText(1);`,
    );
    const tsc = join(root, "bindings/js/node_modules/.bin/tsc");
    assert.equal(run(tsc, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "typed.mts"), "");
});
