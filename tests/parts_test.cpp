// Whatever a build leaves out says so.
#include "process.hpp"

TEST_CASE("a predicate or a library either works, or names the part that it lacks") {
    struct Use {
        bool is_there;
        std::string goal;
        std::string part;
    };
    const Folder folder;
    const std::string table = folder.write("a.csv", "name\nann\n");
    for (const Use& use : std::vector<Use>{
             {CORNET_TABLING, "table(t/1)", "tabling"},
             {CORNET_TABLING, "abolish_table_subgoals(t(_))", "tabling"},
             {CORNET_CONSTRAINTS, "use_module(library(clpfd))", "constraint solvers"},
             {CORNET_CONSTRAINTS, "use_module(library(clpb))", "constraint solvers"},
             {CORNET_CONSTRAINTS, "'#\\\\='(1, 2)", "constraint solvers"},
             {CORNET_EXPLAIN, "why(true, _)", "explanations"},
             {CORNET_EXPLAIN, "check", "explanations"},
             {CORNET_DATA, "atom_json_dict('1', _, [])", "JSON"},
             {CORNET_DATA, "consult('" + table + "')", "JSON or data files"},
             {CORNET_PUZZLES, "use_module(library(puzzles/hyperjump))", "puzzles"},
             {true, "abolish_all_tables, dynamic(d/1 as incremental), assertz(d(1)), d(_)", ""},
             {true, "concurrent_maplist(succ, [1], [2])", ""},
         }) {
        CAPTURE(use.goal);
        cornet::Engine engine;
        engine.set_permissions({.files = true});
        if (use.is_there) {
            CHECK(engine.ask(use.goal));
        } else {
            const std::string text = thrown_by([&] { engine.ask(use.goal); }).what();
            CHECK_MESSAGE((mentions(text, "Cornet has no " + use.part) && mentions(text, "in this build")), text);
        }
    }
}

TEST_CASE("the program reports errors, lists clauses and runs commands with any parts") {
    const Run mistaken = session("p(X) :- q(X, Lonely).\nq(a b).\n", "listing(p/1).\np(_).\nmake.\n");
    CHECK(mentions(mistaken.errors, "a.pl:2"));
    CHECK(mentions(mistaken.errors, "unknown procedure q/2"));
    CHECK(mentions(mistaken.out, "q(X, "));
    const Folder folder;
    folder.write("a.pl", "run_as_command(Words, _) :- print(Words).");
    CHECK(run({"a.pl", "café"}, "", folder).out == "[café]");
}
