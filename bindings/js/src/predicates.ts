// The host's functions as predicates.
import { type Pointer, Status } from "./c_api.js";
import { ConversionError, PrologError, UsageError } from "./errors.js";
import type { Caller, Session } from "./session.js";
import { toJavaScript } from "./to_javascript.js";
import { toProlog } from "./to_prolog.js";
import type { Value } from "./values.js";

export interface PredicateOptions {
    /** How many of the first arguments the function is given. By default its `length`. */
    inputs?: number;
    /** How many more arguments its result fills: 1 by default, and an array fills several. Or else none. */
    returns?: number | "boolean" | "void";
}

export type HostFunction = (...inputs: never[]) => unknown;

const mostArguments = 1024;

export class Predicate {
    readonly inputs: number;
    readonly outputs: number;
    readonly #isTest: boolean;

    constructor(
        private readonly session: Session,
        readonly name: string,
        readonly host: HostFunction,
        { inputs = host.length, returns = 1 }: PredicateOptions,
    ) {
        this.inputs = inputs;
        this.outputs = returns === "boolean" || returns === "void" ? 0 : returns;
        this.#isTest = returns === "boolean";
        const isCount = (count: number, least: number) => Number.isInteger(count) && count >= least && count <= mostArguments;
        if (typeof host !== "function") throw new UsageError(`The predicate ${name} needs a function`);
        if (!isCount(inputs, 0)) throw new UsageError(`The inputs of ${name} must be a count`);
        if (this.outputs === returns && !isCount(returns, 1)) {
            throw new UsageError(`What ${name} returns must be a count from 1, "boolean" or "void"`);
        }
    }

    /** For a function with one result. There is no telling beforehand whether that will be a promise. */
    defineOnce(): void {
        const { instance, engine } = this.session;
        const start = (call: Pointer) => {
            const { caller } = this.session;
            return this.#guarded(call, caller, () => {
                const result = this.#run(call);
                if (!isPromise(result)) return this.#deliver(call, result);
                const finish = (work: () => Status) => {
                    try {
                        instance.c.cornet_call_finish(call, this.#guarded(call, caller, work));
                    } catch {
                        // The engine has closed meanwhile.
                    }
                    caller.wake?.();
                };
                Promise.resolve(result).then(
                    (value) => finish(() => this.#deliver(call, value)),
                    (error: unknown) => finish(() => this.#raise(call, error)),
                );
                return Status.paused;
            });
        };
        this.session.call(() =>
            instance.c.cornet_define_later(engine, instance.text(this.name), this.inputs, this.outputs, instance.callbacks.call, instance.keep(start)),
        );
    }

    /** For a generator function. */
    defineMany(): void {
        const { instance, engine } = this.session;
        const { c, callbacks } = instance;
        const next = (call: Pointer) =>
            this.#guarded(call, this.session.caller, () => {
                const state = c.cornet_call_state(call);
                if (instance.word(state) === 0) {
                    const started = this.#run(call) as Generator;
                    instance.setWord(state, instance.keep(started, () => leave(started)));
                }
                const step = (instance.kept(instance.word(state)) as Generator).next();
                if (step.done) return Status.noAnswer;
                if (this.outputs > 0) this.#setOutputs(call, step.value);
                return Status.ok;
            });
        this.session.call(() =>
            c.cornet_define_many(engine, instance.text(this.name), this.inputs, this.outputs, callbacks.call, callbacks.release, instance.keep(next)),
        );
    }

    #run(call: Pointer): unknown {
        const { instance } = this.session;
        const terms = Array.from({ length: this.inputs }, (_, index) => instance.c.cornet_call_input(call, index));
        return (this.host as (...inputs: Value[]) => unknown).apply(undefined, toJavaScript(instance, terms));
    }

    #deliver(call: Pointer, result: unknown): Status {
        if (this.outputs === 0) return this.#isTest && !result ? Status.noAnswer : Status.ok;
        if (result === undefined) return Status.noAnswer;
        this.#setOutputs(call, result);
        return Status.ok;
    }

    #setOutputs(call: Pointer, result: unknown): void {
        const { instance } = this.session;
        toProlog(instance, this.row(result)).forEach((term, index) => instance.c.cornet_call_output(call, index, term));
    }

    /** A result as one value for each output. */
    row(result: unknown): unknown[] {
        if (this.outputs <= 1) return this.outputs === 1 ? [result] : [];
        if (Array.isArray(result) && result.length === this.outputs) return result;
        throw new ConversionError(`The predicate ${this.name} must give an array of ${this.outputs} values`);
    }

    #raise(call: Pointer, error: unknown): Status {
        if (!(error instanceof PrologError)) throw error;
        const { instance } = this.session;
        return instance.c.cornet_call_raise(call, toProlog(instance, [error.term])[0] ?? 0);
    }

    /** Nothing may be thrown through C. */
    #guarded(call: Pointer, caller: Caller, work: () => Status): Status {
        try {
            try {
                return work();
            } catch (error) {
                return this.#raise(call, error);
            }
        } catch (error) {
            return caller.fail(error);
        }
    }
}

function isPromise(value: unknown): value is PromiseLike<unknown> {
    return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === "function";
}

/** Runs the `finally` of a generator that rules need no more. There is nobody to tell if that fails. */
export function leave(generator: Generator | AsyncGenerator): void {
    const finish = async () => await generator.return(undefined);
    finish().catch(() => undefined);
}
