import text from "../../../../rules/aptitude.pl";
import { html } from "../dom.ts";
import { type Puzzle, choice, labelled } from "./page.ts";

type Question = [statement: string, options: string[]];

const letters = "abcde";

const questions = `
    _Style = [spacing(next_argument), module(aptitude)],
    findall([_Text, _Texts],
            ( question(Quiz, _, _Statement, '___', _Options),
              maplist([_Term, _Shown]>>format(string(_Shown), "~W", [_Term, _Style]),
                      [_Statement|_Options], [_Text|_Texts]) ),
            Questions)`;

export const aptitude: Puzzle = {
    name: "aptitude",
    title: "Aptitude Test",
    about:
        "Each of Jim Propp's twenty questions is about the answers to the others. They are shown as the rules " +
        "state them: an option fills in the blank.",
    files: [{ name: "aptitude.pl", text }],
    query: "answers(Letters)",
    create() {
        const picture = html("ol", { class: "sheet" });
        return {
            fields: [labelled("Quiz", choice("quiz", { propp: "Propp's twenty questions", short: "Five questions" }))],
            action: "Solve",
            picture,
            async draw({ field, isSolving, once }) {
                const Quiz = field("quiz");
                const { Questions = [] } = (await once<{ Questions: Question[] }>(questions, { Quiz })) ?? {};
                const solved = isSolving
                    ? await once<{ Sheets: string[][] }>("findall(_Sheet, quiz_answers(Quiz, _Sheet), Sheets)", {
                          Quiz,
                      })
                    : undefined;
                const [sheet, ...others] = solved?.Sheets ?? [];
                picture.replaceChildren(...Questions.map((each, index) => question(each, sheet?.[index])));
                if (sheet === undefined) return isSolving ? "No answers fit." : "";
                return `${sheet.join(" ").toUpperCase()}. ${others.length === 0 ? "No other answers fit." : "Other answers fit too."}`;
            },
        };
    },
};

function question([statement, options]: Question, answer?: string): HTMLElement {
    const option = (words: string, index: number) => {
        const letter = letters.charAt(index);
        return html(letter === answer ? "mark" : "span", {}, html("b", {}, letter.toUpperCase()), words);
    };
    return html("li", {}, html("code", {}, statement), html("div", {}, ...options.map(option)));
}
