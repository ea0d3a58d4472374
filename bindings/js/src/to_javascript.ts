// Terms as JavaScript's values. A container is made empty and filled later, so that a term may be as deep as it likes.
import { Kind, type Pointer, Status } from "./c_api.js";
import { ConversionError } from "./errors.js";
import { type Instance, present } from "./instance.js";
import { Rational, Term, type Value, Variable, constants, handleType } from "./values.js";

/** Lists that share a tail each get a copy of it, so a small term can stand for more than any host could hold. */
const mostValues = 5_000_000;

/** A value for each term, which it only borrows. They share their variables, and whatever else the terms share. */
export function toJavaScript(instance: Instance, terms: readonly Pointer[]): Value[] {
    return new Walk(instance).run(terms);
}

class Walk {
    readonly #known = new Map<Pointer, Value>();
    readonly #unfilled: { term: Pointer; fill: (term: Pointer) => void }[] = [];
    #count = 0;

    constructor(private readonly instance: Instance) {}

    run(terms: readonly Pointer[]): Value[] {
        const { c } = this.instance;
        if (terms.some((term) => c.cornet_term_arity(term) > 0 && c.cornet_term_is_cyclic(term))) {
            throw new ConversionError("A term that contains itself has no value");
        }
        try {
            const values = terms.map((term) => this.#value(term));
            for (let next; (next = this.#unfilled.pop());) this.#using(next.term, next.fill);
            return values;
        } finally {
            for (const { term } of this.#unfilled) c.cornet_term_free(term);
        }
    }

    #using<T>(term: Pointer, work: (term: Pointer) => T): T {
        try {
            return work(present(term));
        } finally {
            this.instance.c.cornet_term_free(term);
        }
    }

    #argument(term: Pointer, index: number): Value {
        return this.#using(this.instance.c.cornet_term_argument(term, index), (each) => this.#value(each));
    }

    #text(term: Pointer): string {
        this.instance.c.cornet_term_text(term, this.instance.result);
        return this.instance.textAt(this.instance.result);
    }

    #integer(term: Pointer): bigint {
        const { c, result } = this.instance;
        if (c.cornet_term_integer(term, result) === Status.ok) return this.instance.view.getBigInt64(result, true);
        return BigInt(this.#using(c.cornet_term_to_string(term), (digits) => this.#text(digits)));
    }

    #value(term: Pointer): Value {
        const { instance } = this;
        const { c, result } = instance;
        if (++this.#count > mostValues)
            throw new ConversionError(`The terms have over ${mostValues.toLocaleString("en")} parts`);
        const kind = c.cornet_term_kind(term);
        switch (kind) {
            case Kind.integer: {
                const integer = this.#integer(term);
                return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
            }
            case Kind.rational: {
                const part = (made: Pointer) => this.#using(made, (each) => this.#integer(each));
                return new Rational(part(c.cornet_term_numerator(term)), part(c.cornet_term_denominator(term)));
            }
            case Kind.floating:
                c.cornet_term_floating(term, result);
                return instance.view.getFloat64(result, true);
            case Kind.string:
                return this.#text(term);
            case Kind.atom: {
                const text = this.#text(term);
                const constant = constants.get(text);
                return constant === undefined ? text : constant();
            }
            case Kind.handle:
                instance.scoped(() => c.cornet_term_object(term, instance.text(handleType), result));
                return instance.kept(instance.word(result)) as object;
            case Kind.variable:
            case Kind.compound: {
                const identity = c.cornet_term_identity(term);
                const value =
                    this.#known.get(identity) ?? (kind === Kind.variable ? new Variable() : this.#compound(term));
                if (identity !== 0) this.#known.set(identity, value);
                return value;
            }
        }
    }

    #compound(term: Pointer): Value {
        const { c } = this.instance;
        const later = <T>(container: T, fill: (term: Pointer) => void) => {
            this.#unfilled.push({ term: present(c.cornet_term_copy(term)), fill });
            return container;
        };
        if (c.cornet_term_is_list(term)) {
            const items: Value[] = [];
            return later(items, (list) => this.#along(list, (cell) => items.push(this.#argument(cell, 0))));
        }
        if (c.cornet_term_is_dict(term)) {
            const object = {};
            return later(object, (dict) => this.#fillObject(object, dict));
        }
        const made = new Term(this.#text(term));
        if (this.#isCell(term)) return later(made, (cells) => this.#fillOpenList(made, cells));
        return later(made, (compound) => {
            made.args = Array.from({ length: c.cornet_term_arity(compound) }, (_, i) => this.#argument(compound, i));
        });
    }

    #isCell(term: Pointer): boolean {
        const { c, result } = this.instance;
        if (c.cornet_term_arity(term) !== 2) return false;
        c.cornet_term_text(term, result);
        return this.instance.word(result, 1) === 1 && this.instance.view.getUint8(this.instance.word(result)) === 0x2e;
    }

    /** Visits each cell of a list, and then whatever ends it. */
    #along(list: Pointer, visit: (cell: Pointer) => void, end?: (tail: Pointer) => void): void {
        const { c } = this.instance;
        let rest = present(c.cornet_term_copy(list));
        try {
            while (this.#isCell(rest)) {
                visit(rest);
                const tail = present(c.cornet_term_argument(rest, 1));
                c.cornet_term_free(rest);
                rest = tail;
            }
            end?.(rest);
        } finally {
            c.cornet_term_free(rest);
        }
    }

    /** In one pass, since asking each cell whether it is a list would take quadratic time. */
    #fillOpenList(first: Term, cells: Pointer): void {
        let last: Term | undefined;
        const visit = (cell: Pointer) => {
            const next = last === undefined ? first : new Term(".");
            last?.args.push(next);
            next.args.push(this.#argument(cell, 0));
            last = next;
        };
        this.#along(cells, visit, (tail) => last?.args.push(this.#value(tail)));
    }

    #fillObject(object: object, dict: Pointer): void {
        const { c } = this.instance;
        const add = (pair: Pointer) => {
            const key = this.#using(c.cornet_term_argument(pair, 0), (each) =>
                c.cornet_term_kind(each) === Kind.atom ? this.#text(each) : String(this.#integer(each)),
            );
            // Not by assignment, which for the key __proto__ would change the object's class.
            const value = this.#argument(pair, 1);
            Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
        };
        this.#using(c.cornet_term_entries(dict), (entries) => {
            this.#along(entries, (cell) => this.#using(c.cornet_term_argument(cell, 0), add));
        });
    }
}
