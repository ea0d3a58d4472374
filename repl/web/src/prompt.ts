// The query box and its buttons, and the course of a query from loading to its last answer.
import { Client, Stopped } from "./client.ts";
import { button, counted, html, messageOf } from "./dom.ts";
import type { Editor } from "./editor.ts";
import { Results } from "./results.ts";
import type { Problem } from "./worker.ts";

const tableRows = 100;

export class Prompt {
    readonly query = html("textarea", {
        id: "query",
        rows: 2,
        spellcheck: "false",
        autocapitalize: "off",
        autocorrect: "off",
    });
    readonly #next = button("Next", () => this.#more(), { disabled: true });
    readonly #stop = button("Stop", () => this.#halt(), { disabled: true, title: "Escape" });
    readonly #status = html("span", { class: "status", role: "status" });
    readonly #client = new Client();
    #results: Results;
    readonly element: HTMLElement;

    /** The files that the engine has, as JSON, and what it said of them. */
    #loaded?: { files: string; problems: Problem[] };
    #batch = 1;
    #isOpen = false;
    #isBusy = false;
    #lastTask = 0;

    constructor(private readonly editor: Editor) {
        this.#results = this.#newResults();
        const run = button("Run", () => this.run(), { class: "primary", title: "Enter, or Ctrl-Enter in the editor" });
        const table = button("Table", () => this.run(tableRows), { title: "All the answers, as a table" });
        this.element = html(
            "section",
            { class: "prompt", "aria-label": "Query and answers" },
            html(
                "div",
                { class: "query" },
                html(
                    "label",
                    { for: "query" },
                    html("span", { "aria-hidden": "true" }, "?-"),
                    html("span", { class: "unseen" }, "Query"),
                ),
                this.query,
            ),
            html("div", { class: "buttons" }, run, this.#next, table, this.#stop, this.#status),
            this.#results.element,
        );
        this.query.addEventListener("keydown", (event) => {
            if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
            event.preventDefault();
            void this.run();
        });
        this.#client.onOutput = (text, isError) => this.#results.write(text, isError);
        this.#client.onLoss = () => (this.#loaded = undefined);
    }

    stop(): void {
        this.#stop.click();
    }

    destroy(): void {
        this.#client.close();
    }

    /** Loads the files if they have changed, and asks for so many answers. */
    async run(batch = 1): Promise<void> {
        await this.#task("Running…", async (proceed) => {
            this.#isOpen = false;
            await this.#client.stop();
            proceed();
            const results = this.#newResults();
            this.#results.element.replaceWith(results.element);
            this.#results = results;
            const problems = await this.#load();
            this.editor.mark(problems);
            results.showProblems(problems);
            if (this.query.value.trim() === "") return "The program is loaded. Now type a query.";
            const names = await this.#client.call("ask", this.query.value);
            if (batch > 1) results.startTable(names);
            this.#batch = batch;
            this.#next.textContent = batch > 1 ? `Next ${batch}` : "Next";
            return this.#fetch();
        });
    }

    #newResults(): Results {
        const linkTo = (file: string, line: number, column?: number) =>
            this.editor.has(file) && line > 0
                ? button(`${file}:${line}`, () => this.editor.reveal(file, line, column), { class: "place" })
                : undefined;
        return new Results(linkTo, (answer) => void this.#explain(answer));
    }

    async #load(): Promise<Problem[]> {
        const { files } = this.editor;
        const json = JSON.stringify(files);
        if (this.#loaded?.files !== json) {
            this.#loaded = undefined;
            this.editor.notePlaces();
            this.#loaded = { files: json, problems: await this.#client.call("load", files) };
        }
        return this.#loaded.problems;
    }

    async #fetch(): Promise<string> {
        const results = this.#results;
        this.#isOpen = false; // in case of an error
        for (let wanted = this.#batch; wanted > 0; wanted--) {
            const row = await this.#client.call("next");
            if (row !== undefined) results.add(row);
            if (results.count === 0) results.showFailure();
            if (row === undefined || row.isLast)
                return results.count === 0 ? "No answer." : `${counted(results.count, "answer")}, and no more.`;
        }
        this.#isOpen = true;
        return `${counted(results.count, "answer")} so far.`;
    }

    async #more(): Promise<void> {
        if (this.#isBusy) return;
        const first = this.#results.count + 1;
        await this.#task("Running…", () => this.#fetch());
        this.#results.bringIntoView(first);
    }

    async #explain(answer: number): Promise<void> {
        if (this.#isBusy) return;
        const before = this.#status.textContent;
        await this.#task("Explaining…", async () => {
            if (this.#loaded === undefined) return "Run the query again first.";
            this.#results.showExplanation(answer, await this.#client.call("explain", answer));
            return before;
        });
    }

    async #halt(): Promise<void> {
        await this.#task("Stopping…", async () => {
            this.#isOpen = false;
            await this.#client.stop();
            return this.#loaded
                ? "Stopped. The program is still loaded."
                : "Stopped. The next query loads the program again.";
        });
    }

    /** Shows that the page is busy, until `work` gives the words for the status. A later task takes over. */
    async #task(doing: string, work: (proceed: () => void) => Promise<string>): Promise<void> {
        const task = ++this.#lastTask;
        this.#isBusy = true;
        const proceed = () => {
            if (task !== this.#lastTask) throw new Stopped();
        };
        this.#show(doing);
        let words = "";
        try {
            words = await work(proceed);
        } catch (error) {
            if (task === this.#lastTask && !(error instanceof Stopped)) this.#results.showError(messageOf(error));
        }
        if (task !== this.#lastTask) return;
        this.#isBusy = false;
        this.#show(words);
    }

    #show(words: string): void {
        const focused = document.activeElement;
        this.#status.textContent = words;
        this.#next.disabled = !this.#isOpen;
        this.#stop.disabled = !this.#isOpen && !this.#isBusy;
        if (focused instanceof HTMLButtonElement && focused.disabled) this.query.focus();
    }
}
