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
    readonly #inputs: number;
    readonly #outputs: number;
    readonly #isTest: boolean;
    readonly #isGenerator: boolean;

    constructor(
        private readonly session: Session,
        private readonly name: string,
        private readonly host: HostFunction,
        { inputs = host.length, returns = 1 }: PredicateOptions,
    ) {
        this.#inputs = inputs;
        this.#outputs = returns === "boolean" || returns === "void" ? 0 : returns;
        this.#isTest = returns === "boolean";
        this.#isGenerator = Object.prototype.toString.call(host).endsWith("GeneratorFunction]");
        const isCount = (count: number, least: number) =>
            Number.isInteger(count) && count >= least && count <= mostArguments;
        if (this.#isTest && this.#isGenerator)
            throw new UsageError(`Each item of ${name} is a solution, so it cannot return "boolean"`);
        if (typeof host !== "function") throw new UsageError(`The predicate ${name} needs a function`);
        if (!isCount(inputs, 0)) throw new UsageError(`The inputs of ${name} must be a count`);
        if (this.#outputs === returns && !isCount(returns, 1)) {
            throw new UsageError(`What ${name} returns must be a count from 1, "boolean" or "void"`);
        }
    }

    define(): void {
        const { instance, engine } = this.session;
        const { c, callbacks } = instance;
        const id = instance.keep((call: Pointer) => (this.#isGenerator ? this.#next(call) : this.#once(call)));
        this.session.call(() => {
            const head = [engine, instance.text(this.name), this.#inputs, this.#outputs, callbacks.call] as const;
            return this.#isGenerator
                ? c.cornet_define_many_later(...head, callbacks.release, id)
                : c.cornet_define_later(...head, id);
        });
    }

    #once(call: Pointer): Status {
        const deliver = (result: unknown) => {
            const fails = this.#isTest ? !result : this.#outputs > 0 && result === undefined;
            return fails ? Status.noAnswer : this.#succeed(call, result);
        };
        return this.#settle(call, () => this.#run(call), deliver);
    }

    #next(call: Pointer): Status {
        const { instance } = this.session;
        const step = () => {
            const state = instance.c.cornet_call_state(call);
            if (instance.word(state) === 0) {
                const started = this.#run(call) as Generator | AsyncGenerator;
                instance.setWord(
                    state,
                    instance.keep(started, () => leave(started)),
                );
            }
            return (instance.kept(instance.word(state)) as Generator | AsyncGenerator).next();
        };
        return this.#settle(call, step, (item) => (item.done ? Status.noAnswer : this.#succeed(call, item.value)));
    }

    /** Delivers what `start` gives: now, or if that is a promise, once it has settled. */
    #settle<T>(call: Pointer, start: () => T | PromiseLike<T>, deliver: (result: T) => Status): Status {
        const { instance, caller } = this.session;
        const finish = (work: () => Status) => {
            if (instance.isOpen) instance.c.cornet_call_finish(call, this.#guarded(call, caller, work));
            caller.wake?.();
        };
        return this.#guarded(call, caller, () => {
            const result = start();
            if (!isPromise(result)) return deliver(result);
            Promise.resolve(result).then(
                (value) => finish(() => deliver(value)),
                (error: unknown) => finish(() => this.#raise(call, error)),
            );
            return Status.paused;
        });
    }

    #run(call: Pointer): unknown {
        const { instance } = this.session;
        const terms = Array.from({ length: this.#inputs }, (_, index) => instance.c.cornet_call_input(call, index));
        const host = this.host as (...inputs: Value[]) => unknown;
        return host(...toJavaScript(instance, terms));
    }

    #succeed(call: Pointer, result: unknown): Status {
        const { instance } = this.session;
        const values = this.#outputs > 1 ? result : Array(this.#outputs).fill(result);
        if (!Array.isArray(values) || values.length !== this.#outputs) {
            throw new ConversionError(`The predicate ${this.name} must give an array of ${this.#outputs} values`);
        }
        toProlog(instance, values).forEach((term, index) => instance.c.cornet_call_output(call, index, term));
        return Status.ok;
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

function isPromise<T>(value: T | PromiseLike<T>): value is PromiseLike<T> {
    return typeof (value as Partial<PromiseLike<T>> | null | undefined)?.then === "function";
}

/** Runs the `finally` of a generator that rules need no more. There is nobody to tell if that fails. */
function leave(generator: Generator | AsyncGenerator): void {
    const finish = async () => await generator.return(undefined);
    finish().catch(() => undefined);
}
