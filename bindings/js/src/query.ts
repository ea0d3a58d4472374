// Running a query in slices, and reading its answers.
import { type Pointer, Status } from "./c_api.js";
import { BudgetError, UsageError } from "./errors.js";
import type { Instance } from "./instance.js";
import { Caller, type Session } from "./session.js";
import { toJavaScript } from "./to_javascript.js";
import { toProlog } from "./to_prolog.js";
import { nextSlice, secondsLeft } from "./turns.js";
import type { Value } from "./values.js";

/** Values for some of a goal's variables, by name. */
export type Bindings = Readonly<Record<string, unknown>>;

export interface Budget {
    /** Milliseconds of the engine's work. Waiting spends none. */
    time?: number;
    inferences?: number;
    /** Bytes that the query may add to the engine. */
    memory?: number;
}

export interface QueryOptions extends Budget {
    signal?: AbortSignal;
}

/** The values of a goal's variables. The three other properties are not enumerable. */
export type Answer<Values = Record<string, Value>> = Values & {
    /** Goals such as `dif(X, a)` that still hold the answer's variables. */
    readonly constraints: Value[];
    /** Whether it is known that no other answer follows. */
    readonly isLast: boolean;
    /** Whether it is neither true nor false, by negation in a loop. */
    readonly isUndefined: boolean;
};

export async function* answers(
    session: Session,
    goal: string,
    bindings: Bindings,
    options: QueryOptions,
    hasValues = true,
): AsyncGenerator<Answer, void, void> {
    const { signal } = options;
    signal?.throwIfAborted();
    const query = new Query(session, goal, bindings, options);
    const abort = () => query.abort(signal?.reason);
    signal?.addEventListener("abort", abort);
    try {
        for (let answer; (answer = await query.next(hasValues));) yield answer;
    } finally {
        signal?.removeEventListener("abort", abort);
        query.close();
    }
}

class Query {
    readonly #caller = new Caller();
    #pointer: Pointer;
    #sleepLeft: number;
    #aborted?: { reason: unknown };

    constructor(
        private readonly session: Session,
        goal: string,
        bindings: Bindings,
        budget: Budget,
    ) {
        const { instance, engine } = session;
        const { c, result } = instance;
        session.call(() => c.cornet_prepare(engine, instance.text(goal), result));
        const prepared = instance.word(result);
        try {
            session.call(() => {
                const limits = budgetStruct(instance, budget);
                const names = Object.keys(bindings).map((name) => instance.text(name));
                const array = instance.words(names.flatMap((name) => [instance.word(name), instance.word(name, 1), 0]));
                toProlog(instance, Object.values(bindings)).forEach((term, i) =>
                    instance.setWord(array, term, 3 * i + 2),
                );
                return c.cornet_query_open(engine, prepared, array, names.length, limits, result);
            });
            this.#pointer = instance.word(result);
        } finally {
            c.cornet_prepared_free(prepared);
        }
        this.#sleepLeft = Math.min(budget.time ?? Infinity, session.mostTime);
        session.queries.add(this.abort);
    }

    async next(hasValues: boolean): Promise<Answer | undefined> {
        const { instance } = this.session;
        const { c, result } = instance;
        for (;;) {
            while (this.#pointer !== 0 && c.cornet_query_is_waiting(this.#pointer)) {
                await new Promise<void>((resolve) => (this.#caller.wake = resolve));
            }
            if (secondsLeft() <= 0) await nextSlice();
            const status = this.#step(() => c.cornet_query_run_for(this.#pointer, Math.max(0, secondsLeft())));
            const { runtime } = instance;
            const seconds = runtime.sleepSeconds;
            runtime.sleepSeconds = undefined;
            if (status !== Status.paused) break;
            if (seconds !== undefined) await this.#sleep(seconds);
        }
        if (this.#step(() => c.cornet_query_next(this.#pointer, result)) === Status.noAnswer) return undefined;
        const answer = instance.word(result);
        try {
            return readAnswer(instance, answer, hasValues);
        } finally {
            c.cornet_answer_free(answer);
        }
    }

    /** A few milliseconds at a time. The engine counts no time while it is paused, but rules must not sleep for free. */
    async #sleep(seconds: number): Promise<void> {
        const start = performance.now();
        await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
        this.#sleepLeft -= performance.now() - start;
        if (this.#sleepLeft < 0) this.abort(new BudgetError("time"));
    }

    /** The query may be aborted before the step, or by a callback during it. */
    #step(work: () => Status): Status {
        try {
            if (this.#aborted === undefined) return this.session.call(work, this.#caller);
        } catch (error) {
            if (this.#aborted === undefined) throw error;
        }
        throw this.#aborted.reason;
    }

    /** Closes it now, though its loop may be waiting. The stop puts a limit on its cleanup handlers. */
    readonly abort = (reason: unknown): void => {
        this.#aborted ??= { reason };
        this.#caller.wake?.();
        try {
            this.session.instance.c.cornet_query_stop(this.#pointer);
            this.close();
        } catch {
            // The reason comes first, whatever a handler throws.
        }
    };

    close(): void {
        const query = this.#pointer;
        this.#pointer = 0;
        this.session.queries.delete(this.abort);
        if (query !== 0) this.session.call(() => this.session.instance.c.cornet_query_close(query), this.#caller);
    }
}

/** A cornet_budget. */
export function budgetStruct(instance: Instance, { time, inferences, memory }: Budget): Pointer {
    for (const [name, limit] of Object.entries({ time, inferences, memory })) {
        if (limit !== undefined && !(typeof limit === "number" && limit >= 0)) {
            throw new UsageError(`The budget of ${name} must be a number that is not negative`);
        }
    }
    // To C, zero is no limit.
    const count = (limit: number | undefined, most: number) =>
        limit === undefined ? 0 : Math.min(Math.max(1, Math.floor(limit)), most);
    const isTimed = time !== undefined && time !== Infinity;
    const struct = instance.words([32, 0, 0, 0, 0, 0, count(memory, 2 ** 30), Number(isTimed)]);
    instance.view.setFloat64(struct + 8, isTimed ? time / 1000 : 0, true);
    instance.view.setBigInt64(struct + 16, BigInt(count(inferences, Number.MAX_SAFE_INTEGER)), true);
    return struct;
}

function readAnswer(instance: Instance, answer: Pointer, hasValues: boolean): Answer {
    const { c, result } = instance;
    const terms: Pointer[] = [];
    const names = Array.from({ length: c.cornet_answer_name_count(answer) }, (_, index) => {
        c.cornet_answer_name(result, answer, index);
        const name = instance.textAt(result);
        terms.push(c.cornet_answer_get(answer, result));
        return name;
    });
    for (let goal; (goal = c.cornet_answer_constraint(answer, terms.length - names.length));) terms.push(goal);
    const values = hasValues ? toJavaScript(instance, terms) : [];
    return Object.defineProperties(Object.fromEntries(names.map((name, index) => [name, values[index]])), {
        constraints: { value: values.slice(names.length) },
        isLast: { value: c.cornet_answer_is_last(answer) !== 0 },
        isUndefined: { value: c.cornet_answer_is_undefined(answer) !== 0 },
    }) as Answer;
}
