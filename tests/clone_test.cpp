#include <thread>

#include "support.hpp"

using cornet::Engine;

TEST_CASE("a clone has all that the original has, and neither sees what the other does") {
    std::optional<Engine> original(std::in_place);
    original->consult_text(R"(
        :- op(700, xfx, likes).
        :- use_module(library(assoc)).
        :- dynamic item/1.
        item(3). item(gone).
        ann likes "tea".
        :- asserta(item(2)), asserta(item(1)), retract(item(gone)), assertz(item(4), R), assertz(named(R)).
        :- nb_setval(global, f(10000000000000000000000)).
    )");
    original->define("ticket", [count = 0]() mutable { return ++count; });
    original->set_budget({.inferences = 100'000});
    CHECK(original->ask("set_prolog_flag(double_quotes, codes), ticket(1)"));

    Engine clone = original->clone();
    CHECK(original->ask("retractall(item(_)), ticket(2), ticket(3)"));
    original.reset();
    CHECK(all_x(clone, "named(R), erase(R), asserta(item(0)), item(X)") == "[0,1,2,3]");
    CHECK(all_x(clone, "ann likes X ; ticket(X) ; X = \"a\" ; empty_assoc(X)") == "[\"tea\",2,[97],t]");
    CHECK(all_x(clone, "garbage_collect, nb_getval(global, X)") == "[f(10000000000000000000000)]");
    CHECK_THROWS_AS(clone.ask("repeat, fail"), cornet::BudgetError);
}

TEST_CASE("an engine can be cloned while its queries are open, and from a host predicate") {
    Engine engine;
    std::optional<Engine> inner;
    engine.define("fork", [&](const Engine& own) { inner = own.clone(); });
    engine.add_facts("n", std::vector{1, 2, 3});
    cornet::Query open = engine.query("n(X), nb_setval(last, f(X)), retractall(n(3)), fork");
    open.next();
    Engine outer = engine.clone();
    CHECK(std::ranges::distance(open) == 2);
    CHECK(all_x(outer, "n(X) ; nb_getval(last, X)") == "[1,2,f(1)]");
    CHECK(all_x(inner.value(), "n(X) ; nb_getval(last, X)") == "[1,2,f(3)]");
}

TEST_CASE("a clone can add to a module that has one predicate") {
    Engine engine;
    engine.add_facts("m", "a", std::vector{1});
    CHECK(engine.clone().ask("assertz(m:b(1)), assertz(m:c(1)), m:a(1)"));
}

TEST_CASE("a stored continuation does not run in a clone") {
    Engine engine;
    engine.consult_text("go :- shift(s), true, go. :- reset(go, s, K), assertz(kept(K)).");
    Engine clone = engine.clone();
    CHECK_THROWS_AS(clone.ask("kept(K), reset(K, s, _)"), cornet::Error);
    CHECK(engine.ask("kept(K), reset(K, s, _)"));
}

TEST_CASE("only a seeded engine's clones repeat its random numbers") {
    Engine engine;
    const auto roll = [](Engine own) { return all_x(own, "X is random(1 << 60)"); };
    CHECK(roll(engine.clone()) != roll(engine.clone()));
    engine.ask("set_random(seed(7)), _ is random(9)");
    const std::string next = roll(engine.clone().clone());
    CHECK(all_x(engine, "X is random(1 << 60)") == next);
    engine.ask("set_random(seed(random))");
    CHECK(roll(engine.clone()) != roll(engine.clone()));
}

TEST_CASE("a clone keeps an index that was built ahead") {
    Engine engine;
    std::vector<std::pair<std::string, int>> rows;
    rows.reserve(30'000);
    for (int i = 0; i < 30'000; ++i) rows.emplace_back("u" + std::to_string(i), i);
    engine.add_facts("acl", "account", rows);
    const auto growth_by = [&](std::string_view goal) {
        Engine clone = engine.clone();
        const std::size_t before = clone.statistics().memory;
        CHECK(clone.ask(goal));
        return clone.statistics().memory - before;
    };
    CHECK(growth_by("acl:account(u9, _)") > 500'000);
    engine.build_index("acl:account(+, -)");
    CHECK(growth_by("acl:account(u9, _)") < 200'000);
    CHECK(growth_by("acl:account(_, 9)") > 500'000);
    CHECK(thrown_by([&] { engine.build_index("account(+, -)"); }).term()[0].name() == "existence_error");
    CHECK(thrown_by([&] { engine.build_index("acl:account(+, in)"); }).term()[0].name() == "domain_error");
}

TEST_CASE("threads write to their clones while the original changes, and then goes") {
    std::optional<Engine> original(std::in_place);
    original->ask("forall(between(1, 30000, N), (atom_concat(u, N, U), assertz(account(U, N)))), account(u1, _)");
    std::array<int, 4> counts{};
    std::vector<std::thread> threads;
    threads.reserve(counts.size());
    for (int& count : counts) {
        threads.emplace_back([&count, engine = original->clone()]() mutable {
            engine.ask("forall((account(U, N), N mod 3 > 0), retract(account(U, N))), garbage_collect_atoms");
            count = engine.clone().once("aggregate_all(count, account(_, _), C)").value().get<int>("C");
        });
        original->ask(
            "forall(between(1, 3000, _), (retract(account(U, N)) -> atom_concat(U, x, V), assertz(account(V, N))))");
    }
    original.reset();
    for (std::thread& thread : threads) thread.join();
    CHECK(std::ranges::count(counts, 10'000) == 4);
}

TEST_CASE("eight threads run an engine each") {
    Engine original;
    original.consult_text(
        ":- nb_setval(base, 3). total(N, T) :- numlist(1, N, L), sum_list(L, S), T is S + 7^40 - 7^40.");
    original.define("square", [](int n) { return n * n; });
    const cornet::Prepared goal = original.prepare("square(N, Q), total(Q, T), assertz(seen(Shared)), garbage_collect");
    const cornet::Term shared = cornet::Term::parse("f(X, [a, \"b\"], X)");
    std::array<long, 8> totals{};
    std::vector<std::thread> threads;
    threads.reserve(totals.size());
    for (long& total : totals) {
        threads.emplace_back([&] {
            Engine engine = original.clone();
            for (int n = 1; n <= 20; ++n) total += engine.once(goal, {{"N", n}, {"Shared", shared}})->get<long>("T");
            total += Engine().once("atom_length(abc, N), format(atom(_), '~w', [N])")->get<long>("N");
        });
    }
    for (std::thread& thread : threads) thread.join();
    CHECK(std::ranges::count(totals, 362'771) == 8);
}

TEST_CASE("a fact that names its module goes there") {
    Engine engine;
    engine.add_facts(":", std::vector{std::tuple{"m", cornet::Term::compound("n", {1})}});
    CHECK(all_x(engine, "m:n(X)") == "[1]");
}
