import text from "../../../../rules/countdown.pl";
import { counted, html } from "../dom.ts";
import { type Puzzle, labelled } from "./page.ts";

const signs: Record<string, string> = { "*": "×", "/": "÷", "-": "−" };
const mostNumbers = 10;

export const countdown: Puzzle = {
    name: "countdown",
    title: "Countdown",
    about:
        "Keep the numbers in order, use each once, and join them with + − × ÷ and brackets. The puzzle is Alex " +
        "Bellos's, as worked by Peter Norvig.",
    files: [{ name: "countdown.pl", text }],
    query: "expression([1,2,3,4], 24, Expression)",
    create() {
        const picture = html("p", { class: "sum" });
        return {
            fields: [
                labelled("Numbers", html("input", { name: "numbers", value: "10 9 8 7 6 5 4 3 2 1", size: 22 })),
                labelled(
                    "Target",
                    html("input", { name: "target", value: new Date().getFullYear(), inputmode: "numeric", size: 7 }),
                ),
            ],
            picture,
            async draw({ field, once }) {
                const Numbers = wholeNumbers(field("numbers"));
                const [Target, ...others] = wholeNumbers(field("target"));
                if (Numbers.length === 0 || Numbers.length > mostNumbers)
                    throw new Error(`Give from 1 to ${mostNumbers} numbers.`);
                if (Target === undefined || others.length > 0) throw new Error("Give one target.");
                const goal =
                    "index(Numbers, _Index), example(_Index, Numbers, Target, Count, _Sum), " +
                    'format(string(Sum), "~w", [_Sum])';
                const { Count = 0, Sum = "" } =
                    (await once<{ Count: number; Sum: string }>(goal, { Numbers, Target })) ?? {};
                const marks = Count === 0 ? [...Numbers.map(String), "≠"] : [...(Sum.match(/\d+|\S/g) ?? []), "="];
                const drawn = marks.map((mark) =>
                    html("span", { class: /\d/.test(mark) && "tile" }, signs[mark] ?? mark),
                );
                picture.replaceChildren(...drawn, html("span", { class: "tile target" }, String(Target)));
                return Count === 0 ? `${Target} cannot be made.` : `${Target} can be made in ${counted(Count, "way")}.`;
            },
        };
    },
};

function wholeNumbers(text: string): bigint[] {
    const words = text.split(/[\s,]+/).filter(Boolean);
    const stray = words.find((word) => !/^-?\d{1,15}$/.test(word));
    if (stray !== undefined) throw new Error(`“${stray}” is not a whole number of up to 15 digits.`);
    return words.map(BigInt);
}
