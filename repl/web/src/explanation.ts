// An explanation as a tree that folds. The engine has put it into words, with each line indented under its parent.
import { type Child, html } from "./dom.ts";

/** A link to a place in the program, or nothing if the page does not have that file. */
export type PlaceLink = (file: string, line: number, column?: number) => HTMLElement | undefined;

type Place = [file: string, line: number];

interface Step {
    indent: number;
    text: string;
    /** A line of the source, and a caret under it. */
    quoted: string[];
    steps: Step[];
}

/** Levels are open at first for as long as they fit in so many lines. */
const openLines = 40;

export function explanationTree(text: string, linkTo: PlaceLink): HTMLElement {
    const top = parsed(text);
    let levels = 0;
    for (let level = top, lines = top.length; level.length > 0; levels++) {
        level = level.flatMap(({ steps }) => steps);
        if ((lines += level.length) > openLines && levels > 0) break;
    }
    const list = (steps: Step[], open: number, clause?: Place): HTMLElement =>
        html("ul", {}, ...steps.map((step) => item(step, open, clause)));
    const item = ({ text, quoted, steps }: Step, open: number, clause?: Place) => {
        const { words, place } = line(text, linkTo, clause);
        const source = quoted.length > 0 && html("pre", {}, quoted.join("\n"));
        if (steps.length === 0) return html("li", {}, html("div", {}, ...words), source);
        const details = html("details", { open: open > 0 }, html("summary", {}, ...words), source);
        // A proof can be hundreds deep, so a level is made only once it shows.
        const fill = () => details.append(list(steps, open - 1, place));
        if (open > 0) fill();
        else details.addEventListener("toggle", fill, { once: true });
        return html("li", {}, details);
    };
    return html("div", { class: "tree" }, list(top, levels));
}

function parsed(text: string): Step[] {
    const root: Step = { indent: -1, text: "", quoted: [], steps: [] };
    const path = [root];
    for (const whole of text.split("\n").filter(Boolean)) {
        const words = whole.trimStart();
        const indent = whole.length - words.length;
        const last = path.at(-1) ?? root;
        if (whole.startsWith("  | ") && last !== root) {
            last.quoted.push(whole.slice(4));
        } else if (last.text.startsWith("hint: ") && indent > 0) {
            last.text += ` ${words}`;
        } else {
            while ((path.at(-1) ?? root).indent >= indent) path.pop();
            const step = { indent, text: words, quoted: [], steps: [] };
            path.at(-1)?.steps.push(step);
            path.push(step);
        }
    }
    return root.steps;
}

/**
 * A line may end in a remark, which may start with a place: `goal  % for family.pl:5, and more`. A step without one,
 * such as a comparison, leads to the clause that it is in.
 */
function line(text: string, linkTo: PlaceLink, clause?: Place): { words: Child[]; place?: Place } {
    const [, goal = text, remark = ""] = /^(.*\S) {2,}% (.*)$/s.exec(text) ?? [];
    const [, before = "", file = "", number = "", after = ""] = /^(for )?(.+?):(\d+)(.*)$/.exec(remark) ?? [];
    const own = linkTo(file, Number(number));
    const outer = clause && file === "" ? linkTo(...clause) : undefined;
    const parts = own ? [before, own, after] : outer ? [remark && `${remark}, `, "in ", outer] : [remark];
    return { words: [goal, " ", html("span", { class: "remark" }, ...parts)], place: own && [file, Number(number)] };
}
