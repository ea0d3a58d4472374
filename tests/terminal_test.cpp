// What the prompt does only at a terminal.
#include "process.hpp"

namespace {

void ask(Terminal& terminal, const std::string& keys) {
    terminal.expect_prompt();
    terminal.type(keys + '\r');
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
        ask(first, "[orch\t].");
        first.expect("true.");
        ask(first, "exists_file('orch\t'), atom_len\t(abc, N).");
        first.expect("N = 3.");
        first.expect_prompt();
        first.type("wind\t");
        first.expect("windfall  windmill");
        first.type("f\t(X).\r");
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
