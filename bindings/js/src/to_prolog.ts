// JavaScript's values as terms. The walk has a stack of its own, so that a value may be as deep as it likes.
import type { Pointer } from "./c_api.js";
import { ConversionError } from "./errors.js";
import { type Instance, present } from "./instance.js";
import { Float, PrologString, Rational, Term, Variable, constants, handleType } from "./values.js";

/** A value whose parts are being converted. `build` takes over their terms. */
interface Unfinished {
    source?: object;
    parts: readonly unknown[];
    terms: Pointer[];
    build: (take: () => Pointer) => Pointer;
}

/** A new term for each value. They share their variables, and whatever else the values share. */
export function toProlog(instance: Instance, values: readonly unknown[]): Pointer[] {
    const { c } = instance;
    const known = new Map<object, Pointer>(); // 0 while its parts are being converted
    const root: Unfinished = { parts: values, terms: [], build: () => 0 };
    const path = [root];
    const remember = (source: object, term: Pointer) => {
        known.set(source, present(term));
        return present(c.cornet_term_copy(term));
    };
    try {
        for (let top = root; root.terms.length < values.length; top = path.at(-1) ?? root) {
            if (top.source !== undefined && top.terms.length === top.parts.length) {
                const { terms, build } = top;
                const take = () => {
                    const array = instance.words(terms);
                    terms.length = 0;
                    return array;
                };
                const term = instance.scoped(() => build(take));
                path.pop();
                path.at(-1)?.terms.push(remember(top.source, term));
                continue;
            }
            const part = top.parts[top.terms.length];
            if (part === null || (typeof part !== "object" && typeof part !== "function")) {
                top.terms.push(present(primitive(instance, part)));
                continue;
            }
            const seen = known.get(part);
            if (seen === 0) throw new ConversionError("A value that contains itself has no term");
            const container = seen === undefined ? opened(instance, part) : undefined;
            if (container !== undefined) {
                known.set(part, 0);
                path.push({ source: part, terms: [], ...container });
            } else {
                top.terms.push(
                    seen !== undefined ? present(c.cornet_term_copy(seen)) : remember(part, leaf(instance, part)),
                );
            }
        }
        return root.terms.splice(0);
    } finally {
        for (const { terms } of path) for (const term of terms) c.cornet_term_free(term);
        for (const term of known.values()) c.cornet_term_free(term);
    }
}

function primitive(instance: Instance, value: unknown): Pointer {
    const { c } = instance;
    switch (typeof value) {
        case "number":
            return Number.isSafeInteger(value) ? c.cornet_integer(BigInt(value)) : c.cornet_floating(value);
        case "bigint":
            if (value === BigInt.asIntN(64, value)) return c.cornet_integer(value);
            return instance.scoped(() => c.cornet_parse(instance.text(String(value))));
        case "string":
            // So that no user's text, such as a name of "null", comes back as something else.
            return instance.scoped(() =>
                c[constants.has(value) ? "cornet_string" : "cornet_atom"](instance.text(value)),
            );
        case "boolean":
        case "object":
            return instance.scoped(() => c.cornet_atom(instance.text(JSON.stringify(value))));
        default:
            throw new ConversionError(`There is no term for ${typeof value === "symbol" ? "a symbol" : "undefined"}`);
    }
}

function opened(instance: Instance, value: object): Pick<Unfinished, "parts" | "build"> | undefined {
    const { c } = instance;
    if (Array.isArray(value)) {
        const parts = Array.from<unknown>(value);
        return { parts, build: (take) => c.cornet_list(take(), parts.length) };
    }
    if (value instanceof Term) {
        const parts = Array.from(value.args);
        return { parts, build: (take) => c.cornet_compound(instance.text(value.name), take(), parts.length) };
    }
    // By the length of its chain, since an object from another frame or context has another Object.prototype.
    const prototype: unknown = Object.getPrototypeOf(value);
    if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return undefined;
    const entries = Object.entries(value).filter(([, item]) => item !== undefined);
    const build = (take: () => Pointer) => {
        const keys = entries.map(([key]) => instance.text(key));
        const atoms = instance.words(keys);
        const values = take();
        keys.forEach((key, index) => instance.setWord(atoms, c.cornet_atom(key), index));
        return c.cornet_dict(c.cornet_variable(), atoms, values, keys.length);
    };
    return { parts: entries.map(([, item]) => item as unknown), build };
}

function leaf(instance: Instance, value: object): Pointer {
    const { c } = instance;
    if (value instanceof Variable) return c.cornet_variable();
    if (value instanceof Float) return c.cornet_floating(value.value);
    return instance.scoped(() => {
        if (value instanceof PrologString) return c.cornet_string(instance.text(value.text));
        if (value instanceof Rational) return c.cornet_parse(instance.text(spelling(value)));
        return c.cornet_handle(instance.text(handleType), instance.keep(value), instance.callbacks.release);
    });
}

function spelling({ numerator, denominator }: Rational): string {
    if (typeof numerator !== "bigint" || typeof denominator !== "bigint" || denominator === 0n) {
        throw new ConversionError("A Rational needs two BigInts, and a denominator other than 0");
    }
    return denominator < 0n ? `${-numerator}r${-denominator}` : `${numerator}r${denominator}`;
}
