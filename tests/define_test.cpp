#include <map>

#include "support.hpp"

using cornet::Engine;
using cornet::Term;

namespace {

int twice(int n) { return 2 * n; }

struct Failure {
    int code;
};

/// An endless range that counts the elements read from it.
struct Naturals {
    struct Iterator {
        using value_type = int;
        using difference_type = std::ptrdiff_t;

        int operator*() const { return ++*reads, value; }
        Iterator& operator++() { return ++value, *this; }
        void operator++(int) { ++value; }

        int* reads;
        int value;
    };

    [[nodiscard]] Iterator begin() const { return {reads.get(), 0}; }
    static std::unreachable_sentinel_t end() { return {}; }

    std::shared_ptr<int> reads;
};

}  // namespace

TEST_CASE("what a callable returns decides its predicate") {
    Engine engine;
    int calls = 0;
    const std::map<std::string, int> ages{{"ann", 30}, {"bob", 4}};
    engine.define("tick", [&] { ++calls; });
    engine.define("even", [](int n) { return n % 2 == 0; });
    engine.define("twice", twice);
    engine.define("shout", [](std::string_view text) { return std::string(text) + "!"; });
    engine.define("half", [](int n) { return n % 2 == 0 ? std::optional(n / 2) : std::nullopt; });
    engine.define("divide", [](int a, int b) { return std::pair(a / b, a % b); });
    engine.define(
        "age", [&]() -> const auto& { return ages; });
    engine.define("item", [](const std::vector<int>& items) { return std::span(items).subspan(1); });
    engine.define("digits", [] { return Term(std::vector{1, 2}); });

    CHECK(engine.ask("tick, tick, even(2), \\+ even(3), twice(2, 4), \\+ twice(2, 5)"));
    CHECK(calls == 2);
    engine.define("sum", [](int a, int b, int c, int d, double e) { return a + b + c + d + e; });
    CHECK(engine.ask("sum(1, 2, 3, 4, 0.5, 10.5)"));
    CHECK(all_x(engine, "shout(\"a\", X) ; half(3, X) ; half(4, X) ; divide(7, 2, 3, X)") == "['a!',2,1]");
    CHECK(all_x(engine, "age(X, _) ; age(bob, X)") == "[ann,bob,4]");
    CHECK(all_x(engine, "item([1, 2, 3], X) ; item([1], X) ; digits(X)") == "[2,3,[1,2]]");
}

TEST_CASE("a host predicate's arguments are checked") {
    Engine engine;
    engine.define("twice", twice);
    CHECK(formal_of(engine, "twice(_, _)") == "instantiation_error");
    CHECK(all_x(engine, "catch(twice(a, _), error(E, context(P, _)), X = E-P)") == "[type_error(integer,a)-twice/2]");
}

TEST_CASE("a definition can be replaced, but cannot replace rules or be given clauses") {
    Engine engine;
    engine.consult_text("rule(1). caller(X) :- version(X).");
    engine.define("version", [] { return 1; });
    CHECK(all_x(engine, "caller(X)") == "[1]");
    engine.define("version", [] { return std::array{2, 3}; });
    CHECK(all_x(engine, "caller(X)") == "[2,3]");
    CHECK_THROWS_AS(engine.define("rule", [] { return 2; }), cornet::UsageError);
    CHECK_THROWS_AS(engine.define("atom", [] { return 2; }), cornet::Error);
    CHECK(formal_of(engine, "assertz(version(4))").starts_with("permission_error"));
}

TEST_CASE("a range is walked lazily, and released however the call ends") {
    Engine engine;
    const auto produced = std::make_shared<int>(0);
    engine.define("natural", [&] { return Naturals{produced}; });
    engine.define("held", [&] { return produced.use_count() > 1; });
    CHECK(engine.ask("once((natural(N), held, N >= 2)), \\+ held"));
    CHECK(*produced == 3);
    CHECK(engine.ask("catch((natural(_), throw(out)), out, \\+ held)"));
    CHECK(engine.ask("natural(_)"));
    CHECK_THROWS_AS(engine.ask("natural(_), fail", {}, {.inferences = 5000}), cornet::BudgetError);
    CHECK(produced.use_count() == 1);
}

TEST_CASE("a host's exception passes every catch, runs the cleanups, and arrives as itself") {
    Engine engine;
    engine.define("break", [] { throw Failure{7}; });
    engine.define("raise", [](const Term& ball) { throw cornet::Error(ball); });
    const auto guarded = [&] { engine.ask("setup_call_cleanup(true, catch(break, _, true), assertz(cleaned))"); };
    CHECK(thrown_by<Failure>(guarded).code == 7);
    CHECK(engine.ask("cleaned"));
    CHECK(all_x(engine, "catch(raise(f(1)), f(X), true)") == "[1]");
}

TEST_CASE("a host predicate may run queries, while the collector moves its caller's terms") {
    Engine engine;
    engine.consult_text("factorial(0, 1) :- !. factorial(N, F) :- M is N - 1, via_host(M, G), F is N * G.");
    engine.define("via_host", [&](int n) {
        return engine.once("numlist(1, 500, _), garbage_collect, factorial(N, F)", {{"N", n}}).value()["F"];
    });
    CHECK(all_x(engine, "numlist(1, 3, L), member(N, [5, 25]), factorial(N, F), X = L-F") ==
          "[[1,2,3]-120,[1,2,3]-15511210043330985984000000]");
    CHECK(engine.ask("factorial(100, _)"));
    CHECK(formal_of(engine, "factorial(101, _)") == "resource_error(nested_queries)");
}

TEST_CASE("a host predicate cannot resume or close its own query") {
    Engine engine;
    std::optional<cornet::Query> query;
    engine.define("resume", [&] { query->next(); });
    engine.define("close", [&] { query->close(); });
    CHECK_THROWS_AS(query.emplace(engine.query("resume")).next(), cornet::UsageError);
    CHECK_THROWS_AS(query.emplace(engine.query("close")).next(), cornet::UsageError);
}

#if !defined(__clang__) || __clang_major__ >= 16  // before that, clang cannot compile libstdc++'s views
TEST_CASE("the standard views serve as values, rows and solutions") {
    const auto odd = std::views::filter([](int n) { return n % 2 == 1; });
    CHECK(Term(std::views::iota(1, 6) | odd).to_string() == "[1,3,5]");
    Engine engine;
    engine.add_facts("square",
                     std::views::iota(1, 4) | std::views::transform([](int n) { return std::pair(n, n * n); }));
    engine.define("odd_from", [&](int n) { return std::views::iota(n) | odd; });
    CHECK(all_x(engine, "once((odd_from(2, N), square(N, X)))") == "[9]");
}
#endif

TEST_CASE("a callable can be given the engine that is calling it") {
    cornet::Engine engine;
    engine.add_facts("whose", std::vector{"original"});
    engine.define("owner", [](cornet::Engine& own, int /*n*/) { return own.once("whose(W)").value()["W"]; });
    engine.define("each",
                  [](cornet::Engine& own) { return own.once("findall(W, whose(W), Ws)").value()["Ws"].elements(); });
    cornet::Engine clone = engine.clone();
    clone.ask("asserta(whose(clone))");
    CHECK(all_x(engine, "owner(1, X)") == "[original]");
    engine = cornet::Engine();
    CHECK(all_x(clone, "owner(1, X) ; each(X)") == "[clone,clone,original]");
}

TEST_CASE("a conversion error names the predicate and the argument") {
    cornet::Engine engine;
    engine.define("add", [](int a, int b) { return a + b; });
    engine.define("range", [](int a, int b) { return std::vector{a, b}; });
    engine.define("broken", [](int n) { return std::pair(n, "\xff"); });
    const auto words = [&](const char* goal) { return std::string(thrown_by([&] { engine.ask(goal); }).what()); };
    CHECK(words("add(1, x, _)") == "add/3: type error: expected integer, found x (argument 2)");
    CHECK(words("range(_, 1, _)") == "range/3: an argument is unbound where a value is needed (argument 1)");
    CHECK(words("broken(1, _, _)") == "broken/3: type error: expected utf8, found [255] (argument 3)");
    const std::vector<std::pair<int, std::string>> rows{{1, "a"}, {2, "\xff"}};
    CHECK_THROWS_WITH_AS(engine.add_facts("name", rows), "name/2, row 2, argument 2: Expected utf8, found a list",
                         cornet::ConversionError);
}

TEST_CASE("facts can go to a module") {
    cornet::Engine engine;
    engine.consult_text(":- module(acl, [ok/1]). :- dynamic admin/1. ok(U) :- admin(U).");
    engine.add_facts("acl", "admin", std::vector{"ann", "bob"});
    CHECK(engine.remove_facts("acl", "admin", std::vector{"bob"}) == 1);
    CHECK(all_x(engine, "ok(X)") == "[ann]");
    CHECK(formal_of(engine, "admin(_)") == "existence_error(procedure,admin/1)");
}

TEST_CASE("facts that hide a library predicate which the rules call give a warning" * doctest::skip(!CORNET_EXPLAIN)) {
    cornet::Engine engine;
    std::string errors;
    engine.redirect_errors([&](std::string_view text) { errors += text; });
    engine.consult_text(":- dynamic last/2.\nok(X) :- last(_, X), member(X, [a]), succ(_, 1).", "policy");
    const std::vector rows{std::pair(1, 2)};
    for (const char* harmless : {"last", "append"}) engine.add_facts(harmless, rows);
    engine.add_facts("other", "member", rows);
    CHECK(errors.empty());
    for (const char* name : {"member", "member", "succ"}) engine.add_facts(name, rows);
    CHECK(errors.starts_with("policy:2: warning: the facts for member/2 hide the library predicate"));
    CHECK(errors.find("succ/2") != std::string::npos);
    CHECK(std::ranges::count(errors, '\n') == 2);
}
