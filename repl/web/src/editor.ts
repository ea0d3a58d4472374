// Some files, each with a tab, in one CodeMirror.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { type ChangeDesc, ChangeSet, EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

import { button, html } from "./dom.ts";
import { prolog } from "./highlighting.ts";
import { type SourceFile, isRules } from "./work.ts";
import type { Problem } from "./worker.ts";

/** Without these, the files can only be read. */
export interface Editing {
    changed: () => void;
    run: () => void;
}

export class Editor {
    readonly element: HTMLElement;
    readonly #tabs = html("div", { class: "tabs", role: "group", "aria-label": "Files" });
    readonly #states = new Map<string, EditorState>();
    readonly #view = new EditorView();
    /** Each file as it was loaded, and its changes since. The engine's places are in that. */
    readonly #loaded = new Map<string, { text: Text; changes: ChangeDesc }>();
    #shown = "";

    constructor(
        tools: Node[],
        private readonly editing?: Editing,
    ) {
        const bar = html("div", { class: "bar" }, this.#tabs, html("div", { class: "tools" }, ...tools));
        this.element = html("section", { class: "editor", "aria-label": "Rules" }, bar, this.#view.dom);
    }

    get files(): SourceFile[] {
        return Array.from(this.#states, ([name, state]) => ({ name, text: state.doc.toString() }));
    }

    set files(files: SourceFile[]) {
        this.#states.clear();
        for (const file of files) this.#states.set(file.name, this.#stateFor(file));
        this.#show(this.#shown);
    }

    has(name: string): boolean {
        return this.#states.has(name);
    }

    add(file: SourceFile): void {
        this.#states.set(file.name, this.#stateFor(file));
        this.#show(file.name);
        this.editing?.changed();
    }

    /** Places will refer to the files as they are now, however they are edited later. */
    notePlaces(): void {
        for (const [name, { doc }] of this.#states)
            this.#loaded.set(name, { text: doc, changes: ChangeSet.empty(doc.length) });
    }

    /** Puts the cursor at a place, whose line and column count from 1. */
    reveal(name: string, line: number, column = 1): void {
        if (!this.has(name)) return;
        if (name !== this.#shown) this.#show(name);
        const { text = this.#view.state.doc, changes } = this.#loaded.get(name) ?? {};
        const then = offsetOf(text, line, column);
        const anchor = changes?.mapPos(then, 1) ?? then;
        this.#view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
        this.#view.focus();
    }

    mark(problems: Problem[]): void {
        for (const [name, state] of this.#states) {
            const own = problems.filter(({ file, line }) => file === name && line > 0);
            const marks = setDiagnostics(
                state,
                own.map((problem) => diagnostic(state.doc, problem)),
            );
            if (name === this.#shown) this.#view.dispatch(marks);
            else this.#states.set(name, state.update(marks).state);
        }
    }

    destroy(): void {
        this.#view.destroy();
    }

    #stateFor({ name, text }: SourceFile): EditorState {
        this.#loaded.delete(name);
        const run = () => (this.editing?.run(), true);
        const extensions = [
            lineNumbers(),
            this.editing ? [lintGutter(), EditorView.lineWrapping] : EditorState.readOnly.of(true),
            history(),
            highlightActiveLine(),
            bracketMatching(),
            isRules(name) ? [prolog, syntaxHighlighting(classHighlighter)] : [],
            keymap.of([{ key: "Mod-Enter", run }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
            EditorView.contentAttributes.of({ "aria-label": name }),
            EditorView.updateListener.of(({ state, docChanged, changes }) => {
                if (state !== this.#view.state || name !== this.#shown) return;
                this.#states.set(name, state);
                if (!docChanged) return;
                const loaded = this.#loaded.get(name);
                if (loaded) loaded.changes = loaded.changes.composeDesc(changes);
                this.editing?.changed();
            }),
        ];
        return EditorState.create({ doc: text, extensions });
    }

    /** Shows that file, or else the first. */
    #show(wanted: string): void {
        const names = [...this.#states.keys()];
        this.#shown = this.has(wanted) ? wanted : (names[0] ?? "");
        this.#view.setState(this.#states.get(this.#shown) ?? EditorState.create());
        const hadFocus = this.#tabs.contains(document.activeElement);
        const tab = (name: string) =>
            button(name, () => this.#show(name), { "aria-pressed": String(name === this.#shown) });
        this.#tabs.replaceChildren(...names.map(tab));
        const current = this.#tabs.children[names.indexOf(this.#shown)] as HTMLElement | undefined;
        if (this.editing && names.some((name) => name !== this.#shown && isRules(name))) {
            current?.after(
                button("×", () => this.#remove(), { "aria-label": `Remove ${this.#shown}`, class: "remove" }),
            );
        }
        if (hadFocus) current?.focus();
    }

    #remove(): void {
        if (!confirm(`Remove ${this.#shown} from the playground?`)) return;
        this.#states.delete(this.#shown);
        this.#show("");
        this.editing?.changed();
    }
}

/** The engine counts characters, and CodeMirror UTF-16's units. */
function offsetOf(text: Text, line: number, column: number): number {
    const found = text.line(Math.min(Math.max(line, 1), text.lines));
    return (
        found.from +
        Array.from(found.text)
            .slice(0, Math.max(0, column - 1))
            .join("").length
    );
}

/** It underlines the word at its place, or the line if it has no column. */
function diagnostic(text: Text, { severity, text: message, line, column }: Problem): Diagnostic {
    const from = offsetOf(text, line, column);
    const rest = text.sliceString(from, text.lineAt(from).to);
    const marked = column > 0 ? (/^([\p{L}\p{N}_]+|.)/u.exec(rest)?.[0] ?? "") : rest;
    return { from, to: from + marked.length, severity, message };
}
