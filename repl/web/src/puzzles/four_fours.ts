import text from "../../../../rules/four_fours.pl";
import operators from "../../../../rules/four_fours/operators.pl";
import printing from "../../../../rules/four_fours/printing.pl";
import search from "../../../../rules/four_fours/search.pl";
import { html } from "../dom.ts";
import { type Puzzle, choice, digitsIn, labelled } from "./page.ts";

const table = `
    first_gap(Set, Digits, Gap),
    findall(_Text,
            ( between(1, Gap, _Next), _N is _Next - 1,
              lightest(Set, Digits, _N, _Sum, _), expression_text(_Sum, _Text) ),
            Sums)`;

const sets = {
    plain: "None",
    percent: "Percent",
    repeating: "Repeating decimals",
    double_factorial: "Double factorial",
    gamma: "Gamma function",
    primes: "Counting primes",
};

export const fourFours: Puzzle = {
    name: "four_fours",
    title: "Four 4s",
    about:
        "Use the digits in order, each once, to make 0, 1, 2 and so on. Each number gets its simplest expression. " +
        "A year's digits work too.",
    files: [
        { name: "four_fours.pl", text },
        ...Object.entries({ operators, search, printing }).map(([name, text]) => ({
            name: `four_fours/${name}.pl`,
            text,
        })),
    ],
    query: "lightest(plain, [4,4,4,4], 19, Expression, Weight)",
    create() {
        const picture = html("ul", { class: "cards" });
        return {
            fields: [
                labelled("Digits", html("input", { name: "digits", value: "4444", inputmode: "numeric", size: 7 })),
                labelled("More operators", choice("set", sets)),
            ],
            picture,
            async draw({ field, once }) {
                const Digits = digitsIn(field("digits"));
                if (Digits.length < 1 || Digits.length > 4) throw new Error("Give from 1 to 4 digits.");
                const { Gap = 0, Sums = [] } =
                    (await once<{ Gap: number; Sums: string[] }>(table, { Set: field("set"), Digits })) ?? {};
                picture.replaceChildren(
                    ...Sums.map((sum, number) => html("li", {}, html("b", {}, String(number)), " ", sum)),
                );
                return `The first number that cannot be made is ${Gap}.`;
            },
        };
    },
};
