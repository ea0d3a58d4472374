import type { Value } from "./values.js";

/** An error or a warning from loading. Lines and columns count characters from 1, and are 0 if there is no place. */
export interface Message {
    readonly severity: "error" | "warning";
    readonly text: string;
    readonly term: Value;
    readonly file: string;
    readonly line: number;
    readonly column: number;
}

/** The base of all the package's errors. The engine is usable after any of them. */
export class CornetError extends Error {
    override name = "CornetError";
}

/** The rules threw `term` and did not catch it, or a query has a syntax error. A host predicate throws one to rules. */
export class PrologError extends CornetError {
    override name = "PrologError";

    constructor(
        readonly term: Value,
        message = "A Prolog exception",
    ) {
        super(message);
    }
}

/** Loading met errors. The other clauses are loaded. */
export class LoadError extends CornetError {
    override name = "LoadError";

    constructor(readonly messages: readonly Message[]) {
        super(messages.flatMap((each) => (each.severity === "error" ? [described(each)] : [])).join("\n"));
    }
}

export class BudgetError extends CornetError {
    override name = "BudgetError";

    constructor(
        readonly resource: "time" | "inferences" | "memory",
        message = `The ${resource} budget is spent`,
    ) {
        super(message);
    }
}

/** The rules called `halt`. The process goes on. */
export class HaltError extends CornetError {
    override name = "HaltError";

    constructor(readonly status: number) {
        super(`The rules halted with status ${status}`);
    }
}

/** A value has no form on the other side. */
export class ConversionError extends CornetError {
    override name = "ConversionError";
}

/** The host broke a rule of the API. */
export class UsageError extends CornetError {
    override name = "UsageError";
}

function described({ file, line, column, text }: Message): string {
    const place = [file, line, column].filter(Boolean).join(":");
    return place === "" ? text : `${place}: ${text}`;
}
