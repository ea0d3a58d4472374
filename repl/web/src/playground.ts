// The page where people write programs: their own, or the one in a link.
import { button, html, messageOf } from "./dom.ts";
import { Editor } from "./editor.ts";
import { Prompt } from "./prompt.ts";
import sampleText from "./sample.pl";
import { Slot } from "./storage.ts";
import {
    type Work,
    dataEndings,
    decoded,
    encoded,
    fragmentFor,
    isData,
    isRules,
    linkPrefix,
    mostCharacters,
    ruleEndings,
    workIn,
} from "./work.ts";

const sample: Work = { files: [{ name: "program.pl", text: sampleText }], query: "ancestor(tom, Who)" };

/** `left` tells when the page is left. Nothing runs until the user asks. */
export async function playground(fragment: string, left: AbortSignal): Promise<HTMLElement> {
    if (!fragment.startsWith(linkPrefix)) return new Playground(sample, new Slot("work"), left).element;
    try {
        return new Playground(await workIn(fragment), Slot.forLink(fragment), left).element;
    } catch (error) {
        const own = new Playground(sample, new Slot("work"), left);
        own.tell(`The link cannot be opened: ${messageOf(error)}. This is your own program.`);
        return own.element;
    }
}

class Playground {
    readonly element: HTMLElement;
    readonly #notice = html("div", { class: "notice", role: "status" });
    readonly #editor: Editor;
    readonly #prompt: Prompt;
    #maySave = true;

    constructor(
        private readonly original: Work,
        private readonly slot: Slot,
        left: AbortSignal,
    ) {
        const chooser = html("input", {
            type: "file",
            multiple: true,
            hidden: true,
            accept: [...ruleEndings, ...dataEndings].join(),
        });
        chooser.addEventListener(
            "change",
            () => void this.#take(Array.from(chooser.files ?? [])).then(() => (chooser.value = "")),
        );
        const tools = [
            chooser,
            button("Add a file", () => chooser.click(), { title: "Or drop a .pl, CSV or JSON file on the page" }),
            button("Start again", () => this.#reset()),
            button("Share", () => this.#share()),
        ];
        this.#editor = new Editor(tools, { changed: () => this.#save(), run: () => void this.#prompt.run() });
        this.#prompt = new Prompt(this.#editor);
        this.#prompt.query.addEventListener("input", () => this.#save());
        this.element = html("div", { class: "page" }, this.#notice, this.#editor.element, this.#prompt.element);

        this.element.addEventListener("keydown", (event) => event.key === "Escape" && this.#prompt.stop());

        this.#restore();
        slot.watch(() => this.#restore(), left);
        this.#acceptDrops(left);
        left.addEventListener("abort", () => {
            this.#prompt.destroy();
            this.#editor.destroy();
        });
    }

    tell(...words: (Node | string)[]): void {
        this.#notice.replaceChildren(
            html("p", {}, ...words),
            button("×", () => this.#notice.replaceChildren(), { "aria-label": "Dismiss" }),
        );
    }

    get #work(): Work {
        return { files: this.#editor.files, query: this.#prompt.query.value };
    }

    set #work({ files, query }: Work) {
        this.#editor.files = files;
        this.#prompt.query.value = query;
    }

    #restore(): void {
        const saved = this.slot.read();
        try {
            this.#work = saved === undefined ? this.original : decoded(saved);
            this.#maySave = true;
            if (saved !== undefined && this.original !== sample)
                this.tell("This has the changes that you made to the link's program. “Start again” takes them back.");
        } catch (error) {
            this.#work = this.original;
            this.#maySave = false;
            this.tell(
                `Your saved work cannot be opened: ${messageOf(error)}. ` +
                    `It is left as it is, and nothing is saved until you start again.`,
            );
        }
    }

    #save(): void {
        if (!this.#maySave || this.slot.write(encoded(this.#work))) return;
        this.tell(
            "This browser has no room for your work, or does not allow it, so a reload would lose the latest changes.",
        );
    }

    #reset(): void {
        if (this.slot.read() !== undefined && !confirm("Throw away your changes?")) return;
        this.slot.write();
        this.#notice.replaceChildren();
        this.#restore();
    }

    async #share(): Promise<void> {
        try {
            const link = new URL(await fragmentFor(this.#work), location.href).href;
            const field = html("input", { readonly: true, value: link, "aria-label": "Link" });
            const isCopied = await copied(link);
            this.tell(`This link holds the program and the query${isCopied ? ", and is copied" : ""}: `, field);
            field.focus();
            field.select();
        } catch (error) {
            this.tell(messageOf(error));
        }
    }

    /** Before the editor sees them, which would paste a file's text. */
    #acceptDrops(signal: AbortSignal): void {
        const accept = (event: DragEvent) => {
            if (!event.dataTransfer?.types.includes("Files")) return;
            event.preventDefault();
            event.stopPropagation();
            if (event.type === "drop") void this.#take(Array.from(event.dataTransfer.files));
        };
        for (const type of ["dragover", "drop"] as const) addEventListener(type, accept, { capture: true, signal });
    }

    async #take(files: File[]): Promise<void> {
        const reports = [];
        for (const file of files) reports.push(await this.#takeOne(file));
        if (reports.length > 0 && this.#maySave && !this.slot.write(encoded(this.#work)))
            reports.push("This browser has no room to keep it over a reload.");
        if (reports.length > 0) this.tell(reports.join(" "));
    }

    async #takeOne(file: File): Promise<string> {
        const { name } = file;
        if (!isRules(name) && !isData(name)) return `${name} is not a .pl, CSV or JSON file.`;
        const taken = this.#editor.files.reduce((sum, each) => sum + (each.name === name ? 0 : each.text.length), 0);
        if (taken + file.size > mostCharacters)
            return `${name} is too large: the files may have ${mostCharacters / 1e6} MB in all.`;
        let text;
        try {
            text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
        } catch {
            return `${name} cannot be read as UTF-8 text. Save it again in that encoding.`;
        }
        if (this.#editor.has(name) && !confirm(`Replace ${name}?`)) return `${name} is left as it was.`;
        this.#editor.add({ name, text });
        return isData(name) ? `${name} is added. Each row is a fact, named after the file.` : `${name} is added.`;
    }
}

async function copied(text: string): Promise<boolean> {
    try {
        await navigator.clipboard.writeText(text);
        return true;
    } catch {
        return false;
    }
}
