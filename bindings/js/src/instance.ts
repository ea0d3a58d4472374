// One instance of the WebAssembly module: its memory, and calls in both directions.
//
// Each engine has an instance to itself. The memory of an instance never shrinks, so that is the only way for an engine
// to give its memory back, and it leaves the whole of an abandoned engine to JavaScript's collector.
import start from "emscripten-loader";

import type { CApi, Pointer } from "./c_api.js";
import { BudgetError, ConversionError, UsageError } from "./errors.js";

/** What the loader gives. */
interface Runtime {
    /** Puts a function in the module's table, and returns its address. A signature starts with the result. */
    addFunction(callback: (...args: number[]) => unknown, signature: string): number;
    /** Set by sleep/1, which leaves the waiting to the host. */
    sleepSeconds?: number;
    FS: {
        analyzePath(file: string): { exists: boolean };
        chdir(folder: string): void;
        mkdirTree(folder: string): void;
        writeFile(file: string, bytes: Uint8Array): void;
    };
    [name: `_${string}`]: ((...args: unknown[]) => unknown) | undefined;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const pageBytes = 1 << 16;

export class Instance {
    readonly c: CApi;
    /** Room for a result that is read at once. */
    readonly result: Pointer;
    /** Addresses for C to call, whose first argument is an id from `keep`. `release` forgets the id too. */
    readonly callbacks: { call: Pointer; stream: Pointer; release: Pointer };

    #live?: { runtime: Runtime; memory: WebAssembly.Memory; view: DataView };
    #whyClosed = new UsageError();
    readonly #kept = new Map<number, { value: unknown; release?: () => void }>();
    #lastId = 0;
    readonly #temporaries: Pointer[] = [];

    static async create(module: WebAssembly.Module, mostBytes: number): Promise<Instance> {
        const memory = new WebAssembly.Memory({
            initial: (4 << 20) / pageBytes,
            maximum: Math.ceil(mostBytes / pageBytes),
        });
        const runtime = await new Promise((resolve, reject) => {
            start({
                wasmMemory: memory,
                instantiateWasm: (imports, done) => void WebAssembly.instantiate(module, imports).then(done, reject),
            }).then(resolve, reject);
        });
        return new Instance(runtime as Runtime, memory);
    }

    private constructor(runtime: Runtime, memory: WebAssembly.Memory) {
        this.#live = { runtime, memory, view: new DataView(memory.buffer) };
        const names = Object.keys(runtime).filter((name): name is `_${string}` => name.startsWith("_"));
        this.c = Object.fromEntries(names.map((name) => [name.slice(1), this.#guarded(name)])) as unknown as CApi;
        this.result = this.allocate(64);
        // A function has one address, and so one signature.
        const newCall =
            () =>
            (id = 0, ...args: number[]) =>
                (this.kept(id) as (...args: number[]) => number)(...args);
        const release = (id = 0) => {
            const kept = this.#kept.get(id);
            this.#kept.delete(id);
            kept?.release?.();
        };
        this.callbacks = {
            call: runtime.addFunction(newCall(), "iii"),
            stream: runtime.addFunction(newCall(), "iiii"),
            release: runtime.addFunction(release, "vi"),
        };
    }

    /** No function of the C API throws. One that does, say for lack of stack, has left its work half done. */
    #guarded(name: `_${string}`): (...args: unknown[]) => unknown {
        return (...args) => {
            const runtime = this.runtime;
            try {
                return runtime[name]?.(...args);
            } catch (error) {
                if (this.isOpen)
                    this.close(new UsageError(`The engine was closed by ${String(error)}`, { cause: error }));
                throw this.#whyClosed;
            }
        };
    }

    get isOpen(): boolean {
        return this.#live !== undefined;
    }

    close(why: UsageError): void {
        this.#live = undefined;
        this.#whyClosed = why;
        this.#kept.clear();
    }

    get #parts() {
        if (this.#live === undefined) throw this.#whyClosed;
        return this.#live;
    }

    get runtime(): Runtime {
        return this.#parts.runtime;
    }

    /** Gives C a number for a value. */
    keep(value: unknown, release?: () => void): number {
        do this.#lastId = (this.#lastId % 0x7fffffff) + 1;
        while (this.#kept.has(this.#lastId));
        this.#kept.set(this.#lastId, { value, release });
        return this.#lastId;
    }

    kept(id: number): unknown {
        return this.#kept.get(id)?.value;
    }

    // Reading and writing. An address above 2 GB arrives as a negative number, hence each `>>> 0`.

    /** It lasts until the memory grows, which any call may make it do. */
    get view(): DataView {
        const parts = this.#parts;
        if (parts.view.buffer.byteLength === 0) parts.view = new DataView(parts.memory.buffer);
        return parts.view;
    }

    bytes(address: Pointer, size: number): Uint8Array {
        return new Uint8Array(this.view.buffer, address >>> 0, size >>> 0);
    }

    word(address: Pointer, index = 0): number {
        return this.view.getUint32((address >>> 0) + 4 * index, true);
    }

    setWord(address: Pointer, value: number, index = 0): void {
        this.view.setUint32((address >>> 0) + 4 * index, value, true);
    }

    /** The cornet_text that starts at a word of a struct. */
    textAt(address: Pointer, index = 0): string {
        return decoder.decode(this.bytes(this.word(address, index), this.word(address, index + 1)));
    }

    allocate(bytes: number): Pointer {
        return present(this.c.malloc(bytes));
    }

    // Arguments, which last until the end of the innermost `scoped`.

    scoped<T>(work: () => T): T {
        const earlier = this.#temporaries.length;
        try {
            return work();
        } finally {
            for (const block of this.#temporaries.splice(earlier)) if (this.isOpen) this.c.free(block);
        }
    }

    /** An array of words, or a struct that is made of them. */
    words(values: readonly number[], moreBytes = 0): Pointer {
        const block = this.allocate(4 * values.length + moreBytes);
        this.#temporaries.push(block);
        values.forEach((value, index) => this.setWord(block, value, index));
        return block;
    }

    /** A cornet_text. */
    text(text: string): Pointer {
        const bytes = utf8(text);
        const block = this.words([0, bytes.length], bytes.length);
        this.setWord(block, block + 8);
        this.bytes(block + 8, bytes.length).set(bytes);
        return block;
    }
}

export function utf8(text: string): Uint8Array {
    if (typeof text !== "string") throw new UsageError(`Text was expected, and not ${typeof text}`);
    const place = text.search(/\p{Surrogate}/u);
    if (place >= 0) throw new ConversionError(`The text has half of a surrogate pair at index ${place}`);
    return encoder.encode(text);
}

/** For a function of the C API that returns null when it has no memory. */
export function present(made: Pointer): Pointer {
    if (made === 0) throw new BudgetError("memory", "Out of memory: the engine has no room for the value");
    return made >>> 0;
}
