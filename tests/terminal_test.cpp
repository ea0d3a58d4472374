// What the prompt does only at a terminal.
// Needs: LINUX EDITING EXPLAIN DATA TABLING CONSTRAINTS PUZZLES PARALLEL
#include "terminal.hpp"

#include <sys/stat.h>

namespace {

void ask(Terminal& terminal, const std::string& keys) {
    terminal.expect_prompt();
    terminal.type(keys + '\r');
}

void complete(Terminal& terminal, const std::string& keys, const std::string& shown) {
    terminal.type(keys + '\t');
    terminal.expect(shown);
}

}  // namespace

TEST_CASE("terminal: keys ask for the next answer, all of them or none") {
    const Folder folder;
    Terminal terminal(folder);
    terminal.expect("Type why. to have a result explained");
    ask(terminal, "member(X, [1, 2, 3, 4]).");
    terminal.expect("X = 1 ");
    terminal.type("?");
    terminal.expect("a: all of them, Enter: stop ");
    terminal.type(" ");
    terminal.expect("X = 2 ");
    terminal.type("a");
    terminal.expect(";\r\nX = 3 ;\r\nX = 4.\x1b[2m  % no more answers");
    ask(terminal, "2 > 3.");
    terminal.expect("\x1b[31mfalse.\x1b[0m\x1b[2m  % type why. for the reason");
    ask(terminal, "why.");
    terminal.expect("It fails at:\r\n  2 > 3\r\n");
}

TEST_CASE("terminal: labels are in colour unless NO_COLOR is set") {
    const Folder folder;
    folder.write("a.pl", "a(X).\n");
    Terminal coloured(folder, {"a.pl"});
    coloured.expect("a.pl:1:3: \x1b[33mwarning:\x1b[0m singleton");
    ask(coloured, "exit.");
    coloured.expect("\x1b[31merror:\x1b[0m unknown procedure exit/0\r\n\x1b[36mhint:\x1b[0m to leave");

    Terminal plain(folder, {"a.pl"}, {{"NO_COLOR", "1"}});
    plain.expect("a.pl:1:3: warning: singleton");
    ask(plain, "exit.");
    plain.expect("\nerror: unknown procedure exit/0\r\nhint: to leave");
    ask(plain, "fail.");
    plain.expect("\nfalse.  % type why.");
}

TEST_CASE("terminal: Tab completes predicates and files, and history lasts") {
    const Folder folder;
    folder.write("orchard.pl", "windfall(apple).\nwindmill(old).\n");
    {
        Terminal first(folder);
        first.expect_prompt();
        complete(first, "[orch", "ard");
        first.type("].\r");
        first.expect("true.");
        first.expect_prompt();
        complete(first, "exists_file('orch", "ard.pl");
        complete(first, "'), atom_len", "gth");
        first.type("(abc, N).\r");
        first.expect("N = 3.");
        first.expect_prompt();
        complete(first, "wind", "windfall  windmill");
        complete(first, "f", "all");
        first.type("(X).\r");
        first.expect("X = apple.");
    }
    Terminal second(folder, {"orchard.pl"});
    ask(second, "\x1b[A");
    second.expect("X = apple.");
}

TEST_CASE("terminal: answers are laid out to the window, and only huge ones are cut") {
    const Folder folder;
    Terminal terminal(folder);
    ask(terminal, "findall(_R, (member(_N, [1, 95, 200]), _M is _N + 9, numlist(_N, _M, _R)), Grid).");
    terminal.expect(
        "Grid = [[  1,   2,   3,   4,   5,   6,   7,   8,   9,  10],\r\n"
        "        [ 95,  96,  97,  98,  99, 100, 101, 102, 103, 104],\r\n"
        "        [200, 201, 202, 203, 204, 205, 206, 207, 208, 209]].");
    ask(terminal, "numlist(1, 30, L).");
    terminal.expect("19, 20,\r\n     21, 22, 23, 24, 25, 26, 27, 28, 29, 30].");
    ask(terminal, "numlist(1, 2000, L).");
    terminal.expect(" lines in all: type whole. to see them)");
    ask(terminal, "whole.");
    terminal.expect(" 2000]");
}

TEST_CASE("terminal: a long query has a status line, and Ctrl-C keeps the program") {
    const Folder folder;
    folder.write("a.pl", "married(X, Y) :- married(Y, X).\nkept(yes).\n");
    Terminal terminal(folder, {"a.pl"});
    ask(terminal, "married(ann, bob).");
    terminal.expect(" s, ");
    terminal.expect(" inferences, ");
    terminal.expect(" MB; Ctrl-C stops");
    terminal.type("\x03");
    terminal.expect("Interrupted.\r\nThis call repeats:\r\n  married(ann, bob)  % a.pl:1\r\n  married(bob, ann)");
    terminal.expect("declare :- table married/2.");
    ask(terminal, "X = 'open.");
    terminal.expect("the query needs a full stop, or has an open quote; Ctrl-C drops it");
    terminal.expect_prompt("|    ");
    terminal.type("\x03");
    ask(terminal, "kept(X).");
    terminal.expect("X = yes.");
}

TEST_CASE("terminal: [user]., make. and the tracer's keys") {
    const Folder folder;
    const std::string file = folder.write("a.pl", "size(1).\n");
    Terminal terminal(folder, {"a.pl"});
    ask(terminal, "[user].");
    terminal.expect("% type clauses, and then Ctrl-D on a line of its own");
    terminal.expect_prompt("|: ");
    terminal.type("big :- size(N), N > 1.\r");
    terminal.expect("\n");
    terminal.expect_prompt("|: ");
    terminal.type("\x04");
    terminal.expect("\ntrue.");

    folder.write("a.pl", "size(2).\nother :- sise(_).\n");
    last_write_time(std::filesystem::path(file), std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
    ask(terminal, "make.");
    terminal.expect("% reloaded a.pl");
    terminal.expect("a.pl:2:10: ");
    terminal.expect("did you mean size/1?");

    ask(terminal, "trace, big.");
    for (const auto& [port, key] :
         {std::pair("Call: (1) big ? ", "\r"), {"Call: (2) size(_) ? ", "s"}, {"Exit: (2) size(2) ? ", "l"}}) {
        terminal.expect_prompt(port);
        terminal.type(key);
    }
    terminal.expect("leap\r\ntrue.");
}

TEST_CASE("terminal: a pasted tab is a tab, and a paste may hold several queries") {
    const Folder folder;
    folder.write("a.pl", "apples(1).\n");
    Terminal terminal(folder, {"a.pl"});
    ask(terminal, "X\t= apple\t,\r\tatom_codes('a\tb',\tCodes).");
    terminal.expect("X = apple,\r\nCodes = [97, 9, 98].");
    ask(terminal, "member(X, [1, 2]).\rnumlist(1, 3, L).");
    terminal.expect("X = 1 .");
    terminal.expect("L = [1, 2, 3].");
    ask(terminal, "member(X, [1, 2, 3, 4]).");
    terminal.expect("X = 1 ");
    terminal.type("na\r");
    terminal.expect("X = 4.");
    terminal.expect_prompt();
    terminal.expect_prompt();
    terminal.type("\t");
    terminal.expect("\x1b[8C");
    terminal.type("Y is 6 * 7.\r");
    CHECK_FALSE(mentions(terminal.expect("Y = 42."), "abolish"));
}

TEST_CASE("terminal: a key of several bytes is one key, after an answer and in the tracer") {
    const Folder folder;
    Terminal terminal(folder);
    for (const char* key : {"\x1b[A", "\x1bOB", "\x1b[1;5C", "\x1b[15~", "\x1b", "é"}) {
        ask(terminal, "member(X, [1, 2]).");
        terminal.expect("X = 1 ");
        terminal.type(key);
        ask(terminal, "Y is 6 * 7.");
        terminal.expect("Y = 42.");
    }
    ask(terminal, "trace, atom(a).");
    terminal.expect_prompt("Call: (1) atom(a) ? ");
    terminal.type("\x1b[D");
    terminal.expect_prompt("abandon the query\r\n   Call: (1) atom(a) ? ");
    terminal.type("n");
    terminal.expect("nodebug\r\ntrue.");
}

TEST_CASE("terminal: two prompts keep each other's history") {
    const Folder folder;
    Terminal first(folder);
    Terminal second(folder);
    first.expect("Cornet");
    second.expect("Cornet");
    for (const auto& [terminal, name] : {std::pair(&first, "one"), {&second, "two"}, {&first, "three"}}) {
        ask(*terminal, "atom_length(" + std::string(name) + ", N).");
        terminal->expect("N = ");
    }
    ask(second, "\x1b[A");
    second.expect("atom_length(two, N).");
    second.expect("N = 3.");
    Terminal third(folder);
    ask(third, "\x1b[A\x1b[A");
    third.expect("N = 5.");
    const std::string saved = read_file(folder.path / ".cornet_history");
    for (const char* name : {"(one", "(two", "(three"}) CHECK(mentions(saved, name));
}

TEST_CASE("terminal: completion offers no internal name, and only whole characters") {
    const Folder folder;
    folder.write("a.pl", "café(1).\ncafè(2).\n");
    Terminal terminal(folder, {"a.pl"});
    terminal.expect_prompt();
    terminal.type("prompt\t");
    CHECK_FALSE(mentions(terminal.expect("prompt1  \r\n"), "prompt_"));
    terminal.type("\x15");
    complete(terminal, "caf", "cafè  café");
    terminal.type("é(X).\r");
    terminal.expect("X = 1.");
    CHECK(run({"-e", "member(P, [run_m, check_f, '$']), prompt_completions(P, [_|_])"}).status == 1);
}

TEST_CASE("terminal: a signal ends the prompt alone, and leaves the terminal as it was") {
    for (const int signal : {SIGTERM, SIGHUP}) {
        for (const bool has_answer : {false, true}) {
            const Folder folder;
            Terminal terminal(folder, {}, {}, Terminal::Company::bystander);
            terminal.expect_prompt();
            if (has_answer) terminal.type("member(X, [1, 2]).\r");
            if (has_answer) terminal.expect("X = 1 ");
            kill(terminal.program(), signal);
            terminal.expect("bystander saw signal " + std::to_string(signal));
            CHECK(terminal.has_usual_modes());
        }
    }
}

TEST_CASE("terminal: a line being typed outlasts a new window size") {
    const Folder folder;
    Terminal terminal(folder);
    terminal.expect_prompt();
    terminal.type("X is 6 *");
    terminal.expect("6 *");
    kill(terminal.program(), SIGWINCH);
    terminal.type(" 7.\r");
    terminal.expect("X = 42.");
}

TEST_CASE("terminal: the status line names a recursion that grows, and shows progress") {
    const Folder folder;
    folder.write("a.pl", R"(
        odd(N) :- even(M), N is M + 1.
        even(N) :- between(1, 50, K), K > 49, odd(M), N is M + 1.
        spin(X, Y) :- spin(Y, X).
        slow :- concurrent_maplist([_]>>(print_message(silent, progress(1, 4)), spin(1, 2)), [a, b]).
    )");
    Terminal terminal(folder, {"a.pl"});
    for (const auto& [query, shown] : {std::pair("writeln(first), odd(N).", "/1 repeats: "),
                                       {"spin(1, 2).", "in spin/2: "},
                                       {"slow.", "25% done: "}}) {
        ask(terminal, query);
        terminal.expect(shown);
        terminal.type("\x03");
        terminal.expect("Interrupted.");
    }
    Terminal(folder, {"a.pl", "-e", "odd(N)"}).expect("/1 repeats: ");
    Terminal(folder, {"countdown", "1", "--to", "100000"}).expect("% done: ");
}

TEST_CASE("terminal: a puzzle's prompt says what to type") {
    const Folder folder;
    Terminal terminal(folder, {"hyperjump"});
    terminal.expect("Try this:  play([1,8,1,8,7,4,3,7]).\r\nFor more:  help(hyperjump).\r\n");
    ask(terminal, "help(hyperjump).");
    terminal.expect("a game from Quanta Magazine");
    terminal.expect("play(+Pool)");
    terminal.expect("From a shell:  cornet hyperjump --help");
}

TEST_CASE("prompt: a terminal has keys, history, Ctrl-C and Ctrl-D") {
    const Folder folder;
    Terminal terminal(folder);
    terminal.expect_prompt();
    terminal.type("member(X,\r");
    terminal.expect_prompt("|    ");
    terminal.type("[1, 2, 3]).\r");
    terminal.expect("X = 1 ");
    terminal.type(";");
    terminal.expect("X = 2 ");
    terminal.type("\r");

    terminal.expect_prompt();
    terminal.type(
        "X is 6 * 8\x7f"
        "7.\r");
    terminal.expect("X = 42.");
    terminal.expect_prompt();
    terminal.type("\x1b[A\r");
    terminal.expect("X = 42.");

    terminal.expect_prompt();
    terminal.type("X is 2 + 2, format('~w!~n', [X]), repeat, fail.\r");
    terminal.expect("4!");
    terminal.type("\x03");
    terminal.expect("Interrupted.");
    terminal.expect_prompt();
    terminal.type("\x04");
    CHECK(terminal.wait() == 0);
    CHECK(mentions(read_file(folder.path / ".cornet_history"), "member"));
}

TEST_CASE("terminal: a slow load has a status line") {
    const Folder folder;
    const std::filesystem::path pipe = folder.path / "slow.jsonl";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    Terminal terminal(folder, {"slow.jsonl", "-e", "aggregate_all(count, slow(_), N)"});
    {
        std::ofstream out(pipe);
        out << "1\n" << std::flush;
        usleep(600'000);
        for (int i = 1; i < 20'000; ++i) out << "1\n";
    }
    terminal.expect("loading slow.jsonl: ");
    terminal.expect("\r\x1b[KN = 20000.");
}
