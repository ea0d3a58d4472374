#!/usr/bin/env node
// Stands in for the program, so that its language tests can run on the package:
//
//     cornet.js [--iso] -q -g GOAL -t halt FILE...
//
// Their drivers write files, which the package does not allow. So this reaches inside to grant that, copies the folders
// that they need into the engine's own file system, and copies the working folder back at the end. The build bundles
// it into build-web, beside cornet.wasm.
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parseArgs } from "node:util";

import { Engine, openSession } from "../src/engine.ts";
import { HaltError, LoadError } from "../src/index.ts";

const options = { iso: { type: "boolean" }, q: { type: "boolean" }, g: { type: "string" }, t: { type: "string" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const session = await openSession({ iso: values.iso, maxMemory: 768 << 20, input: () => "" });
const { instance } = session;
const { FS } = instance.runtime;
session.call(() => instance.c.cornet_set_permissions(session.engine, instance.words([8, 0x010101])));

const here = process.cwd();
const copied = new Set();
function copyIn(folder) {
    if (copied.has(folder)) return;
    copied.add(folder);
    FS.mkdirTree(folder);
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
        const path = join(folder, entry.name);
        if (entry.isDirectory()) copyIn(path);
        else FS.writeFile(path, readFileSync(path));
    }
}
for (const file of positionals) copyIn(dirname(resolve(file)));
copyIn(resolve(import.meta.dirname, "../../../rules"));
copyIn(here);
FS.chdir(here);

const engine = new Engine(session);
try {
    for (const file of positionals) {
        try {
            engine.consult(file);
        } catch (error) {
            if (!(error instanceof LoadError)) throw error;
            console.error(error.message);
        }
    }
    process.exitCode = (await engine.ask(values.g)) ? 0 : 1;
} catch (error) {
    if (!(error instanceof HaltError)) throw error;
    process.exitCode = error.status;
} finally {
    for (const name of FS.readdir(here)) {
        const path = join(here, name);
        if (FS.isFile(FS.lstat(path).mode)) writeFileSync(path, FS.readFile(path));
    }
}
