import text from "../../../../rules/grecian.pl";
import { html, svg } from "../dom.ts";
import { type Puzzle, choice, labelled } from "./page.ts";

type Disc = number[][];

const columns = 12;
const degrees = 360 / columns;
const hub = 62;
const ringWidth = 27;
const rim = hub + 4 * ringWidth;

export const grecian: Puzzle = {
    name: "grecian",
    title: "Grecian Computer",
    about:
        "Lower numbers show through the holes in higher discs. Turn the discs until each column totals 42. Early " +
        "copies had a misprint, and no solution.",
    files: [{ name: "grecian.pl", text }],
    query: "solution(correct, Turns, Rings)",
    create() {
        const turns = [2, 3, 4, 5].map((disc) =>
            html("input", { name: `disc${disc}`, type: "number", value: 0, step: 1, required: true }),
        );
        const discs = svg("g");
        const totals = svg("g");
        let drawn = "";
        return {
            fields: [
                labelled("Edition", choice("edition", { correct: "Correct", misprinted: "Misprinted" })),
                ...turns.map((turn, index) => labelled(`Disc ${index + 2}`, turn)),
            ],
            action: "Solve",
            picture: svg(
                "svg",
                { viewBox: "-205 -205 410 410", role: "img", "aria-label": "The discs, and the total of each column" },
                discs,
                totals,
            ),
            async draw({ field, isSolving, once }) {
                const Edition = field("edition");
                if (isSolving) {
                    const best = await once<{ Turns: number[] }>(
                        "solution(Edition, Turns, _) ; closest(Edition, Turns, _)",
                        { Edition },
                    );
                    turns.forEach((turn, index) => (turn.value = String(best?.Turns[index + 1])));
                }
                const given = [0, ...turns.map((turn) => Math.trunc(Number(turn.value)))];
                const Turns = given.map((turn) => ((turn % columns) + columns) % columns);
                const goal = "edition(Edition, Discs), arrangement(Discs, Turns, _Face), totals(_Face, Totals)";
                const { Discs = [], Totals = [] } =
                    (await once<{ Discs: Disc[]; Totals: number[] }>(goal, { Edition, Turns })) ?? {};
                if (drawn !== Edition) discs.replaceChildren(...Discs.map(disc));
                drawn = Edition;
                given.forEach(
                    (turn, index) => ((discs.children[index] as SVGElement).style.rotate = `${turn * degrees}deg`),
                );
                totals.replaceChildren(...Totals.map((sum, column) => total(sum, column, isSolving)));
                const wrong = Totals.flatMap((sum, column) =>
                    sum === 42 ? [] : [`column ${column + 1} totals ${sum}`],
                );
                if (wrong.length === 0) return "Every column totals 42.";
                return isSolving
                    ? `There is no solution. At the closest, ${wrong.join(" and ")}.`
                    : `Columns that total 42: ${columns - wrong.length} of ${columns}.`;
            },
        };
    },
};

function point(radius: number, angle: number): [number, number] {
    return [radius * Math.sin((angle * Math.PI) / 180), -radius * Math.cos((angle * Math.PI) / 180)];
}

/** The part of the top column that lies between two circles. */
function sector(inner: number, outer: number): string {
    const corner = (radius: number, side: number) => point(radius, (side * degrees) / 2).join(" ");
    return (
        `M${corner(outer, -1)} A${outer} ${outer} 0 0 1 ${corner(outer, 1)} ` +
        `L${corner(inner, 1)} A${inner} ${inner} 0 0 0 ${corner(inner, -1)}Z`
    );
}

/** Its rings go from the outside in, and a 0 is a hole. */
function disc(rings: Disc, level: number): SVGElement {
    const cells = rings.flatMap((ring, index) => {
        const inner = hub + (rings.length - 1 - index) * ringWidth;
        const cell = (number: number, column: number) =>
            svg(
                "g",
                { transform: `rotate(${column * degrees})` },
                svg("path", { d: sector(inner, inner + ringWidth) }),
                svg("text", { y: -inner - ringWidth / 2 }, String(number)),
            );
        return ring.flatMap((number, column) => (number === 0 ? [] : [cell(number, column)]));
    });
    const middle = [
        svg("circle", { r: hub - 9 * level }),
        svg("circle", { class: "pin", r: 2.5, cy: 9 * level - hub + 4.5 }),
    ];
    return svg("g", { class: `disc level${level}` }, ...cells, ...middle);
}

function total(sum: number, column: number, marksWrong: boolean): SVGElement {
    const [x, y] = point(rim + 19, column * degrees);
    const isMarked = marksWrong && sum !== 42;
    return svg(
        "g",
        { class: `total ${sum === 42 ? "right" : isMarked ? "wrong" : ""}` },
        isMarked && svg("path", { d: sector(hub, rim), transform: `rotate(${column * degrees})` }),
        svg("text", { x, y }, String(sum)),
    );
}
