import text from "../../../../rules/hyperjump.pl";
import { html } from "../dom.ts";
import { type Puzzle, choice, digitsIn, labelled } from "./page.ts";

type Entry = [digits: number[], sums: string[]];
type Stage = [length: number, quota: number | "all", entries: Entry[]];

const game = `
    game(Rule, Pool, 5, _Game), points(_Game, Score),
    findall([_Length, _Quota, _Entries],
            ( member(_Length-_Sequences, _Game), stage(_Length, _Quota),
              findall([_S, _Sums], ( member(_S, _Sequences), findall(_Sum, step(Rule, _S, _Sum), _Sums) ), _Entries) ),
            Stages)`;

export const hyperjump: Puzzle = {
    name: "hyperjump",
    title: "Hyperjump",
    about:
        "In this game from Quanta Magazine, each digit must be the last digit of a sum made from those just before" +
        " it, and a 9 ends the trip. Type the day's eight digits.",
    files: [{ name: "hyperjump.pl", text }],
    query: "hyperjump([1,8,1,8,7,4,3,7], 5, Sequence)",
    create() {
        const picture = html("div");
        return {
            fields: [
                labelled(
                    "Digits",
                    html("input", { name: "digits", value: "18187437", inputmode: "numeric", size: 14 }),
                ),
                labelled("Rule", choice("rule", { full: "Full", basic: "Basic: single digits only" })),
            ],
            picture,
            async draw({ field, once }) {
                const Pool = digitsIn(field("digits"));
                if (Pool.length !== 8) throw new Error(`A game has 8 digits, and this has ${Pool.length}.`);
                const found = await once<{ Score: number; Stages: Stage[] }>(game, { Rule: field("rule"), Pool });
                picture.replaceChildren(...(found?.Stages ?? []).flatMap(stage));
                return `The best score is ${found?.Score ?? 0}.`;
            },
        };
    },
};

function stage([length, quota, entries]: Stage): HTMLElement[] {
    const heading = html(
        "h3",
        {},
        `Length ${length}: ${quota === "all" ? `all ${entries.length}` : `${entries.length} of ${quota}`}`,
    );
    const trip = ([digits, sums]: Entry) =>
        html(
            "li",
            {},
            html("span", { class: "trip" }, ...digits.map((digit) => html("span", {}, String(digit)))),
            html("small", {}, ...sums.map((sum) => html("span", {}, sum))),
        );
    return [heading, html("ul", {}, ...entries.map(trip))];
}
