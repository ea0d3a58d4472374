// What one query shows: the problems in its program, its answers, its output and an explanation.
import { button, html } from "./dom.ts";
import { type PlaceLink, explanationTree } from "./explanation.ts";
import type { Problem, Row } from "./worker.ts";

const mostProblems = 50;

export class Results {
    readonly #problems = html("ul", { class: "problems", "aria-label": "Problems" });
    readonly #answers = html("div", { class: "answers", role: "log", "aria-label": "Answers" });
    readonly #output = html("pre", { class: "output", "aria-label": "Output", tabindex: 0 });
    readonly #explanation = html("section", { class: "explanation", "aria-label": "Explanation", tabindex: -1 });
    readonly element = html(
        "div",
        { class: "results" },
        this.#problems,
        html("div", { class: "beside" }, this.#answers, this.#output),
        this.#explanation,
    );
    count = 0;
    #table?: { names: string[]; head: HTMLElement; body: HTMLElement };

    constructor(
        private readonly linkTo: PlaceLink,
        private readonly explain: (answer: number) => void,
    ) {}

    showProblems(problems: Problem[]): void {
        for (const { severity, text, file, line, column } of problems.slice(0, mostProblems)) {
            const place = this.linkTo(file, line, column) ?? (file !== "" && file);
            this.#problems.append(html("li", { class: severity }, html("b", {}, severity), " ", place, " ", text));
        }
        if (problems.length > mostProblems)
            this.#problems.append(html("li", {}, `and ${problems.length - mostProblems} more`));
    }

    write(text: string, isError: boolean): void {
        const last = this.#output.lastChild;
        if (!isError && last instanceof Text) last.appendData(text);
        else this.#output.append(isError ? html("span", { class: "error" }, text) : text);
    }

    /** Makes the answers that follow the rows of a table. */
    startTable(names: string[]): void {
        this.#table = {
            names,
            head: html("tr", {}, ...names.map((name) => html("th", { scope: "col" }, name)), html("td")),
            body: html("tbody"),
        };
    }

    add(row: Row): void {
        const number = ++this.count;
        if (row.text === "") return; // a command, such as `why.`, which only writes
        const why = button("Why?", () => this.explain(number), {
            class: "small",
            "aria-label": `Why answer ${number}?`,
        });
        if (this.#table === undefined)
            return this.#answers.append(html("div", { class: "answer" }, html("pre", {}, row.text), why));
        const { names, head, body } = this.#table;
        if (number === 1) this.#answers.append(html("table", {}, html("thead", {}, head), body));
        const values = new Map(row.cells);
        const others = row.cells.flatMap(([name, text]) =>
            names.includes(name) ? [] : [name === "" ? text : `${name} = ${text}`],
        );
        const cells = names.map((name) => html("td", {}, values.get(name) ?? "_"));
        const rest = others.join(", ") || (names.length === 0 && "true");
        body.append(
            html(
                "tr",
                {},
                ...cells,
                html("td", { class: "rest" }, html("div", { class: "answer" }, html("span", {}, rest), why)),
            ),
        );
    }

    bringIntoView(answer: number): void {
        this.#answers.querySelectorAll(".answer")[answer - 1]?.scrollIntoView({ block: "nearest" });
    }

    showFailure(): void {
        const whyNot = button("Why not?", () => this.explain(0), { class: "small" });
        this.#answers.append(html("div", { class: "answer" }, html("pre", { class: "error" }, "false"), whyNot));
    }

    showError(text: string): void {
        this.#answers.append(html("pre", { class: "error", role: "alert" }, text));
    }

    showExplanation(answer: number, text: string): void {
        const heading = html("h2", {}, answer === 0 ? "Why it fails" : `Answer ${answer}, explained`);
        this.#explanation.replaceChildren(heading, explanationTree(text, this.linkTo));
        this.#explanation.focus();
    }
}
