// A program and its query, and the two forms in which people keep them. Both must open in every later playground.
//
//     stored   JSON: {"version": 1, "files": [{"name": ..., "text": ...}], "query": ...}
//     a link   #program= and then that JSON, compressed in the zlib format and spelled in base64url

export interface SourceFile {
    name: string;
    text: string;
}

export interface Work {
    files: SourceFile[];
    query: string;
}

export const version = 1;
export const linkPrefix = "#program=";
/** For all the files together. A browser stores little more for one site. */
export const mostCharacters = 4_000_000;
const mostLinkCharacters = 500_000;

export const ruleEndings = [".pl", ".pro", ".prolog"];
export const dataEndings = [".csv", ".tsv", ".json", ".jsonl"];

export function isRules(name: string): boolean {
    return ruleEndings.some((ending) => name.toLowerCase().endsWith(ending));
}

export function isData(name: string): boolean {
    return dataEndings.some((ending) => name.toLowerCase().endsWith(ending));
}

export function encoded(work: Work): string {
    return JSON.stringify({ version, files: work.files, query: work.query });
}

/** The error's message says what is wrong with "it". */
export function decoded(json: string): Work {
    let read: Partial<Work & { version: number }> | null = null;
    try {
        read = JSON.parse(json) as typeof read;
    } catch {
        // It is reported below.
    }
    const { files, query, version: found }: Partial<Work & { version: number }> = read ?? {};
    if (typeof found === "number" && found > version) throw new Error("it was made by a later playground than this");
    const isFile = (file: Partial<SourceFile> | null) =>
        typeof file?.name === "string" && typeof file.text === "string";
    if (
        found !== version ||
        typeof query !== "string" ||
        !Array.isArray(files) ||
        files.length === 0 ||
        !files.every(isFile)
    ) {
        throw new Error("it is damaged");
    }
    return { files: files.map(({ name, text }) => ({ name, text })), query };
}

export async function fragmentFor(work: Work): Promise<string> {
    const packed = new Blob([encoded(work)]).stream().pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    if (base64.length > mostLinkCharacters) throw new Error("These files are too large for a link.");
    return linkPrefix + base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function workIn(fragment: string): Promise<Work> {
    const tooLarge = new Error("it is too large");
    let json = "";
    try {
        const base64 = fragment.slice(linkPrefix.length).replaceAll("-", "+").replaceAll("_", "/");
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        const text = new Blob([bytes])
            .stream()
            .pipeThrough(new DecompressionStream("deflate"))
            .pipeThrough(new TextDecoderStream());
        // Piece by piece, since a short link can unpack to gigabytes.
        for (let piece, reader = text.getReader(); !(piece = await reader.read()).done;) {
            json += piece.value;
            if (json.length > 2 * mostCharacters) throw tooLarge;
        }
    } catch (error) {
        throw error === tooLarge ? tooLarge : new Error("it is damaged, or was cut short");
    }
    return decoded(json);
}
