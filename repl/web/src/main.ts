// The site's pages, each at its own fragment of the address.
import { html } from "./dom.ts";
import { playground } from "./playground.ts";
import { aptitude } from "./puzzles/aptitude.ts";
import { countdown } from "./puzzles/countdown.ts";
import { fourFours } from "./puzzles/four_fours.ts";
import { grecian } from "./puzzles/grecian.ts";
import { hyperjump } from "./puzzles/hyperjump.ts";
import { puzzlePage } from "./puzzles/page.ts";
import { sudoku } from "./puzzles/sudoku.ts";

const puzzles = [hyperjump, grecian, countdown, fourFours, aptitude, sudoku];
const links = [{ name: "", title: "Playground" }, ...puzzles].map(({ name, title }) =>
    html("a", { href: `#${name}` }, title),
);
let leaving = new AbortController();

async function showPage(): Promise<void> {
    leaving.abort();
    const { signal } = (leaving = new AbortController());
    const puzzle = puzzles.find(({ name }) => location.hash === `#${name}`);
    const page = puzzle ? puzzlePage(puzzle, signal) : await playground(location.hash, signal);
    if (signal.aborted) return;
    document.title = `${puzzle?.title ?? "Playground"} · Cornet`;
    for (const link of links) link.ariaCurrent = link.hash === location.hash ? "page" : null;
    document.querySelector("main")?.replaceChildren(page);
}

document.querySelector("nav")?.append(...links);
addEventListener("hashchange", () => void showPage());
void showPage();
