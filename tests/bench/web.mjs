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

/** Without a text, the time to start. With one, that of its first run, and that of a second in a new engine. */
async function measure({ system, folder, text }) {
    const times = [];
    while (times.length < 2) {
        let output = "";
        const before = performance.now();
        const run = await systems[system](folder, (more) => (output += more));
        const started = performance.now();
        if (text === undefined) return [started - before];
        await run(text);
        times.push(performance.now() - started);
        const [, checksum] = /^% checksum: (.*)$/m.exec(text);
        if (output.trim() !== checksum) throw new Error(`${system} printed ${output}, and not ${checksum}`);
    }
    return times;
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

const median = (values) => values.sort((a, b) => a - b)[values.length >> 1];
const mean = (ratios) => Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);

/** Prints a row, and gives its ratios. */
async function compare(name, count, task) {
    const times = { cornet: [], swipl: [] };
    for (let round = 0; round < count; round++) {
        for (const system in times) times[system].push(await inWorker({ system, ...task }));
    }
    const pairs = times.cornet[0].map((_, run) =>
        Object.values(times).map((all) => median(all.map((each) => each[run]))),
    );
    const cells = pairs.flatMap(([cornet, swipl]) => [cornet.toFixed(0), (swipl / cornet).toFixed(1)]);
    console.log(`| ${name} | ${cells.join(" | ")} |`);
    return pairs.map(([cornet, swipl]) => swipl / cornet);
}

if (isMainThread) {
    const [folder, ...groups] = process.argv.slice(2);
    console.log(
        "| | First run, ms | vs swipl-wasm | Second run, ms | vs swipl-wasm |\n| --- | ---: | ---: | ---: | ---: |",
    );
    await compare("start", starts, { folder });
    for (const group of groups.length > 0 ? groups : ["core"]) {
        const programs = new URL(`${group}/`, import.meta.url);
        const ratios = [];
        for (const name of readdirSync(programs).filter((each) => /^\w+\.pl$/.test(each))) {
            const text = readFileSync(new URL(name, programs), "utf8");
            ratios.push(await compare(`${group}/${name.slice(0, -3)}`, rounds, { folder, text }));
        }
        const [first, second] = [0, 1].map((run) => mean(ratios.map((each) => each[run])).toFixed(1));
        console.log(`| **${group}, mean** | | **${first}** | | **${second}** |`);
    }
} else {
    parentPort.postMessage(await measure(workerData));
}
