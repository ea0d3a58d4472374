// What the puzzles' pages share: a form and a picture, beside the rules. The rules do all the thinking.
import type { Bindings } from "cornet-prolog";

import input from "../../../../rules/common/input.pl";
import { Client, Stopped } from "../client.ts";
import { type Child, button, html, messageOf } from "../dom.ts";
import { Editor } from "../editor.ts";
import { Slot } from "../storage.ts";
import { type SourceFile, fragmentFor, version } from "../work.ts";

export interface Puzzle {
    /** Of its module in rules/. */
    name: string;
    title: string;
    about: string;
    files: SourceFile[];
    /** For a copy in the playground. */
    query: string;
    /** Makes the fields, and the picture that follows them. */
    create(): Board;
}

export interface Board {
    fields: Child[];
    /** The label of a button, for a puzzle that is not solved as soon as it is typed. */
    action?: string;
    picture: Element;
    /** Draws what the fields say, and gives the words that go with it. */
    draw(asking: Asking): Promise<string>;
}

export interface Asking {
    field: (name: string) => string;
    /** Whether the button was pressed. */
    isSolving: boolean;
    /** The first answer of a goal in the puzzle's module. Its values must be plain data. */
    once: <Values>(goal: string, bindings?: Bindings) => Promise<Values | undefined>;
}

export function labelled(label: string, control: HTMLElement): HTMLElement {
    return html("label", {}, html("span", {}, label), control);
}

export function choice(name: string, options: Record<string, string>): HTMLSelectElement {
    return html(
        "select",
        { name },
        ...Object.entries(options).map(([value, label]) => html("option", { value }, label)),
    );
}

/** The digits of a field, which may have spaces or commas between them. */
export function digitsIn(text: string): number[] {
    const stray = /[^\d\s,]/u.exec(text);
    if (stray) throw new Error(`“${stray[0]}” is not a digit.`);
    return Array.from(text.match(/\d/g) ?? [], Number);
}

export function puzzlePage(puzzle: Puzzle, left: AbortSignal): HTMLElement {
    const files = [...puzzle.files, { name: "common/input.pl", text: input }];
    const editor = new Editor([
        button("Edit a copy", async () => (location.hash = await fragmentFor({ files, query: puzzle.query }))),
    ]);
    editor.files = files;

    const board = puzzle.create();
    const client = new Client();
    const status = html("p", { class: "verdict", role: "status" });
    const stop = button("Stop", () => (void client.stop(), show("Stopped.")), { hidden: true });
    const form = html(
        "form",
        { autocomplete: "off" },
        ...board.fields,
        board.action && html("button", { class: "primary" }, board.action),
        stop,
    );
    const show = (words: string, state = "") => {
        status.textContent = words;
        status.dataset.state = state;
        board.picture.classList.toggle("stale", state !== "");
        stop.hidden = state !== "busy";
    };

    const slot = new Slot(`puzzle:${puzzle.name}`);
    const save = () => slot.write(JSON.stringify({ version, fields: valuesOf(form) }));
    restore(form, slot.read());

    let lastDrawing = 0;
    const draw = async (isSolving: boolean) => {
        const drawing = ++lastDrawing;
        const slow = setTimeout(() => drawing === lastDrawing && show("Solving…", "busy"), 200);
        const once = async <Values>(goal: string, bindings: Bindings = {}) => {
            if (drawing !== lastDrawing) throw new Stopped();
            return (await client.call("solve", puzzle.name, goal, bindings)) as Values | undefined;
        };
        try {
            await client.stop();
            const words = await board.draw({ field: (name) => valuesOf(form)[name] ?? "", isSolving, once });
            if (drawing === lastDrawing) show(words);
        } catch (error) {
            if (drawing === lastDrawing && !(error instanceof Stopped)) show(messageOf(error), "error");
        }
        clearTimeout(slow);
        if (drawing === lastDrawing && slot.read() !== undefined) save(); // drawing may have filled fields in
    };

    form.addEventListener("input", () => (save(), void draw(false)));
    form.addEventListener("submit", (event) => (event.preventDefault(), void draw(true)));
    void draw(false);
    left.addEventListener("abort", () => {
        lastDrawing++;
        client.close();
        editor.destroy();
    });

    const panel = html(
        "section",
        { class: `puzzle ${puzzle.name}` },
        html("h2", {}, puzzle.title),
        html("p", {}, puzzle.about),
        form,
        status,
        board.picture,
    );
    return html("div", { class: "page" }, panel, editor.element);
}

function valuesOf(form: HTMLFormElement): Record<string, string> {
    return Object.fromEntries(new FormData(form)) as Record<string, string>;
}

/** The stored form is JSON: {"version": 1, "fields": {name: text}}. */
function restore(form: HTMLFormElement, saved?: string): void {
    try {
        const { fields } = JSON.parse(saved ?? "") as { fields: Record<string, string> };
        for (const [name, value] of Object.entries(fields)) {
            const control = form.elements.namedItem(name);
            if (control instanceof HTMLInputElement || control instanceof HTMLSelectElement) control.value = value;
        }
    } catch {
        // Nothing is saved, so the fields keep their examples.
    }
}
