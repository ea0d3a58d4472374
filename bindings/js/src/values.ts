// The terms that JavaScript has no value for.

/** What comes out of Prolog. An `object` is a dict, or one of the host's own that went in as a handle. */
export type Value = number | bigint | string | boolean | null | Value[] | Term | Variable | Rational | object;

/** A compound term, such as `new Term("-", "key", 1)` for `key-1`. */
export class Term {
    args: Value[];

    constructor(
        readonly name: string,
        ...args: Value[]
    ) {
        this.args = args;
    }
}

/** An unbound variable. Within one answer, or one set of bindings, the same variable is the same object. */
export class Variable {
    declare private readonly isVariable: true;
}

export class Rational {
    constructor(
        readonly numerator: bigint,
        readonly denominator: bigint,
    ) {}

    valueOf(): number {
        return Number(this.numerator) / Number(this.denominator);
    }
}

/** Makes a number go in as a float, even if it is whole. */
export class Float {
    constructor(readonly value: number) {}
}

/** Makes text go in as a string, and not as an atom. */
export class PrologString {
    constructor(readonly text: string) {}
}

/** The atoms that stand for something other than their text. */
export const constants: ReadonlyMap<string, () => Value> = new Map<string, () => Value>([
    ["true", () => true],
    ["false", () => false],
    ["null", () => null],
    ["[]", () => []],
]);

/** The type of the handles that stand for the host's objects, as in `blob(Term, object)`. */
export const handleType = "object";
