// Prolog's tokens, for colour alone. The engine has the real reader.
import { StreamLanguage, type StringStream } from "@codemirror/language";

interface State {
    /** What ends the comment or the quoted text that is open. */
    closer?: string;
    isInClause: boolean;
}

const number = /^(0'(\\.|''|.)|0[xob][\da-f]+|\d+(_\d+)*(\.\d+)?(e[+-]?\d+)?)/iu;
const variable = /^[\p{Lu}_][\p{L}\p{N}_]*/u;
const name = /^\p{L}[\p{L}\p{N}_]*/u;
const symbols = /^[-+*/\\^<>=~:.?@#&$]+/;

function readOn(stream: StringStream, state: State, closer: string): string {
    state.closer = closer;
    while (!stream.eol()) {
        if (stream.match(closer)) {
            state.closer = undefined;
            break;
        }
        if (stream.next() === "\\" && closer !== "*/") stream.next();
    }
    // A quote that is left open by mistake should not colour the rest of the file.
    if (closer !== "*/" && !stream.string.endsWith("\\")) state.closer = undefined;
    return closer === "*/" ? "comment" : "string";
}

function token(stream: StringStream, state: State): string | null {
    if (state.closer !== undefined) return readOn(stream, state, state.closer);
    if (stream.eatSpace()) return null;
    if (stream.match(/^%.*/)) return "comment";
    if (stream.match("/*")) return readOn(stream, state, "*/");
    const isHead = !state.isInClause;
    state.isInClause = !stream.match(/^\.(?=\s|%|$)/);
    if (!state.isInClause) return "keyword";
    if (stream.match(number)) return "number";
    if (stream.match(variable)) return "variableName";
    if (stream.match(name)) return isHead ? "labelName" : null;
    if (stream.match(symbols) || stream.match(/^[!;]/)) return "keyword";
    const character = stream.next() ?? "";
    return "'\"`".includes(character) ? readOn(stream, state, character) : null;
}

export const prolog = StreamLanguage.define<State>({
    name: "prolog",
    startState: () => ({ isInClause: false }),
    token,
    languageData: { commentTokens: { line: "%" } },
});
