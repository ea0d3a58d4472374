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
