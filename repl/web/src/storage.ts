// What survives a reload. A browser may refuse to store anything, so each use of localStorage may throw.

export class Slot {
    readonly #key: string;

    constructor(name: string) {
        this.#key = `cornet:${name}`;
    }

    /** Changes to a link's program are kept under a hash of the link, so that they replace no other work. */
    static forLink(fragment: string): Slot {
        let hash = 0xcbf29ce484222325n; // FNV-1a
        for (const character of fragment)
            hash = BigInt.asUintN(64, (hash ^ BigInt(character.charCodeAt(0))) * 0x100000001b3n);
        return new Slot(`link:${hash.toString(16)}`);
    }

    read(): string | undefined {
        try {
            return localStorage.getItem(this.#key) ?? undefined;
        } catch {
            return undefined;
        }
    }

    /** False if the browser refuses. With no text, empties the slot. */
    write(text?: string): boolean {
        try {
            if (text === undefined) localStorage.removeItem(this.#key);
            else localStorage.setItem(this.#key, text);
            return true;
        } catch {
            return false;
        }
    }

    /** Tells of what another tab writes. */
    watch(changed: () => void, signal: AbortSignal): void {
        addEventListener("storage", (event) => event.key === this.#key && changed(), { signal });
    }
}
