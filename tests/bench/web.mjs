// Times the JavaScript package beside swipl-wasm, in one run of Node.
// Usage: node web.mjs FOLDER [GROUP...], where FOLDER has swipl-wasm installed. `./dev bench web` runs it.
import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { Worker, isMainThread, parentPort, workerData } from "node:worker_threads";

const rounds = 3;
const starts = 7;

// Each gives a function that loads a text and runs main/0. Both go from importing the package to a first answer.
const systems = {
    async cornet(_, print) {
        const { Engine } = await import("../../bindings/js/dist/index.js");
        const engine = await Engine.create({ output: print });
        await engine.ask("true");
        return async (text) => {
            engine.consultText(text);
            await engine.ask("main");
        };
    },
    async swipl(folder, print) {
        const start = createRequire(resolve(folder, "index.js"))("swipl-wasm");
        const { prolog, FS } = await start({ arguments: ["-q", "-O"], print: (line) => print(`${line}\n`) });
        prolog.query("true").once();
        return (text) => {
            FS.writeFile("/program.pl", text);
            prolog.query("consult('/program.pl'), main").once();
        };
    },
};

async function measure({ system, folder, text }) {
    let output = "";
    const before = performance.now();
    const run = await systems[system](folder, (more) => (output += more));
    const started = performance.now();
    if (text === undefined) return started - before;
    await run(text);
    const [, checksum] = /^% checksum: (.*)$/m.exec(text);
    if (output.trim() !== checksum) throw new Error(`${system} printed ${output}, and not ${checksum}`);
    return performance.now() - started;
}

// A new worker has compiled nothing, as on a first visit to a page.
function inWorker(task) {
    return new Promise((done, fail) => {
        let result;
        new Worker(new URL(import.meta.url), { workerData: task })
            .on("message", (value) => (result = value))
            .on("error", fail)
            .on("exit", () => done(result));
    });
}

async function compare(name, count, choose, task) {
    const times = { cornet: [], swipl: [] };
    for (let round = 0; round < count; round++) {
        for (const system in times) times[system].push(await inWorker({ system, ...task }));
    }
    const [cornet, swipl] = Object.values(times).map((each) => choose(each.sort((a, b) => a - b)));
    console.log(`| ${name} | ${cornet.toFixed(0)} | ${swipl.toFixed(0)} | ${(swipl / cornet).toFixed(1)} |`);
    return swipl / cornet;
}

if (isMainThread) {
    const [folder, ...groups] = process.argv.slice(2);
    console.log("| | Cornet, ms | swipl-wasm, ms | Ratio |\n| --- | ---: | ---: | ---: |");
    await compare("start", starts, (times) => times[times.length >> 1], { folder });
    for (const group of groups.length > 0 ? groups : ["core"]) {
        const programs = new URL(`${group}/`, import.meta.url);
        const names = readdirSync(programs).filter((name) => /^\w+\.pl$/.test(name));
        let logarithm = 0;
        for (const name of names) {
            const text = readFileSync(new URL(name, programs), "utf8");
            logarithm += Math.log(
                await compare(`${group}/${name.slice(0, -3)}`, rounds, ([best]) => best, { folder, text }),
            );
        }
        console.log(`| **${group}, mean** | | | **${Math.exp(logarithm / names.length).toFixed(1)}** |`);
    }
} else {
    parentPort.postMessage(await measure(workerData));
}
