#include "process.hpp"

TEST_CASE("program: -g and -t give the exit status") {
    CHECK(run({"-g", "write(a)", "-g", "write(b)", "-t", "halt"}).out == "ab");
    CHECK(run({"-g", "true", "-t", "halt"}).status == 0);
    CHECK(run({"-g", "fail", "-g", "halt(5)"}).status == 1);
    CHECK(run({"-g", "throw(x)"}).status == 2);
    CHECK(run({"-g", "halt(5)"}).status == 5);
    CHECK(run({"-t", "fail"}).status == 1);
    CHECK(run({"missing.pl", "-t", "halt"}).status == 2);
}

TEST_CASE("program: starting with a plain file loads no library") {
    const Folder folder;
    folder.write("plain.pl", "p(1).\n");
    const std::string modules = "forall(current_module(M), writeln(M))";
    CHECK(run({"plain.pl", "-g", modules, "-t", "halt"}, "", folder).out == "system\nuser\n");
}

TEST_CASE("program: -e prints every answer") {
    CHECK(run({"-e", "member(X, [1, \"a\"])"}).out == "X = 1.\nX = \"a\".\n");
    CHECK(run({"-e", "between(1, inf, X)", "--limit", "2"}).out == "X = 1.\nX = 2.\n");
    const Run none = run({"-e", "write(a), fail"});
    CHECK(none.out == "a\nfalse.\n");
    CHECK(none.status == 1);
    CHECK(run({"-e", "foo("}).status == 2);

    const Folder folder;
    folder.write("bad.pl", "good.\nbad bad.\n");
    const Run bad = run({"bad.pl", "-e", "good"}, "", folder);
    CHECK(bad.status == 2);
    CHECK(mentions(bad.errors, "bad.pl:2:5"));
}

TEST_CASE("program: --json prints one object per answer" * doctest::skip(!CORNET_DATA)) {
    CHECK(run({"--json", "-e", R"(member(X, [1, 2.5, 'a"\n', [true, []], 1r3, f(_)]))"}).out == R"({"X":1}
{"X":2.5}
{"X":"a\"\n"}
{"X":[true,[]]}
{"X":{"rational":"1r3"}}
{"X":{"functor":"f","args":[{"variable":1}]}}
)");
    CHECK(run({"--json", "-e", "X is 2^64, Y is inf"}).out ==
          R"({"X":{"integer":"18446744073709551616"},"Y":{"float":"1.0Inf"}})"
          "\n");
    CHECK(mentions(run({"--json", "-e", "dif(X, a)"}).out, R"("_constraints":[{"functor":"dif")"));
    CHECK(run({"--json", "-e", "X = f(X)"}).status == 2);
    const std::string shared = "length(_L, 100), foldl([_, _T, f(_T, _T)]>>true, _L, a, X)";
    CHECK(mentions(run({"--json", "--max-memory", "4M", "-e", shared}).errors, "memory budget"));
    CHECK(run({"--json", "-e", "numlist(1, 200000, _L), foldl([_, _T, [_T]]>>true, _L, [], X)"}).out.size() == 400'009);
}

TEST_CASE("program: budgets end the run and are named") {
    for (const auto& [flag, value, name] : {std::tuple("--max-time", "0.05", "time"),
                                            {"--max-inferences", "5000", "inference"},
                                            {"--max-memory", "16M", "memory"}}) {
        const Run spent = run({flag, value, "-g", "assertz((grow(L) :- grow([x|L]), nonvar(L))), grow([])"});
        CHECK(spent.status == 2);
        CHECK(mentions(spent.errors, name + std::string(" budget")));
    }
    CHECK(run({"--max-inferences", "100000"}, "repeat, fail.\nX = 1.\n").out == "X = 1.\n");
}

TEST_CASE("program: --sandbox loads the files named, and no others") {
    const Folder folder;
    folder.write("rules/main.pl", ":- consult(part).");
    folder.write("rules/part.pl", "part.");
    CHECK(run({"--sandbox", "rules/main.pl", "-e", "part"}, "", folder).status == 0);
    CHECK(run({"--sandbox", "rules/main.pl", "-e", "open('rules/part.pl', read, _)"}, "", folder).status == 2);
    CHECK(run({"--sandbox"}, "read(X).\nY = 1.\n").out == "Y = 1.\n");
}

TEST_CASE("program: scripts get their arguments") {
    const Folder folder;
    const std::string main = ":- initialization(main, main).\nmain(Arguments) :- print(Arguments).\n";
    folder.write("plain.pl", main);
    folder.write("more.pl", "");
    folder.write("script", "#!/usr/bin/env cornet\n" + main);
    CHECK(run({"plain.pl", "-q", "more.pl", "one", "-g", "x.pl"}, "", folder).out == "[one,'-g','x.pl']");
    CHECK(run({"plain.pl", "--", "--iso", "more.pl"}, "", folder).out == "['--iso','more.pl']");
    CHECK(run({"script", "--help", "--", "more.pl"}, "", folder).out == "['--help',--,'more.pl']");
}

TEST_CASE("program: the puzzles load by name from any folder" * doctest::skip(!CORNET_PUZZLES)) {
    CHECK(mentions(run({"grecian", "-e", "print_solution(misprinted)"}).out, "There is no solution"));
    CHECK(cornet::Engine().consult("hyperjump").empty());
    CHECK(run({"-e", "play([1, 2, 3])"}).status == 2);
}

TEST_CASE("program: numbers on the command line are positive and decimal") {
    CHECK(run({"-e", "between(1, inf, X)", "--limit", "010"}).out.ends_with("X = 10.\n"));
    CHECK(run({"-e", "current_prolog_flag(stack_limit, X)", "--max-memory", "020MiB"}).out == "X = 20971520.\n");
    CHECK(run({"-e", "true", "--max-time", "1e300"}).status == 0);
    for (const char* option : {"--limit", "--max-memory", "--max-time", "--max-inferences"}) {
        for (const char* value : {"", "0", "-1", "0x10", "nan", "inf", "1e999", "5x"}) {
            CHECK(mentions(run({"-e", "true", option, value}).errors, option));
        }
    }
    CHECK(run({"-e", "true", "--limit", "9223372036854775808"}).status == 2);
    CHECK(run({"-e", "true", "--max-memory", "17179869185G"}).status == 2);
}

TEST_CASE("program: a bad command line is refused") {
    for (const std::vector<std::string>& arguments :
         {std::vector<std::string>{"--nonsense"}, {"-g"}, {"--json"}, {"--max-time", "-1"}, {"--max-memory", "lots"}}) {
        const Run refused = run(arguments);
        CHECK(refused.status == 2);
        CHECK_FALSE(refused.errors.empty());
    }
    CHECK(mentions(run({"--help"}).out, "--sandbox"));
    CHECK(run({"--iso", "-e", "X = \"a\""}).out == "X = [97].\n");
}

TEST_CASE("prompt: answers are printed whole, with names, constraints and cycles") {
    const auto answer = [](std::string_view query) { return run({}, query).out; };
    CHECK(answer("X = Y, Z = f(Y, _, _W, _W), _Hidden = 1.") == "X = Y,\nZ = f(Y, _, _W, _W).\n");
    CHECK(answer("length(L, 2), M = f(L).") == "L = [_A, _B],\nM = f([_A, _B]).\n");
    CHECK(answer("X = 1, Y = 1, Z = (a :- b), P = (-), Q = # .") == "X = Y, Y = 1,\nZ = (a:-b),\nP = (-),\nQ = # .\n");
    CHECK(answer("dif(X, a).") == "dif(X, a).\n");
    CHECK(answer("X = f(X), Y = g(_Z), _Z = [1|_Z].") == "X = f(X),\nY = g(_S1),\n_S1 = [1|_S1].\n");
    CHECK(mentions(answer("numlist(1, 500, L)."), "499, 500]."));
}

TEST_CASE("prompt: queries come from a pipe, and errors do not end it") {
    const Run session = run({"missing.pl"}, R"(% a comment
member(X,
       [1, 2, 3]).
;
X = 'a. b'. write(hi).
nowhere.
f(.
read(T).
term.
fail.
Y = last)");
    CHECK(session.out == "X = 1 ;\nX = 2 .\nX = 'a. b'.\nhi\ntrue.\nT = term.\nfalse.\nY = last.\n");
    CHECK(mentions(session.errors, "missing.pl"));
    CHECK(mentions(session.errors, "nowhere/0"));
    CHECK(mentions(session.errors, "syntax error"));
    CHECK(session.status == 0);
    CHECK(run({}, "halt(4).\nwrite(never).").status == 4);
}
