// What a host sees of tables: undefined answers, and a cache that keeps within the budgets.
// Needs: TABLING DATA
#include <cornet/cornet.h>

#include "process.hpp"

using cornet::Engine;

namespace {

constexpr std::size_t megabyte = 1 << 20;

Engine squaring(std::size_t memory) {
    Engine engine({.max_memory = memory});
    engine.consult_text(R"(
        :- table square/2, digit/1.
        square(N, S) :- S is N * N.
        digit(D) :- between(0, 9, D).
        squares(From, To) :- forall(between(From, To, N), (square(N, S), S =:= N * N)).
    )");
    return engine;
}

std::size_t table_space_used(Engine& engine) {
    return engine.once("statistics(table_space_used, B)").value().get<std::size_t>("B");
}

}  // namespace

TEST_CASE("tables: only a query gives an undefined answer, and marks it") {
    Engine engine;
    engine.consult_text("p(1) :- undefined.  p(2).  p(3) :- undefined.  :- undefined.");
    std::string marks;
    for (const auto& answer : engine.query("p(_)")) marks += answer.is_undefined() ? '?' : '!';
    CHECK(marks == "?!?");
    CHECK(engine.once("p(X)").value().get<int>("X") == 2);
    CHECK_FALSE(engine.once("p(3)"));
    CHECK_FALSE(engine.ask("p(1)"));
    CHECK(engine.ask("true"));

    engine.define("host_believes", [&](const cornet::Term& goal) { return engine.ask("G", {{"G", goal}}); });
    CHECK(all_x(engine, "undefined, member(X, [1, 2]), host_believes(p(X))") == "[2]");
}

TEST_CASE("tables: C marks an undefined answer, or passes over it") {
    cornet_engine* engine = nullptr;
    REQUIRE(cornet_engine_new(nullptr, &engine) == CORNET_OK);
    CHECK(cornet_once(engine, cornet_text_of("undefined"), nullptr, 0, nullptr, nullptr) == CORNET_NO_ANSWER);
    cornet_prepared* goal = nullptr;
    REQUIRE(cornet_prepare(engine, cornet_text_of("undefined ; true ; undefined"), &goal) == CORNET_OK);
    cornet_query* query = nullptr;
    REQUIRE(cornet_query_open(engine, goal, nullptr, 0, nullptr, &query) == CORNET_OK);
    for (const bool is_undefined : {true, false}) {
        cornet_answer* answer = nullptr;
        REQUIRE(cornet_query_next(query, &answer) == CORNET_OK);
        CHECK(cornet_answer_is_undefined(answer) == is_undefined);
        cornet_answer_free(answer);
    }
    CHECK(cornet_query_next(query, nullptr) == CORNET_NO_ANSWER);
    cornet_query_close(query);
    cornet_prepared_free(goal);
    cornet_engine_free(engine);
}

TEST_CASE("tables: the program takes no undefined answer for a success") {
    const Run doubtful = run({"-e", "X = 1, undefined"});
    CHECK(doubtful.out == "X = 1,\nundefined.\n");
    CHECK(doubtful.status == 1);
    CHECK(run({"-e", "undefined ; true"}).status == 0);
    CHECK(run({"--json", "-e", "undefined"}).status == 1);
    CHECK(run({"-g", "undefined", "-t", "halt"}).status == 1);
    CHECK(run({}, "undefined.\ntrue.\n").out == "undefined.\ntrue.\n");
    const Folder folder;
    CHECK(run({folder.write("a.pl", ":- initialization(main, main).  main :- undefined.")}).status == 1);
}

TEST_CASE("tables: a misspelt option gets a warning, and the predicate is dynamic") {
    const Folder folder;
    const Run result =
        run({folder.write("a.pl", "\n:- dynamic f/1 as (shared, incremantal).\n"), "-e", "assertz(f(1))"});
    CHECK(mentions(result.errors, "a.pl:2: warning: the option incremantal has no effect"));
    CHECK(result.out == "true.\n");
}

TEST_CASE("tables: ever new calls keep running, and leave room for other things") {
    Engine engine = squaring(4 * megabyte);
    CHECK(engine.ask("squares(1, 50000)"));
    CHECK(table_space_used(engine) > megabyte);
    CHECK(engine.ask("numlist(1, 100000, L), sum_list(L, _)"));
    CHECK(engine.ask("squares(1, 50000)"));
    CHECK(engine.ask("forall(between(1, 15000, N), assertz(fact(N)))"));
}

TEST_CASE("tables: ten million distinct calls run in 64 MB" * doctest::test_suite("slow")) {
    CHECK(squaring(64 * megabyte).ask("squares(1, 10000000)"));
}

TEST_CASE("tables: the least recently used go first, and none that is being read") {
    Engine engine = squaring(64 * megabyte);
    engine.ask("set_prolog_flag(table_space, 50000)");
    cornet::Query reader = engine.query("digit(X)");
    REQUIRE(reader.next());
    REQUIRE(engine.ask("forall(between(1, 2000, N), (square(0, _), square(N, _)))"));
    CHECK(table_space_used(engine) <= 50000);
    CHECK(all_x(engine, "member(X, [0, 1, 1000, 2000]), current_table(square(X, _), _)") == "[0,2000]");
    CHECK(engine.ask("current_table(digit(_), _)"));
    CHECK(std::ranges::distance(reader) == 9);

    Engine clone = engine.clone();
    CHECK(clone.ask("current_prolog_flag(table_space, 50000), squares(1, 2000)"));
    CHECK(table_space_used(clone) <= 50000);

    engine.ask("set_prolog_flag(table_space, 0)");
    CHECK(table_space_used(engine) == 0);
    CHECK(engine.ask("squares(1, 10)"));
    CHECK(formal_of(engine, "set_prolog_flag(table_space, lots)") == "type_error(integer,lots)");
}

TEST_CASE("tables: a query's own budget is not raised by the cache") {
    Engine engine = squaring(64 * megabyte);
    REQUIRE(engine.ask("squares(1, 40000)"));
    CHECK(engine.ask("squares(40001, 80000)", {}, {.memory = megabyte}));
    CHECK_THROWS_AS(engine.ask("numlist(1, 200000, L), sum_list(L, _)", {}, {.memory = megabyte}), cornet::BudgetError);
}

TEST_CASE("tables: incremental ones are a cache too, and still follow the facts") {
    Engine engine({.max_memory = 4 * megabyte});
    engine.consult_text(R"(
        :- dynamic (open/0, barred/1) as incremental.  open.
        :- table (is_open/0, admits/1) as incremental.
        is_open :- open.
        admits(N) :- is_open, \+ barred(N).
    )");
    CHECK(engine.ask("forall(between(1, 50000, N), admits(N))"));
    engine.add_facts("barred", std::vector{std::tuple(1), std::tuple(50000)});
    CHECK(all_x(engine, "member(X, [1, 2, 49999, 50000]), admits(X)") == "[2,49999]");
    CHECK(engine.clone().ask("admits(3), retract(open), \\+ admits(3)"));
    CHECK(engine.ask("admits(3), retract(open), forall(between(1, 50000, N), \\+ admits(N))"));
}

TEST_CASE("tables: a reader in a clone outlives the predicate") {
    Engine original;
    original.consult_text(":- table doubt/1 as dynamic.  doubt(X) :- member(X, [1, 2, 3]), undefined.");
    Engine clone = original.clone();
    cornet::Query reader = clone.query("G =.. [doubt, _], call_delays(G, C), C =@= G");
    REQUIRE(reader.next());
    REQUIRE(clone.ask("untable(doubt/1), abolish(doubt/1), garbage_collect_atoms"));
    CHECK(std::ranges::distance(reader) == 2);
}

TEST_CASE("tables: a change reaches a table that a waiting query is filling") {
    Engine engine;
    engine.consult_text(R"(
        :- dynamic fact/1 as incremental.  fact(1).
        :- table copy/1 as incremental.
        copy(X) :- findall(Y, fact(Y), Ys), engine_yield(waiting), member(X, Ys).
        :- engine_create(X, copy(X), filler).
    )");
    CHECK(engine.ask("engine_next(filler, waiting), retract(fact(1)), assertz(fact(2)), engine_next(filler, 1)"));
    CHECK(engine.ask("engine_create(X, copy(X), E), engine_next(E, waiting), engine_next(E, 2)"));
}
