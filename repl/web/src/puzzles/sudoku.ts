import text from "../../../../rules/sudoku.pl";
import { button, html } from "../dom.ts";
import type { Puzzle } from "./page.ts";

const moves: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -9, ArrowDown: 9 };

export const sudoku: Puzzle = {
    name: "sudoku",
    title: "Sudoku",
    about: "No digit may repeat in a row, a column or a box. Type a puzzle into the grid, or paste its 81 cells.",
    files: [{ name: "sudoku.pl", text }],
    query: "print_sudoku(hard)",
    create() {
        const cells = Array.from({ length: 81 }, (_, index) =>
            html("input", {
                name: `cell${index}`,
                inputmode: "numeric",
                tabindex: index === 0 ? 0 : -1,
                "aria-label": `Row ${Math.floor(index / 9) + 1}, column ${(index % 9) + 1}`,
            }),
        );
        const grid = html("div", { class: "grid", role: "group", "aria-label": "The grid" }, ...cells);
        const fill = (marks: string) =>
            cells.forEach((cell, index) => (cell.value = marks.charAt(index).replace(/[^1-9]/, "")));
        cells.forEach((cell, index) => {
            cell.addEventListener("focus", () => {
                for (const each of cells) each.tabIndex = each === cell ? 0 : -1; // so that Tab leaves the grid
                cell.select();
            });
            cell.addEventListener("keydown", (event) => {
                const move = moves[event.key];
                if (move === undefined) return;
                event.preventDefault();
                cells[index + move]?.focus();
            });
            cell.addEventListener("input", () => {
                const marks = cell.value.replace(/[^\d.]/g, "");
                if (marks.length === 81) return fill(marks);
                cell.value = marks.slice(-1).replace(/[^1-9]/, "");
                if (marks !== "") cells[index + 1]?.focus();
            });
        });

        let sample: string | undefined;
        const choose = (name: string) => {
            sample = name;
            grid.dispatchEvent(new Event("input", { bubbles: true }));
        };
        const tools = Object.entries({ gentle: "A gentle one", hard: "A hard one", none: "Clear" }).map(
            ([name, label]) => button(label, () => choose(name)),
        );
        let isNew = true;
        return {
            fields: [grid, ...tools],
            action: "Solve",
            picture: html("div"),
            async draw({ isSolving, once }) {
                if (isNew && cells.every(({ value }) => value === "")) sample ??= "gentle";
                isNew = false;
                if (sample !== undefined)
                    fill((await once<{ Text: string }>("sample_sudoku(Name, Text)", { Name: sample }))?.Text ?? "");
                sample = undefined;
                const Puzzle = cells.map(({ value }) => value || ".").join("");
                const found = isSolving
                    ? await once<{ Solutions: number[][][] }>(
                          "findall(_Rows, limit(2, sudoku(Puzzle, _Rows)), Solutions)",
                          { Puzzle },
                      )
                    : undefined;
                const [first, second] = found?.Solutions ?? [];
                const digits = first?.flat() ?? [];
                cells.forEach((cell, index) => (cell.placeholder = String(digits[index] ?? "")));
                if (!isSolving) return "";
                return first === undefined
                    ? "There is no solution."
                    : second === undefined
                      ? "This is the only solution."
                      : "There are other solutions too.";
            },
        };
    },
};
