#include <atomic>
#include <thread>

#include "support.hpp"

using namespace std::chrono_literals;
using cornet::BudgetError;
using cornet::Engine;
using Resource = BudgetError::Resource;

namespace {

Engine runaways() {
    Engine engine;
    engine.consult_text(R"(
        loop :- loop.
        stubborn :- catch(loop, _, true), stubborn.
        cleaning :- setup_call_cleanup(true, loop, cleaning).
        count(0) :- !.
        count(N) :- M is N - 1, count(M).
        grow(L) :- grow([x|L]), nonvar(L).
    )");
    return engine;
}

Resource spent_by(Engine& engine, std::string_view goal, const cornet::Budget& budget = {}) {
    return thrown_by<BudgetError>([&] { engine.ask(goal, {}, budget); }).resource();
}

}  // namespace

TEST_CASE("rules that catch everything, or loop in a cleanup handler, still stop at the budget") {
    Engine engine = runaways();
    for (const std::string_view goal :
         {"loop", "stubborn", "repeat, fail", "cleaning", "setup_call_cleanup(true, true, loop)",
          "setup_call_cleanup(true, repeat, stubborn)", "catch(cleaning, _, stubborn)",
          "call_with_time_limit(1000, stubborn)"}) {
        CAPTURE(goal);
        CHECK(spent_by(engine, goal, {.inferences = 50'000}) == Resource::inferences);
        CHECK(spent_by(engine, goal, {.time = 10ms}) == Resource::time);
        CHECK(engine.ask("count(200000)"));
    }
}

TEST_CASE("a budget that runs out while a library loads does no harm") {
    for (std::int64_t inferences = 0; inferences < 300; inferences += 3) {
        Engine engine;
        CHECK_THROWS_AS(engine.ask("list_to_assoc([a-1], _), repeat, fail", {}, {.inferences = inferences}),
                        BudgetError);
        CHECK(engine.ask("list_to_assoc([a-1], A), get_assoc(a, A, 1), string(\"s\")"));
    }
}

TEST_CASE("memory has a budget per engine and per query") {
    Engine engine = runaways();
    CHECK(spent_by(engine, "grow([])", {.memory = 4 << 20}) == Resource::memory);
    CHECK(engine.ask("length(_, 2000000)"));
    Engine small({.max_memory = 8 << 20});
    CHECK(spent_by(small, "length(_, 2000000)") == Resource::memory);
    CHECK_THROWS_AS(small.ask("X = _", {{"X", std::vector<int>(1'000'000)}}), BudgetError);
    small.consult_text("sum(X, Rest, (X + 1) + Rest).");
    CHECK(spent_by(small, "B is 1 << 800000, length(L, 1000), maplist(=(B), L), foldl(sum, L, 0, E), _ is E") ==
          Resource::memory);
    CHECK(small.ask("length(L, 50), catch((repeat, assertz(full(L)), fail), _, retractall(full(_)))"));
    CHECK(small.ask("length(_, 1000)"));
    CHECK_THROWS_AS(Engine({.max_memory = 1000}), BudgetError);
}

TEST_CASE("the engine's budget caps each query and load") {
    Engine engine = runaways();
    engine.set_budget({.inferences = 10'000});
    for (int i = 0; i < 5; ++i) CHECK(engine.ask("count(9000)"));
    CHECK(spent_by(engine, "count(11000)", {.inferences = 1'000'000}) == Resource::inferences);
    CHECK_THROWS_AS(engine.consult_text(":- loop."), BudgetError);
    CHECK(engine.consult_text("fine.").empty());
}

TEST_CASE("one budget covers all of a query's answers, but not the host's time between them") {
    Engine engine = runaways();
    CHECK_THROWS_AS((void)std::ranges::distance(engine.query("repeat, count(100)", {}, {.inferences = 10'000})),
                    BudgetError);
    cornet::Query query = engine.query("between(1, 2, _), count(10000)", {}, {.time = 500ms});
    CHECK(query.next());
    std::this_thread::sleep_for(600ms);
    CHECK(query.next());
}

TEST_CASE("a nested query draws on its parent's budget") {
    Engine engine = runaways();
    engine.define("try", [&](const cornet::Term& goal, std::int64_t inferences) {
        try {
            return engine.ask("G", {{"G", goal}}, {.inferences = inferences});
        } catch (const BudgetError&) {
            return false;
        }
    });
    CHECK(engine.ask("\\+ try(loop, 1000), count(200000)"));
    CHECK(spent_by(engine, "repeat, try(loop, 1000000000000)", {.inferences = 10'000}) == Resource::inferences);
}

TEST_CASE("another thread can stop a query") {
    Engine engine = runaways();
    std::atomic<bool> started = false;
    engine.define("started", [&] { started = true; });
    std::thread stopper([&] {
        while (!started) std::this_thread::yield();
        engine.stop();
    });
    CHECK_THROWS_AS(engine.ask("started, stubborn"), cornet::StopError);
    stopper.join();
    engine.stop();
    CHECK(engine.ask("count(10000)"));
}

TEST_CASE("the progress callback may stop the query or throw") {
    Engine engine = runaways();
    int reports = 0;
    engine.on_progress(1ms, [&] {
        if (++reports == 3) engine.stop();
        if (reports == 5) throw std::range_error("enough");
    });
    CHECK_THROWS_AS(engine.ask("stubborn"), cornet::StopError);
    CHECK_THROWS_AS(engine.ask("stubborn"), std::range_error);
}

TEST_CASE("the progress callback can see which calls are unfinished") {
    Engine engine;
    engine.consult_text(":- module(inner, [spin/0]). spin :- spin.", "inner");
    engine.consult_text("outer :- deep(3), nl. deep(0) :- !, spin, nl. deep(N) :- M is N - 1, deep(M), nl.");
    std::vector<std::string> all;
    std::vector<std::string> few;
    int reports = 0;
    engine.on_progress(0s, [&] {
        all = engine.backtrace(100);
        few = engine.backtrace(2);
        if (++reports == 100) engine.stop();
    });
    CHECK_THROWS_AS(engine.ask("outer"), cornet::StopError);
    CHECK(all == std::vector<std::string>{"inner:spin/0", "deep/1", "deep/1", "deep/1", "deep/1", "outer/0"});
    CHECK(few == std::vector<std::string>{"inner:spin/0", "deep/1"});
    CHECK(engine.backtrace(100).empty());
}

TEST_CASE("a query runs in slices, and others may run between them") {
    Engine engine = runaways();
    cornet::Query query = engine.query(
        "numlist(1, 9, L), catch((findall(N, (between(1, 20000, N), count(3)), Ns), throw(Ns)), All, true), "
        "sum_list(All, S), last(L, X)");
    int slices = 0;
    for (; !query.run_for(0s); ++slices) REQUIRE(engine.ask("length(_, 100), garbage_collect"));
    CHECK(slices > 10);
    const auto answer = query.next().value();
    CHECK(answer.get<int>("S") == 200'010'000);
    CHECK(answer.get<int>("X") == 9);
    query.close();

    cornet::Query endless = engine.query("setup_call_cleanup(true, loop, assertz(cleaned))");
    for (int i = 0; i < 3; ++i) CHECK_FALSE(endless.run_for(1ms));
    endless.close();
    CHECK(engine.ask("cleaned"));
}

TEST_CASE("a table that outgrows the budget is named" * doctest::skip(!CORNET_TABLING)) {
    Engine engine;
    engine.consult_text(":- table natural/1. natural(0). natural(N) :- natural(M), N is M + 1.");
    const auto error = thrown_by<BudgetError>([&] { engine.ask("natural(_)", {}, {.memory = 4 << 20}); });
    CHECK(error.resource() == Resource::memory);
    CHECK(std::string_view(error.what()).ends_with("natural/1"));
    CHECK(error.term()[1][0].to_string() == "natural/1");
}

TEST_CASE("a cleanup handler that closing runs stays within the memory budget") {
    Engine engine({.max_memory = 4 << 20});
    CHECK(engine.ask("setup_call_cleanup(true, member(_, [1, 2]), (length(L, 400000), assertz(made(L))))"));
    CHECK_FALSE(engine.ask("current_predicate(made/1)"));
}

TEST_CASE("a heap that has overshot its budget is given back without harm to its neighbours") {
    Engine engine({.max_memory = 3 << 20});
    engine.ask("length(Copies, 100), maplist(=(L), Copies), Wide =.. [f|Copies], assertz((grow(L) :- grow(Wide)))");
    CHECK(spent_by(engine, "grow(a)") == Resource::memory);
    CHECK_THROWS_AS(engine.ask("halt"), cornet::HaltError);
}

TEST_CASE("a recursion with very large frames runs out of memory") {
    Engine engine({.max_memory = 32 << 20});
    engine.consult_text("goals(0, true). goals(N, (q(X), q(X), More)) :- N > 0, M is N - 1, goals(M, More).");
    CHECK(spent_by(engine, "goals(20000, Body), assertz((p :- p, Body)), p") == Resource::memory);
}

TEST_CASE("work is charged by its size, so a budget of inferences ends what makes few calls") {
    Engine engine({.max_memory = 256 << 20});
    engine.consult_text(R"(
        long(S) :- format(string(S), "~*c", [4000000, 0'a]).
        twins(A, B) :- long(A), long(B).
        many(X, L) :- length(L, 2000), maplist(=(X), L).
        doubled(0, 1) :- !.
        doubled(N, E + E) :- M is N - 1, doubled(M, E).
        wide(T) :- functor(T, f, 500000).
    )");
    for (const std::string_view goal :
         {"twins(A, B), many(A, As), many(B, Bs), As = Bs", "twins(A, B), many(A, As), many(B, Bs), As == Bs",
          "long(S), many(S, L), term_hash(L, _)", "doubled(60, E), _ is E",
          "long(S), repeat, string_concat(S, a, _), fail", "wide(T), repeat, ground(T), fail",
          "length(L, 500000), repeat, is_list(L), fail"}) {
        CAPTURE(goal);
        CHECK(spent_by(engine, goal, {.inferences = 10'000}) == Resource::inferences);
    }
}

TEST_CASE("an index that a budget cuts short is finished by later calls, whatever changes meanwhile") {
    Engine engine;
    engine.ask("forall(between(1, 20000, N), assertz(pair(N, N)))");
    const cornet::Prepared find = engine.prepare("findall(V, pair(19999, V), X)");
    int interruptions = 0;
    for (bool is_found = false; !is_found;) {
        engine.on_progress(0s, [&, checks = 0]() mutable {
            if (++checks == 12) engine.stop();
        });
        try {
            is_found = engine.ask(find);
        } catch (const cornet::StopError&) {
            REQUIRE(++interruptions < 100);
        }
        engine.on_progress(0s, nullptr);
        engine.ask(
            "asserta(pair(19999, front)), assertz(pair(19999, back)), asserta(pair(0, 0)), once(retract(pair(_, _)))");
    }
    CHECK(interruptions > 3);
    std::vector<cornet::Term> expected(static_cast<std::size_t>(interruptions) + 1, "front");
    expected.emplace_back(19'999);
    expected.insert(expected.end(), static_cast<std::size_t>(interruptions) + 1, "back");
    CHECK(engine.once(find).value()["X"] == cornet::Term(expected));
}

TEST_CASE("however memory is filled, the message says by what, and the engine still answers, abolishes and reloads" *
          doctest::skip(!CORNET_TABLING)) {
    constexpr std::string_view rules = R"(
        :- table from/2.  from(N, M) :- between(N, inf, M).
        stubborn(Goal) :-
            between(1, 300, Round),
            catch((between(1, inf, I), N is I * 300 + Round, call(Goal, N), fail),
                  error(resource_error(_), _), fail).
        tables(N) :- from(N, _).
        clauses(N) :- assertz(stored(N)).
        atoms(N) :- format(atom(A), "~*c~d", [2000, 0'a, N]), assertz(stored(A)).
        streams(N) :- format(string(S), "~*c~d", [2000, 0'a, N]), open_string(S, _).
        engines(N) :- atom_concat(e, N, Alias), engine_create(x, true, Alias).
        terms(N) :- atom_concat(v, N, Name), length(L, 500), nb_setval(Name, L).
    )";
    for (const std::string use : {"tables", "clauses", "atoms", "streams", "engines", "terms"}) {
        CAPTURE(use);
        Engine engine({.max_memory = 8 << 20});
        engine.consult_text(rules, "rules");
        const auto error = thrown_by<BudgetError>([&] {
            engine.ask("between(1, inf, I), N is -I, call(Use, N), fail", {{"Use", use}});
        });
        CHECK(std::string_view(error.what()).find(use + " take ") != std::string_view::npos);
        CHECK_FALSE(engine.ask("stubborn(Use)", {{"Use", use}}));
        CHECK(all_x(engine, "length(L, 100), last([1, 2], X)") == "[2]");
        CHECK(engine.consult_text(rules, "rules").empty());
        CHECK(engine.ask("abolish_all_tables"));
    }
}

TEST_CASE("what is never freed cannot take the room for queries and reloading") {
    constexpr std::string_view rules = ":- dynamic d/1.  :- op(200, xfx, of).  p(1).";
    for (const std::string make : {"create_prolog_flag(A, 1, [])", "dynamic(A:d/1)", "dynamic(A/1)",
                                   "op(200, xfx, A:a)", "op(200, xfx, A)", "recordz(A, I)", "flag(A, _, 1)"}) {
        CAPTURE(make);
        Engine engine({.max_memory = 4 << 20});
        engine.consult_text(rules, "rules");
        for (int round = 0; round < 3; ++round) {
            const std::string name = "between(1, inf, I), atom_concat(a" + std::to_string(round) + ", I, A), ";
            CHECK(spent_by(engine, name + make + ", fail") == Resource::memory);
        }
        CHECK(engine.ask("abolish_all_tables"));
        CHECK(engine.consult_text(rules, "rules").empty());
        CHECK(all_x(engine, "p(X)") == "[1]");
    }
}

TEST_CASE("modules that were only named do not fill a small engine") {
    Engine engine({.max_memory = 4 << 20});
    CHECK(engine.ask("forall((between(1, 100000, I), atom_concat(m, I, Module)), Module:true)"));
}

TEST_CASE("calls do not keep stepping over the erased clauses that an open call holds on to") {
    Engine engine;
    engine.consult_text(":- dynamic p/1.  :- forall(between(1, 20000, I), assertz(p(I))).");
    CHECK(
        engine.ask("p(_), forall(between(1, 20000, I), retract(p(I))), asserta(p(new)),"
                   "forall(between(1, 20000, _), once(p(_)))",
                   {}, {.inferences = 500'000}));
}

TEST_CASE("the ranges that rules keep open are paid for") {
    Engine engine;
    engine.define("pick", [](const cornet::Term& /*input*/) { return std::vector{1, 2}; });
    engine.consult_text("keep(0, _) :- !.  keep(N, L) :- pick(L, _), M is N - 1, keep(M, L).");
    CHECK(engine.ask("numlist(1, 1000, L), forall(between(1, 200, _), keep(2, L))", {}, {.memory = 2 << 20}));
    CHECK(spent_by(engine, "numlist(1, 1000, L), keep(200, L)", {.memory = 2 << 20}) == Resource::memory);
}

TEST_CASE("an operation on big numbers is priced by the library that does it") {
    Engine engine;
    // A budget of inferences allows about a second of such work. GMP needs a tenth of that, and cpp_int ten times it.
    for (const char* const work : {"_ is gcd(_X, _Y)", "_ is _X rdiv _Y", "_ is (_X << 4000000) // (1 << 70 + 1)",
                                   "_Z is _X << 3000000, number_codes(_Z, _)"}) {
        CAPTURE(std::string(work));
        const std::string goal = std::string("_X is 7 ^ 300000, _Y is 3 ^ 500000, ") + work;
        const auto run = [&] { return engine.ask(goal, {}, {.inferences = 100'000}); };
        if (CORNET_GMP) CHECK(run());
        if (!CORNET_GMP) CHECK(thrown_by<BudgetError>(run).resource() == Resource::inferences);
    }
}

TEST_CASE("an index that doubles does not take the room for reloading") {
    for (std::size_t limit = 3900 << 10; limit < 4200 << 10; limit += is_emulated ? 160 << 10 : 32 << 10) {
        CAPTURE(limit);
        Engine engine({.max_memory = limit});
        engine.consult_text("p(1).", "rules");
        for (const std::string prefix : {"a0", "a1", "a2"}) {
            const std::string fill = "between(1, inf, I), atom_concat(" + prefix + ", I, A), flag(A, _, 1), fail";
            CHECK(spent_by(engine, fill) == Resource::memory);
        }
        CHECK(engine.consult_text("p(2).", "rules").empty());
    }
}
