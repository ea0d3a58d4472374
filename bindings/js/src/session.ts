// An engine of the C API, and how its statuses become errors.
import { type Pointer, Status } from "./c_api.js";
import { BudgetError, ConversionError, HaltError, LoadError, type Message, PrologError, UsageError } from "./errors.js";
import type { Instance } from "./instance.js";
import { toJavaScript } from "./to_javascript.js";
import type { Term, Value } from "./values.js";

/** Where the files of `addFile` are, in the file system that each instance has in memory. */
export const folder = "/files";

/** A load or a query, as the callbacks see it that run on its behalf. */
export class Caller {
    /** What a callback has thrown. C carries only a status back. */
    thrown?: unknown;
    /** Called when a result is there that the query may be waiting for. */
    wake?: () => void;

    fail(error: unknown): Status {
        this.thrown = error;
        return Status.hostError;
    }
}

export class Session {
    /** Whoever has called the engine last, and has yet to get control back. */
    caller = new Caller();
    /** How to end each open query. */
    readonly queries = new Set<(reason: unknown) => void>();
    readonly engine: Pointer;
    /** The cap on each query's time. */
    mostTime = Infinity;

    constructor(
        readonly instance: Instance,
        maxMemory: number,
        isIso: boolean,
    ) {
        const status = instance.scoped(() =>
            instance.c.cornet_engine_new(instance.words([12, maxMemory, Number(isIso)]), instance.result),
        );
        if (status !== Status.ok)
            throw new BudgetError("memory", `There is no room for an engine in ${maxMemory} bytes`);
        this.engine = instance.word(instance.result);
    }

    /** Makes a call of the C API, whose arguments are freed afterwards, and throws if its status is an error. */
    call(work: () => Status, caller = new Caller()): Status {
        const outer = this.caller;
        this.caller = caller;
        let status: Status;
        try {
            status = this.instance.scoped(work);
        } finally {
            this.caller = outer;
        }
        if (status === Status.hostError) throw caller.thrown;
        if (status < Status.ok) throw this.#error(status);
        return status;
    }

    /** The errors and warnings of the last call. */
    messages(): Message[] {
        const { instance, engine } = this;
        const words = 10; // of a cornet_message: size, is_error, text, term, file, line and column
        return Array.from({ length: instance.c.cornet_message_count(engine) }, (_, index) =>
            instance.scoped(() => {
                const message = instance.words([4 * words], 4 * words);
                instance.c.cornet_get_message(engine, index, message);
                const file = instance.textAt(message, 5);
                return {
                    severity: (instance.word(message, 1) & 0xff) !== 0 ? "error" : "warning",
                    text: instance.textAt(message, 2),
                    term: this.#termOrNull(instance.word(message, 4)),
                    file: file.startsWith(`${folder}/`) ? file.slice(folder.length + 1) : file,
                    line: instance.word(message, 7),
                    column: instance.word(message, 8),
                };
            }),
        );
    }

    /** An error about a cyclic term must still be told. */
    #termOrNull(term: Pointer): Value {
        try {
            return toJavaScript(this.instance, [term])[0] ?? null;
        } catch (error) {
            if (error instanceof ConversionError) return null;
            throw error;
        }
    }

    #error(status: Status): Error {
        const messages = this.messages();
        const { text, term } = messages[0] ?? { text: undefined, term: null };
        switch (status) {
            case Status.error:
                return new PrologError(term, text);
            case Status.loadError:
                return new LoadError(messages);
            case Status.conversionError:
                return new ConversionError(text);
            case Status.outOfTime:
                return new BudgetError("time", text);
            case Status.outOfInferences:
                return new BudgetError("inferences", text);
            case Status.outOfMemory:
                return new BudgetError("memory", text);
            case Status.halted:
                return new HaltError(Number(((term as Term).args[0] as Term).args[0])); // unwind(halt(Status))
            default:
                return new UsageError(text);
        }
    }
}
