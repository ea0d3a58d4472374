// A host's honest mistakes are errors, never crashes.
#include "support.hpp"

using cornet::Engine;
using cornet::Term;
using cornet::UsageError;

TEST_CASE("a term that has been moved from is the empty list") {
    Term first = Term::parse("person(ann, lives_at_a_rather_long_address)");
    Term second = std::move(first);
    Term third;
    third = std::move(second);
    CHECK(third.arity() == 2);
    third = third[1];
    CHECK(third.name() == "lives_at_a_rather_long_address");
    CHECK(first.to_string() + second.to_string() == "[][]");  // NOLINT(bugprone-use-after-move)
}

TEST_CASE("a null pointer is not text") {
    const char* const null = nullptr;
    Engine engine;
    CHECK_THROWS_AS(engine.ask(null), UsageError);
    CHECK_THROWS_AS(engine.once(null), UsageError);
    CHECK_THROWS_AS((void)engine.query(null), UsageError);
    CHECK_THROWS_AS((void)engine.prepare(null), UsageError);
    CHECK_THROWS_AS(engine.consult_text(null), UsageError);
    CHECK_THROWS_AS(engine.consult_text("a.", null), UsageError);
    CHECK_THROWS_AS(engine.ask("X = _", {{"X", null}}), UsageError);
    CHECK_THROWS_AS(engine.ask("X = _", {{null, 1}}), UsageError);
    CHECK_THROWS_AS(engine.define(null, [] {}), UsageError);
    CHECK_THROWS_AS(engine.add_facts(null, std::vector{1}), UsageError);
    CHECK_THROWS_AS(engine.add_facts("name", std::vector{null}), UsageError);
    CHECK_THROWS_AS(engine.once("X = 1").value()[null], UsageError);
    CHECK_THROWS_AS(Term::atom(null), UsageError);
    CHECK_THROWS_AS(Term::parse(null), UsageError);
    CHECK_THROWS_AS(Term::compound(null, {1}), UsageError);
    CHECK_THROWS_AS((void)cornet::String(null), UsageError);
    engine.define("unset", [=] { return null; });
    CHECK_THROWS_AS(engine.ask("unset(_)"), UsageError);
}

TEST_CASE("bindings that are kept in a variable own their names and values") {
    const std::string long_name(40, 'Y');
    std::optional<cornet::Bindings> original = cornet::Bindings{{"X", "a long enough text"}, {long_name + "s", 2}};
    const cornet::Bindings copy = *original;
    original.reset();
    CHECK(Engine().ask("atom_length(X, 18), " + long_name + "s == 2", copy));
}

TEST_CASE("a predicate that destroys its own query ends it with an error") {
    Engine engine;
    std::optional<cornet::Query> query;
    engine.define("cancel", [&] { query.reset(); });
    for (const std::string_view rest : {"true", "repeat, fail"}) {
        query = engine.query("setup_call_cleanup(true, repeat, assertz(cleaned)), cancel, " + std::string(rest));
        CHECK_THROWS_AS(query->next(), cornet::Error);
        CHECK(engine.ask("retract(cleaned)"));
    }
}

TEST_CASE("a callback may destroy the engine, or another query") {
    std::optional<Engine> engine(std::in_place);
    std::optional<cornet::Query> other = engine->query("setup_call_cleanup(true, repeat, assertz(cleaned))");
    REQUIRE(other->next());
    engine->redirect_output([&](std::string_view /*text*/) { other.reset(); });
    CHECK(engine->ask("write(x), flush_output"));
    CHECK(engine->ask("cleaned"));
    engine->define("vanish", [&] { engine.reset(); });
    CHECK(engine->ask("vanish, numlist(1, 1000, _)"));
}

TEST_CASE("a callback may destroy the engine while a query's text is read") {
    std::string goal = "length([0";
    for (int i = 1; i < 10'000; ++i) goal += ",0";
    std::optional<Engine> engine(std::in_place);
    engine->on_progress(std::chrono::seconds(0), [&] { engine.reset(); });
    CHECK(engine->ask(goal + "], 10000)"));
    CHECK_FALSE(engine);
}
