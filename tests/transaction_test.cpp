// All or nothing: the host's transactions, its facts, and the rules' transactions in queries that take turns.
#include "support.hpp"

using namespace std::chrono_literals;
using cornet::Engine;
using cornet::Query;
using cornet::Term;

namespace {

/// Does some work in a transaction, and then has it taken back.
void undone(Engine& engine, const std::function<void()>& work) {
    const auto failing = [&] {
        work();
        throw std::range_error("undo");
    };
    CHECK_THROWS_AS(engine.transaction(failing), std::range_error);
}

/// An engine whose queries wait wherever they call `wait`.
struct Waiting {
    Waiting() {
        engine.define("wait", [this] { return waits.emplace_back(); });
        engine.consult_text(":- dynamic item/1. item(a). item(b).");
    }
    Query start(std::string_view goal) {
        Query query = engine.query(goal);
        REQUIRE_FALSE(query.run_for(100s));
        return query;
    }

    std::vector<cornet::Later<>> waits;
    Engine engine;
};

}  // namespace

TEST_CASE("a reload with a typo leaves the old policy in force" * doctest::skip(!CORNET_TABLING)) {
    Engine engine;
    const std::string rules = ":- table allow/1. allow(U) :- user(U), \\+ deny(U). user(ann). user(eve). ";
    engine.consult_text(rules + "deny(eve).", "policy");
    const auto reload = [&](const std::string& text) {
        engine.transaction([&] { engine.consult_text(text, "policy"); });
    };
    CHECK(all_x(engine, "allow(X)") == "[ann]");
    CHECK_THROWS_AS(reload(rules + ":- dynamic deny/1. deny(eve. :- allow(eve)."), cornet::LoadError);
    CHECK(all_x(engine, "allow(X)") == "[ann]");
    CHECK(engine.ask("predicate_property(allow(_), tabled), predicate_property(deny(_), static)"));
    reload(rules + "deny(ann).");
    CHECK(all_x(engine, "allow(X)") == "[eve]");
}

TEST_CASE("a transaction takes back definitions, imports, operators and flags") {
    Engine engine;
    engine.consult_text(R"(
        :- op(700, xfx, likes).
        :- meta_predicate run(0).
        run(G) :- G.
        first(X) :- member(X, [1]).
        :- dynamic stock/1.
        stock(1).
    )");
    const auto state = [&] {
        return all_x(engine, R"(
            first(X) ; stock(X) ; current_op(X, _, likes) ; current_op(X, _, hates) ; X = "text" ;
            predicate_property(run(_), meta_predicate(X)) ; source_file(X) ; current_char_conversion(a, X) ;
            member(Flag, [unknown, occurs_check, mine]), current_prolog_flag(Flag, X) ;
            member(X, [fresh/0, exported/0, hosted/0, row/1, inner:exported/0]), current_predicate(X))");
    };
    const std::string before = state();
    undone(engine, [&] {
        engine.consult_text(":- module(inner, [exported/0]). exported.");
        engine.consult_text(R"(
            :- op(200, xfy, likes), op(200, xfy, hates), abolish(stock/1), char_conversion(a, b).
            :- meta_predicate run(+).
            member(mine, _).
            fresh.
        )");
        engine.ask(
            "set_prolog_flag(unknown, fail), set_prolog_flag(occurs_check, true), "
            "set_prolog_flag(double_quotes, codes), create_prolog_flag(mine, 1, []), garbage_collect_atoms");
        engine.define("hosted", [] {});
        engine.transaction([&] { engine.add_facts("row", std::vector{1}); });
        CHECK(all_x(engine, "first(X)") == "[mine]");
    });
    CHECK(state() == before);
    CHECK(formal_of(engine, "fresh") == "existence_error(procedure,fresh/0)");
    CHECK(engine.consult_text(":- module(inner, [exported/0]). exported.").empty());
}

TEST_CASE("a library that loads inside a transaction stays, and its import goes" * doctest::skip(!CORNET_CONSTRAINTS)) {
    Engine engine;
    undone(engine, [&] { engine.consult_text(":- use_module(library(clpfd)). p(X) :- X #> 1, X #< 3. :- p(_)."); });
    CHECK_FALSE(engine.ask("current_op(_, _, #>)"));
    engine.consult_text(":- use_module(library(clpfd)). q(X) :- X #> 1, X #< 3.");
    CHECK(all_x(engine, "q(X)") == "[2]");
}

TEST_CASE("a library keeps a predicate that the transaction had declared before it loaded") {
    Engine engine;
    undone(engine, [&] {
        engine.consult_text(":- multifile error:has_type/2. error:has_type(even, N) :- N mod 2 =:= 0.");
        CHECK(engine.ask("is_of_type(even, 2)"));
    });
    CHECK(engine.ask("garbage_collect_atoms, is_of_type(atom, a), \\+ catch(is_of_type(even, 2), _, fail)"));
    CHECK(engine.ask("predicate_property(error:has_type(_, _), multifile)"));
}

TEST_CASE("a query that is open goes on with the clauses that it began with") {
    Engine engine;
    engine.consult_text(":- dynamic n/1. n(1). n(2). s(1). s(2).", "old");
    Query before = engine.query("n(X), s(_)");
    before.next();
    std::optional<Query> inside;
    undone(engine, [&] {
        engine.consult_text(":- dynamic n/1. n(3). n(4).", "old");
        (inside = engine.query("n(X)"))->next();
    });
    engine.ask("garbage_collect_atoms, n(_)");
    CHECK(std::ranges::distance(before) == 3);
    CHECK(std::ranges::distance(*inside) <= 1);
}

TEST_CASE("the host's transactions and the rules' nest in each other") {
    Engine engine;
    engine.consult_text(":- dynamic item/1.");
    engine.define("add", [](Engine& own, int n) { own.add_facts("item", std::vector{n}); });
    engine.define("try_add", [](Engine& own, int n) { undone(own, [&] { own.add_facts("item", std::vector{n}); }); });
    CHECK(engine.ask("snapshot((add(1), item(1))), transaction((add(2), try_add(3)))"));
    undone(engine, [&] { engine.ask("transaction((retract(item(2)), add(4)))"); });
    CHECK(all_x(engine, "item(X)") == "[2]");
}

TEST_CASE("a budget or a stop that ends a transaction takes it back") {
    Engine engine;
    engine.consult_text(":- dynamic item/1. item(a). grow(N) :- assertz(item(N)), M is N + 1, grow(M).");
    engine.define("stop", [](Engine& own) { own.stop(); });
    const std::string goal = "transaction((retract(item(a)), grow(0)))";
    CHECK_THROWS_AS(engine.ask(goal, {}, {.inferences = 20'000}), cornet::BudgetError);
    const std::size_t memory = engine.statistics().memory;
    CHECK_THROWS_AS(engine.ask(goal, {}, {.memory = 8 << 20}), cornet::BudgetError);
    CHECK_THROWS_AS(engine.ask("transaction((assertz(item(b)), stop, grow(0)))"), cornet::StopError);
    CHECK_THROWS_AS(engine.ask("transaction((assertz(item(b)), halt))"), cornet::HaltError);
    CHECK(all_x(engine, "item(X)") == "[a]");
    CHECK(engine.statistics().memory < memory + (1 << 20));
}

TEST_CASE("add_facts adds all its rows or none") {
    Engine engine({.max_memory = 4 << 20});
    std::vector<std::pair<Term, Term>> rows(9000, {1, 2});
    rows.back().second = engine.once("X = f(X)").value()["X"];
    CHECK_THROWS_AS(engine.add_facts("last", rows), cornet::Error);
    CHECK(all_x(engine, "last([1, 2], X)") == "[2]");  // the library's again
    CHECK_THROWS_AS(engine.add_facts("n", numbers(100'000)), cornet::BudgetError);
    engine.add_facts("n", numbers(10'000));
    CHECK(all_x(engine, "aggregate_all(count, n(_), X)") == "[10000]");
}

TEST_CASE("no source deletes the host's facts") {
    Engine engine;
    engine.consult_text(":- dynamic m/1. m(schema).", "schema");
    engine.add_facts("m", std::vector{"host"});
    CHECK(engine.consult_text("m(policy).", "policy").size() == 1);
    CHECK(all_x(engine, "m(X)") == "[host,policy]");
    engine.consult_text("", "policy");
    CHECK(engine.clone().consult_text("m(third).").empty());
    CHECK(all_x(engine, "m(X)") == "[host]");
}

TEST_CASE_FIXTURE(Waiting, "other queries and clones do not see a transaction that is waiting") {
    Query writer = start("transaction((retract(item(a)), assertz(item(c)), wait, findall(I, item(I), X)))");
    Query dreamer = start("snapshot((retractall(item(_)), asserta(item(z)), wait, findall(I, item(I), X)))");
    Engine early = engine.clone();
    engine.add_facts("item", std::vector{"d"});
    Query reader = engine.query("item(X)");
    CHECK(reader.next().value()["X"] == "a");
    for (const auto& each : waits) each.set();
    CHECK(dreamer.next().value()["X"].to_string() == "[z,d]");
    CHECK(writer.next().value()["X"].to_string() == "[b,c,d]");
    CHECK(reader.next().value()["X"] == "b");
    CHECK(reader.next().value()["X"] == "d");
    CHECK(all_x(engine, "item(X)") == "[b,c,d]");
    CHECK(all_x(early, "item(X)") == "[a,b]");
}

TEST_CASE_FIXTURE(Waiting, "of two transactions that remove one clause, the first to commit wins") {
    Query first = start("transaction((retract(item(a)), assertz(item(first)), wait))");
    Query second = start("transaction((retract(item(a)), assertz(item(second)), wait))");
    Query third = start("transaction((assertz(item(third)), wait))");
    for (const auto& each : waits) each.set();
    CHECK(second.next());
    CHECK(thrown_by([&] { first.next(); }).term()[0].to_string() == "permission_error(commit,transaction,item/1)");
    CHECK(all_x(engine, "item(X)") == "[b,second]");
    engine.ask("abolish(item/1), garbage_collect_atoms");
    CHECK_THROWS_AS(third.next(), cornet::Error);
    CHECK(formal_of(engine, "item(_)") == "existence_error(procedure,item/1)");
}
