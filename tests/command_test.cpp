// Rule files as commands: the puzzles, and a user's own.
// Needs: PUZZLES TABLING CONSTRAINTS EXPLAIN DATA
#include "process.hpp"

namespace {

Run command(const std::string& line, const Folder& folder = {}) {
    std::istringstream text(line);
    return run({std::istream_iterator<std::string>(text), {}}, "writeln(prompt).\n", folder);
}

void check_prints(const std::string& line, int status, std::string_view part, const Folder& folder = {}) {
    const Run result = command(line, folder);
    INFO(line, " printed ", result.out, result.errors);
    CHECK(result.status == status);
    CHECK(mentions(result.out, part));
    CHECK(result.errors.empty());
    CHECK_FALSE(mentions(result.out, "prompt\n"));
}

void check_refuses(const std::string& line, const std::string& complaint, const Folder& folder = {}) {
    const Run result = command(line, folder);
    INFO(line);
    CHECK(result.status == 2);
    CHECK(result.errors == "error: " + complaint + '\n');
    CHECK(result.out.empty());
}

constexpr std::array puzzle_names{"aptitude", "countdown", "four_fours", "grecian", "hyperjump",
                                  "knights",  "nonogram",  "sudoku",     "tiles"};
constexpr const char* sudoku_cells =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";

}  // namespace

TEST_CASE("command: each puzzle is solved, and the status says whether it has a solution") {
    for (const char* digits : {"18187437", "1 8 1 8 7 4 3 7", "1,8,1,8,7,4,3,7", "1, 8, 1 8 7437", "[1,8,1,8,7,4,3,7]"})
        check_prints("hyperjump " + std::string(digits), 0, "Score: 27\n");
    check_prints("hyperjump --basic 44731185", 0, "Score: 6\n");
    check_prints("hyperjump 74323344", 1, "Score: 0\n");
    check_prints("countdown 2016", 0, "44,499 ways");
    for (const char* words :
         {"24 --numbers 1,2,3,4", "--numbers=1,2,3,4 24", "24 --numbers 1 2 3 4", "--numbers 1 2 3 4 24"})
        check_prints("countdown " + std::string(words), 0, "24 = 1*(2*(3*4))\n");
    check_prints("countdown -1 --numbers 1,2", 0, "-1 = 1-2\nThat is the only way");
    check_prints("countdown 10 --numbers 4,4,4,4", 1, "10 cannot be made");
    check_prints("countdown 3 --to 40 --numbers 2,2", 0, "     4          2  2*2\n     5          0  none\n");
    check_prints("countdown 5 --to 6 --numbers 2,2", 1, "none");
    check_prints("four_fours 2027", 0, "  1 = 2^(0*27)\n");
    check_prints("four_fours 2027 --year", 0, " 10 = 2*(0-2+7)\n");
    check_prints("four_fours --year 2020", 1, "  7 cannot be made\n");
    check_prints("four_fours 2020 --with trig", 0, " 28 cannot be made\n");
    check_prints("four_fours 4", 1, "  0 cannot be made\n");
    check_prints("tiles 952 25 50 75 100 3 6", 0, " = 952\n");
    check_prints("tiles 340 25,50,75,100,3,6", 1, "340 cannot be made. The nearest is 341");
    check_prints("grecian correct", 0, "0 0 6 7 2");
    check_prints("grecian misprinted", 1, "There is no solution");
    check_prints("aptitude propp", 0, "D  A  D  B  E  D  D  E  D  A  B  A  D  B  A  D  B  A  B  E");
    check_prints("sudoku " + std::string(sudoku_cells), 0, "| 5 3 4 | 6 7 8 | 9 1 2 |");
    check_prints("sudoku 55" + std::string(79, '.'), 1, "There is no solution");
    check_prints("nonogram key", 0, "This is the only solution");
    check_prints("knights pair", 0, "Ann is a knight.\nBob is a knave.\n");
    check_prints("knights A says I am a knave", 1, "There is no solution");
    CHECK(run({"knights", "A: \"we are both knaves\"", "B says A is a knave"})
              .out.starts_with("A is a knave.\nB is a kni"));
}

TEST_CASE("command: puzzles come from files, as people save them") {
    const Folder folder;
    folder.write("discs", "# bottom\n40 1\n1 1\n\n\n41 . % top\n");
    check_prints("grecian discs", 1, "There is no solution", folder);
    folder.write("discs",
                 "\xEF\xBB\xBF"
                 "40, 1\r\n# inner\r\n2\t1\r\n \r\n41 .\r\n\r\n");
    check_prints("grecian discs", 0, "Turns, bottom disc first: 0 1\n", folder);
    std::string grid;
    for (std::size_t row = 0; row < 9; ++row) grid += std::string(sudoku_cells).substr(9 * row, 9) + "\r\n";
    folder.write("sudoku/1", "# from the paper\r\n" + grid);
    check_prints("sudoku sudoku/1", 0, "| 3 4 5 | 2 8 6 | 1 7 9 |", folder);
    folder.write("clues.csv", "1,1\n0\n\n1\n0\n1");
    check_prints("nonogram clues.csv", 0, "██ ·██\n · · ·\n", folder);
    folder.write("island.txt",
                 "Zoë says Bo is a knave\nBo says: \xE2\x80\x9CZoë and I are both knights.\xE2\x80\x9D\n");
    check_prints("knights island.txt", 0, "Zoë is a knight.\nBo is a knave.\n", folder);

    folder.write("sheet.csv", "40;1\n2;1\n;\n\"41\";\n");
    check_prints("grecian sheet.csv", 0, "Turns, bottom disc first: 0 1\n", folder);
    std::string sheet;
    for (std::size_t i = 0; i < 81; ++i)
        sheet += std::string(sudoku_cells[i] == '.' ? 0 : 1, sudoku_cells[i]) + (i % 9 == 8 ? '\n' : ',');
    CHECK(mentions(run({"sudoku", "-"}, sheet).out, "| 3 4 5 | 2 8 6 | 1 7 9 |"));

    folder.write("wide", std::string("\xFF\xFE"
                                     "5\0",
                                     4));
    check_refuses("sudoku wide", "wide: save the file as UTF-8", folder);
    folder.write("latin", "# caf\xE9\nJos\xE9 is a knight\n");
    check_refuses("knights latin", "latin:2: save the file as UTF-8", folder);
    CHECK(mentions(command("--sandbox knights latin", folder).errors, "sandbox"));
    check_refuses("sudoku discs", "discs: a sudoku has 81 cells, and this has 8", folder);
    check_refuses("grecian clues.csv", "clues.csv: [0]: a disc is ragged: every ring needs the same number of columns",
                  folder);
    check_refuses("nonogram island.txt", "island.txt:1: Zoë: this is not a number", folder);
    folder.write("commas", "40,1,\n2,1,\n\n41,,\n");
    check_refuses("grecian commas", "commas: column(3): it is empty on every disc", folder);
    folder.write("empty", "");
    check_refuses("grecian empty", "empty: the discs are a list of at least one disc, bottom one first", folder);
    folder.write("long", std::string(200'000, '1'));
    check_refuses("sudoku long", "long: it has over 100,000 characters", folder);
    std::string many;
    for (int disc = 0; disc < 9; ++disc) many += "1 2 3 4 5 6 7 8\n\n";
    folder.write("many", many);
    CHECK(mentions(command("grecian many", folder).errors, "five million arrangements"));
}

TEST_CASE("command: bad input gets one line") {
    check_refuses("hyperjump 1818743x", "1818743x: expected only digits");
    check_refuses("hyperjump 1818743", "1818743: expected 8 digits, and found 7");
    check_refuses("hyperjump --fast 18187437", "Unknown option: --fast (-h for help)");
    check_refuses("countdown soon", "soon: this is not a number");
    check_refuses("countdown 0'a", "0'a: this is not a number");
    check_refuses("countdown 1 --to", "Option --to needs a value of type integer");
    check_refuses("countdown 5 --to 4", "4: the table cannot end before it starts");
    check_refuses("four_fours 444444", "444444: expected 1 to 5 digits, and found 6");
    check_refuses("tiles 952", "952: expected 1 to 8 tiles after the target, and found 0");
    check_refuses("tiles 952 25 -3", "-3: tiles and targets are whole numbers above 0");
    check_refuses("grecian deluxe", "deluxe: it is neither correct, misprinted nor a file");
    check_refuses("aptitude long", "long: the quizzes are propp and short");
    check_refuses("sudoku 53..7", "53..7: a sudoku has 81 cells, and this has 5");
    check_refuses("sudoku ~w~n.txt", "~w~n.txt: it is neither 81 cells, a sample nor a file");
    check_refuses("nonogram teapot", "teapot: it is neither cornet, key nor a file");
    check_refuses("knights A says hello", "A says hello: expected a sentence like: Ann says Bob is a knave");
    check_refuses("hyperjmp 18187437", "cannot find the file hyperjmp\nhint: did you mean the puzzle hyperjump?");
    check_refuses("hyperjmp --basic 1", "cannot find the file hyperjmp\nhint: did you mean the puzzle hyperjump?");
    for (const std::string name : {"times", "files", "lights"})
        check_refuses(name + " 1", "cannot find the file " + name);
    CHECK_FALSE(mentions(command("-e open(hyperjmp,read,_)").errors, "hint"));
    CHECK(mentions(command("countdown 952 25 50 75").errors, "cornet tiles"));
    check_refuses("four-fours 4444", "cannot find the file 'four-fours'\nhint: did you mean the puzzle four_fours?");
}

TEST_CASE("command: the help lists the puzzles, each has its own, and what that suggests works") {
    const std::string all = run({"--help"}).out;
    for (const std::string name : puzzle_names) {
        CHECK(mentions(all, "\n  " + name + " "));
        check_prints(name + " --help", 0, "Usage: cornet " + name + " ");
        CHECK(command(name).out == "prompt\ntrue.\n");
        const std::string suggested =
            "once(" + name + ":opt_help(help(prompt), _Text)), term_string(_Goal, _Text), _Goal";
        if (name != "countdown" || !CORNET_SANITIZED) CHECK(run({name, "-e", suggested}).status == 0);
    }
}

TEST_CASE("command: the program's options come before the words, and a goal comes before the command") {
    check_prints("--sandbox hyperjump --no-native 18187437", 0, "Score: 27");
    check_prints("--sandbox sudoku " + std::string(sudoku_cells), 0, "only solution");
    CHECK(run({"--sandbox", "knights", "A says I am a knight"}).status == 0);
    CHECK(run({"sudoku", sudoku_cells + std::string(5000, ' ')}).status == 0);
    check_prints("--iso tiles 3 1 2", 0, "2 + 1 = 3");
    CHECK(mentions(command("countdown --max-time 0.05 1 --to 100000").errors, "time budget"));
    CHECK(mentions(command("--max-memory 20M four_fours 55555").errors, "memory"));
    CHECK(command("hyperjump -e current_prolog_flag(argv,A) 1 2").out == "A = ['1', '2'].\n");
    CHECK(command("hyperjump -g true 1 2").out == "prompt\ntrue.\n");
    CHECK(command("hyperjump -g true --basic").status == 2);
}

TEST_CASE("command: a user's own file can be one, and other files are as they were") {
    const Folder folder;
    folder.write("even.pl", R"(opt_help(help(header), "Tests a number.").
        opt_type(loud, loud, boolean).
        run_as_command([bug], _) :- !, broken(_), nl.
        run_as_command([slip], _) :- !, atom_length(f(x), _), nl.
        run_as_command([Word], Options) :-
            ( atom_number(Word, N) -> true ; type_error(number, Word) ),
            N mod 2 =:= 0,
            ( option(loud(true), Options) -> writeln('EVEN') ; writeln(even) ).
        broken(X) :- X > 0.
    )");
    check_prints("even.pl 4", 0, "even\n", folder);
    check_prints("even --loud -4", 0, "EVEN\n", folder);
    check_prints("--sandbox even.pl 3", 1, "", folder);
    check_prints("even.pl -h", 0, "Tests a number.\nUsage: cornet even.pl [options]\n", folder);
    check_refuses("even.pl four", "type error: expected number, found four", folder);
    const Run bug = command("even.pl bug", folder);
    CHECK(bug.status == 2);
    CHECK(mentions(bug.errors, "X > 0  % even.pl:9"));
    CHECK(mentions(command("even.pl slip", folder).errors, "% even.pl:4"));
    for (const char* clause : {"run_as_command(_, _).\n", "run_as_command(W, _), W = [] => true.\n"}) {
        folder.write("short.pl", clause);
        check_prints("short.pl --help", 0, "Usage: cornet short.pl", folder);
    }
    folder.write("short.pl", "run_as_command(_, _).\nbad bad.\n");
    CHECK(command("short.pl 1", folder).status == 2);

    folder.write("plain.pl", ":- use_module(hyperjump).\n:- initialization(writeln(loaded)).\n");
    CHECK(command("plain.pl 18187437", folder).out == "loaded\nprompt\ntrue.\n");
    CHECK(command("plain.pl --help", folder).out == run({"--help"}).out);
    CHECK(command("plain.pl --basic", folder).out.empty());
}

TEST_CASE("command: a puzzle works from its file, from a lone copy, and beside the others") {
    const std::string rules = CORNET_SOURCE_DIR "/rules/";
    const Folder folder;
    folder.write("mine.pl", read_file(rules + "four_fours.pl"));
    check_prints("mine.pl 44", 0, "  1 = 4/4\n", folder);
    check_prints("sudoku " + rules + "tiles.pl -e print_tiles([1,2],3)", 0, "2 + 1 = 3");
    folder.write("common/input.pl", ":- halt(9).\n");
    check_prints("tiles 3 1 2", 0, "2 + 1 = 3", folder);
}
