// The tests of the language, from tests/cases, on the package.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

const root = join(import.meta.dirname, "../../..");

for (const name of readdirSync(join(root, "tests/cases")).filter((each) => each.endsWith(".pl"))) {
    const file = join(root, "tests/cases", name);
    if (/^% Needs:.*(PARALLEL|NATIVE|LINUX|CHECKED|GMP)/m.test(readFileSync(file, "utf8"))) continue;
    test(name, async (context) => {
        const cwd = mkdtempSync(join(tmpdir(), "cornet-"));
        context.after(() => rmSync(cwd, { recursive: true }));
        const dialect = name.startsWith("iso") ? ["--iso"] : [];
        const program = [join(root, "build-web/bindings/js/program.mjs"), ...dialect, "-g", "run_cases"];
        await promisify(execFile)(process.execPath, [...program, join(root, "tests/run_cases.pl"), file], {
            cwd,
            timeout: 300_000,
        });
    });
}
