import type { Pointer, Status } from "./c_api.js";
import { type Message, UsageError } from "./errors.js";
import { Instance, present, utf8 } from "./instance.js";
import { type WasmSource, wasmModule } from "./loading.js";
import { type HostFunction, Predicate, type PredicateOptions } from "./predicates.js";
import { type Answer, type Bindings, type Budget, type QueryOptions, answers, budgetStruct } from "./query.js";
import { Session, folder } from "./session.js";
import { type Streams, connect } from "./streams.js";
import { toJavaScript } from "./to_javascript.js";
import { toProlog } from "./to_prolog.js";
import { PrologString, Term, type Value } from "./values.js";

export interface EngineOptions extends Streams {
    /** Bytes for all that the engine holds: 256 MB by default, and at most 768 MB. */
    maxMemory?: number;
    /** Caps each load and each query, whose own budget can only lower it. */
    budget?: Budget;
    /** Keeps strictly to the ISO standard. */
    iso?: boolean;
    /** The address of cornet.wasm, if it is not beside the package's other files, or that file compiled. */
    wasm?: WasmSource;
}

export interface ExplanationOptions extends QueryOptions {
    /** Uses only the words that the rules give with `explain_as/2`. */
    worded?: boolean;
}

export interface Explanation {
    readonly kind: "proof" | "undefined" | "failed" | "conflict" | "succeeds" | "stopped" | "worded";
    /** As the prompt would show it. */
    readonly text: string;
}

const megabyte = 2 ** 20;

/** @internal Opens a session, which may read its own files and nothing else. */
export async function openSession(options: EngineOptions): Promise<Session> {
    const { maxMemory = 256 * megabyte, budget = {}, iso = false } = options;
    if (!(maxMemory >= megabyte && maxMemory <= 768 * megabyte)) {
        throw new UsageError("maxMemory must be a number of bytes from 1 MB to 768 MB");
    }
    // The stacks, the clauses and the host's terms cannot hand memory to each other here, so each needs its own room.
    const instance = await Instance.create(await wasmModule(options.wasm), 4 * maxMemory + 64 * megabyte);
    instance.runtime.FS.mkdirTree(folder);
    instance.runtime.FS.chdir(folder);
    const session = new Session(instance, maxMemory, iso);
    const { c } = instance;
    session.call(() => c.cornet_set_permissions(session.engine, instance.words([16, 0, instance.text(folder), 1])));
    session.call(() => c.cornet_set_budget(session.engine, budgetStruct(instance, budget)));
    session.mostTime = budget.time ?? Infinity;
    connect(session, options);
    return session;
}

export class Engine {
    readonly #session: Session;

    static async create(options: EngineOptions = {}): Promise<Engine> {
        return new Engine(await openSession(options));
    }

    private constructor(session: Session) {
        if (!(session instanceof Session)) throw new UsageError("An engine comes from await Engine.create()");
        this.#session = session;
    }

    /** Loads rules, and returns the warnings. Loading under the same name again replaces that text's clauses. */
    consultText(text: string, name = ""): Message[] {
        const { instance, engine } = this.#session;
        return this.#load(() => instance.c.cornet_consult_text(engine, instance.text(text), instance.text(name)));
    }

    /** Gives the engine a file, which rules may read and load. It has no others. */
    addFile(name: string, contents: string | Uint8Array): void {
        const { FS } = this.#session.instance.runtime;
        if (utf8(name).includes(0) || name.split("/").some((part) => ["", ".", ".."].includes(part))) {
            throw new UsageError(
                `${JSON.stringify(name)} is not a file's name, such as "rules.pl" or "data/sales.csv"`,
            );
        }
        const bytes = contents instanceof Uint8Array ? contents : utf8(contents);
        const path = `${folder}/${name}`;
        try {
            FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
            FS.writeFile(path, bytes);
        } catch (error) {
            throw new UsageError(`The file ${name} has the name of a folder, or is inside a file`, { cause: error });
        }
    }

    /** Loads a file of rules or of data that `addFile` has given, and returns the warnings. */
    consult(name: string): Message[] {
        const { instance, engine } = this.#session;
        const exists = (file: string) => instance.runtime.FS.analyzePath(file).exists;
        if (!exists(name) && !exists(`${name}.pl`)) {
            throw new UsageError(`The engine has no file ${name}. It has only those that addFile has given it`);
        }
        return this.#load(() => instance.c.cornet_consult(engine, instance.text(name)));
    }

    /** A warning for each call in the loaded rules to a predicate that nothing defines. */
    check(): Message[] {
        return this.#load(() => this.#session.instance.c.cornet_check(this.#session.engine));
    }

    #load(work: () => Status): Message[] {
        this.#session.call(work);
        return this.#session.messages();
    }

    /** The answers, found as they are asked for. Leaving the loop closes the query. */
    query<Values = Record<string, Value>>(
        goal: string,
        bindings: Bindings = {},
        options: QueryOptions = {},
    ): AsyncGenerator<Answer<Values>, void, void> {
        return answers(this.#session, goal, bindings, options) as AsyncGenerator<Answer<Values>, void, void>;
    }

    /** The first answer that is true, if there is one. */
    async once<Values = Record<string, Value>>(
        goal: string,
        bindings?: Bindings,
        options?: QueryOptions,
    ): Promise<Answer<Values> | undefined> {
        for await (const answer of this.query<Values>(goal, bindings, options)) if (!answer.isUndefined) return answer;
        return undefined;
    }

    /** Whether there is an answer that is true. */
    async ask(goal: string, bindings: Bindings = {}, options: QueryOptions = {}): Promise<boolean> {
        for await (const answer of answers(this.#session, goal, bindings, options, false))
            if (!answer.isUndefined) return true;
        return false;
    }

    /** The proof of a goal, or else why it fails. */
    why(goal: string, bindings?: Bindings, options?: ExplanationOptions): Promise<Explanation> {
        return this.#explain("why", goal, bindings, options);
    }

    /** Why a goal fails, and what would make it hold. */
    whyNot(goal: string, bindings?: Bindings, options?: ExplanationOptions): Promise<Explanation> {
        return this.#explain("why_not", goal, bindings, options);
    }

    async #explain(
        how: string,
        goal: string,
        bindings: Bindings = {},
        options: ExplanationOptions = {},
    ): Promise<Explanation> {
        // The first goal holds the text to the syntax of a query.
        const question = `system:(prompt_variables(_Text, _),
            term_string(_Read, _Text, [variable_names(_Names), module(user)]),
            expand_goal(user:_Read, _Goal), subset(_Given, _Names), _Options = [variable_names(_Names), worded(_Worded)],
            ${how}(_Goal, _Why, _Options), functor(_Why, Kind, _),
            with_output_to(string(Text), print_explanation(_Why, _Options)))`;
        const given = Object.entries(bindings).map(([name, value]) => new Term("=", name, value as Value));
        const inputs = { _Text: new PrologString(goal), _Given: given, _Worded: options.worded ?? false };
        const answer = await this.once<{ Kind: Explanation["kind"]; Text: string }>(question, inputs, options);
        if (answer === undefined)
            throw new UsageError(`The goal lacks one of the variables ${Object.keys(bindings).join(", ")}`);
        return { kind: answer.Kind, text: answer.Text };
    }

    /** Makes a function a predicate. It may be async, a generator, or both. */
    define(name: string, host: HostFunction, options: PredicateOptions = {}): void {
        new Predicate(this.#session, name, host, options).define();
    }

    /** Asserts a fact for each row, which is an array of its arguments: all of them, or none if it throws. */
    addFacts(name: string, rows: Iterable<readonly unknown[]>): void {
        const { instance, engine } = this.#session;
        this.#withRows(name, rows, (...args) => instance.c.cornet_add_facts(engine, ...args));
    }

    /** Retracts the facts that unify with a row, and returns how many. */
    removeFacts(name: string, rows: Iterable<readonly unknown[]>): number {
        const { instance, engine } = this.#session;
        const isDone = this.#withRows(name, rows, (...args) =>
            instance.c.cornet_remove_facts(engine, ...args, instance.result),
        );
        return isDone ? instance.word(instance.result) : 0;
    }

    #withRows(
        name: string,
        rows: Iterable<readonly unknown[]>,
        work: (name: Pointer, arity: number, terms: Pointer, count: number) => Status,
    ): boolean {
        const { instance } = this.#session;
        const all = Array.from(rows);
        const arity = all[0]?.length ?? 0;
        const odd = all.findIndex((row) => !Array.isArray(row) || row.length !== arity);
        if (odd >= 0) throw new UsageError(`The row of ${name} at index ${odd} is not an array as long as the first`);
        if (all.length === 0) return false;
        this.#session.call(() => {
            const text = instance.text(name);
            const array = instance.words([], 4 * arity * all.length);
            toProlog(
                instance,
                all.flatMap((row) => Array.from(row)),
            ).forEach((term, index) => instance.setWord(array, term, index));
            return work(text, arity, array, all.length);
        });
        return true;
    }

    /** A value as `writeq/1` shows its term. */
    textOf(value: unknown): string {
        const { instance } = this.#session;
        const [term = 0] = toProlog(instance, [value]);
        const text = instance.c.cornet_term_to_string(term);
        try {
            return toJavaScript(instance, [present(text)])[0] as string;
        } finally {
            instance.c.cornet_term_free(term);
            instance.c.cornet_term_free(text);
        }
    }

    /** Ends the open queries, and lets go of the engine's memory. An engine that nothing refers to needs no closing. */
    close(): void {
        const why = new UsageError("The engine is closed");
        for (const abort of this.#session.queries) abort(why);
        this.#session.instance.close(why);
    }
}
