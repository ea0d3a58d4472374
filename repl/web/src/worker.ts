// The engine's side of the page. It runs in a worker, and client.ts calls it.
import {
    type Answer,
    type Bindings,
    CornetError,
    Engine,
    HaltError,
    LoadError,
    type Message,
    PrologError,
    PrologString,
    type Term,
} from "cornet-prolog";

import { messageOf } from "./dom.ts";
import { type SourceFile, isData, isRules } from "./work.ts";

export type Problem = Omit<Message, "term">;

export interface Row {
    text: string;
    /** By the name of a variable, or "" for a constraint. */
    cells: [name: string, text: string][];
    isLast: boolean;
}

export type Service = typeof service;
export interface Request {
    id: number;
    method: keyof Service;
    args: unknown[];
}
export type Reply =
    { id: number; result: unknown } | { id: number; error: string } | { output: string; isError: boolean };

const mostOutput = 100_000; // characters, for a load or a query
const mostText = 20_000; // for one answer or cell
const halted = "it calls halt, which ends its loading and hides its other warnings. Here there is no need to halt";

let engine: Engine | undefined;
let open: { query: string; answers: AsyncGenerator<Answer<{ Text: string; Cells: unknown }>> } | undefined;
let stopper = new AbortController();
let room = mostOutput;
let advice: string | undefined;

function reply(message: Reply): void {
    postMessage(message);
}

function write(text: string, isError: boolean): void {
    if (advice !== undefined) return void (advice += text.slice(0, Math.max(0, mostText - advice.length)));
    if (room < 0) return;
    reply({ output: text.slice(0, room), isError });
    room -= text.length;
    if (room < 0) reply({ output: "\n… The rest of the output is left out.\n", isError: true });
}

function cut(text: string): string {
    return text.length > mostText
        ? `${text.slice(0, mostText)} … (${text.length.toLocaleString("en")} characters in all)`
        : text;
}

function newEngine(): Promise<Engine> {
    return Engine.create({
        output: (text) => write(text, false),
        errors: (text) => write(text, true),
        input: () => "",
    });
}

async function once<Values>(goal: string, bindings: Bindings): Promise<Values | undefined> {
    const { signal } = stopper;
    engine ??= await newEngine();
    return engine.once<Values>(goal, bindings, { signal });
}

/** The error, and what the prompt would say after it. */
async function advised(query: string, error: unknown): Promise<unknown> {
    if (!(error instanceof PrologError)) return error;
    advice = "";
    try {
        await once("system:prompt_advice(Query, _Error)", { Query: new PrologString(query), _Error: error.term });
    } catch {
        // The error itself is still worth telling.
    }
    const both = `${cut(error.message)}\n${advice}`.trimEnd();
    advice = undefined;
    return new CornetError(both);
}

const service = {
    /** Starts afresh with these files. Those in a folder are only there for the others to include. */
    async load(files: SourceFile[]): Promise<Problem[]> {
        const { signal } = stopper;
        engine?.close();
        const fresh = (engine = await newEngine());
        await fresh.ask("set_stream(user_output, buffer(line))", {}, { signal });
        room = mostOutput;
        for (const { name, text } of files) fresh.addFile(name, text);
        const names = files.map(({ name }) => name).filter((name) => !name.includes("/"));
        const messages = [...names.filter(isData), ...names.filter(isRules)].flatMap((name): readonly Problem[] => {
            try {
                return fresh.consult(name);
            } catch (error) {
                if (error instanceof HaltError)
                    return [{ severity: "warning", text: halted, file: name, line: 0, column: 0 }];
                if (!(error instanceof LoadError)) throw error;
                // The rules may load a table themselves, with the options that it needs.
                const rules = files.flatMap((file) => (isRules(file.name) ? [file.text] : [])).join("\n");
                const loaded = Array.from(rules.matchAll(/^[^%\n]*load_data\(\s*(['"])(.*?)\1/gm), (found) => found[2]);
                return loaded.includes(name) ? [] : error.messages;
            }
        });
        return [...messages, ...fresh.check()].map(({ severity, text, file, line, column }) => ({
            severity,
            text: cut(text),
            file,
            line,
            column,
        }));
    },

    /** Opens a query, and gives the names of its variables. */
    async ask(query: string): Promise<string[]> {
        const { signal } = stopper;
        const Query = new PrologString(query);
        room = mostOutput;
        try {
            const found = await once<{ Names: string[] }>("system:prompt_variables(Query, Names)", { Query });
            const answers = engine?.query<{ Text: string; Cells: unknown }>(
                "system:prompt_answer(Query, [cells(Cells)], Text)",
                { Query },
                { signal },
            );
            open = answers && { query, answers };
            return found?.Names ?? [];
        } catch (error) {
            throw await advised(query, error);
        }
    },

    async next(): Promise<Row | undefined> {
        if (open === undefined) return undefined;
        const { query, answers } = open;
        try {
            const step = await answers.next();
            if (step.done) return undefined;
            const { Text, Cells, isLast } = step.value;
            if (isLast) await answers.return(undefined);
            const pairs = Array.isArray(Cells) ? (Cells as Term[]) : [];
            return {
                text: cut(Text),
                cells: pairs.map(({ args }) => [args[0] as string, cut(args[1] as string)]),
                isLast,
            };
        } catch (error) {
            throw await advised(query, error);
        }
    },

    /** The proof of the last query's answer of that number, or with 0 why it fails. */
    async explain(answer: number): Promise<string> {
        const goal = "system:with_output_to(string(Text), prompt_explain(Answer, [lines(Lines)]))";
        const found = await once<{ Text: string }>(goal, { Answer: answer, Lines: answer === 0 ? 60 : 2000 });
        return found?.Text ?? "";
    },

    /** The first answer of a goal, with one of the puzzles loaded. */
    async solve(puzzle: string, goal: string, bindings: Bindings): Promise<unknown> {
        await once("use_module(library(puzzles/Puzzle), [])", { Puzzle: puzzle });
        return once(`${puzzle}:(${goal})`, bindings);
    },

    /** Ends all that is under way or open. */
    stop(): Promise<void> {
        stopper.abort();
        stopper = new AbortController();
        open = undefined;
        return Promise.resolve();
    },
};

addEventListener("message", ({ data: { id, method, args } }: MessageEvent<Request>) => {
    (service[method] as (...args: unknown[]) => Promise<unknown>)(...args).then(
        (result) => reply({ id, result }),
        (error: unknown) => reply({ id, error: messageOf(error) }),
    );
});
