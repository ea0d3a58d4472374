#include <map>

#include "support.hpp"

using cornet::Engine;
using cornet::Term;
using cornet::UsageError;

static_assert(std::ranges::input_range<cornet::Query>);

TEST_CASE("answers come lazily and own their values") {
    std::optional<cornet::Answer> kept;
    {
        Engine engine;
        for (const auto& answer : engine.query("between(1, inf, N), _Hidden = N, atom_concat(n, N, Name)")) {
            kept = answer;
            if (answer.get<int>("N") == 3) break;
        }
        CHECK(all_x(engine, "member(X, [a, b]).") == "[a,b]");
        CHECK_FALSE(engine.once("fail"));
        CHECK(engine.once("X = 1")->is_last());
    }
    CHECK(kept->get<std::string_view>("Name") == "n3");
    CHECK(Term(kept->names()).to_string() == "['N','Name']");
    CHECK_THROWS_AS((*kept)["_Hidden"], UsageError);
}

TEST_CASE("values are data, never query text") {
    Engine engine;
    CHECK(all_x(engine, "atom_length(A, X)", {{"A", "a), halt, (b"}}) == "[12]");
    const Term hole = Term::variable();
    const std::vector<cornet::Binding> bindings{{"X", Term::compound("f", {hole})}, {"Y", hole}};
    CHECK(all_x(engine, "Y = 1, nonvar(X)", bindings) == "[f(1)]");
    CHECK_THROWS_AS(engine.ask("X = 1", {{"Z", 1}}), UsageError);
    CHECK_THROWS_AS(engine.ask("X = 1", {{"X", 1}, {"X", 2}}), UsageError);
}

TEST_CASE("a prepared query runs many times, on any engine") {
    Engine engine;
    const cornet::Prepared next = engine.prepare("Y is X + 1");
    for (int i = 0; i < 3; ++i) CHECK(engine.once(next, {{"X", i}})->get<int>("Y") == i + 1);
    CHECK(Engine().once(next, {{"X", 1.5}})->get<double>("Y") == 2.5);
    CHECK(engine.ask("Goal", {{"Goal", "true"}}));
}

TEST_CASE("an answer carries its constraints") {
    const auto answer = Engine().once("dif(X, a), Y = f(X)").value();
    REQUIRE(answer.constraints().size() == 1);
    CHECK(answer.constraints()[0] == Term::compound("dif", {answer["Y"][0], "a"}));
    CHECK(answer["X"] == answer["Y"][0]);
}

TEST_CASE("errors carry their term and position, and the engine goes on") {
    Engine engine;
    CHECK(formal_of(engine, "atom_length(_, _)") == "instantiation_error");
    CHECK(thrown_by([&] { engine.ask("throw(f(1))"); }).term().to_string() == "f(1)");
    CHECK(std::string(thrown_by([&] { engine.ask("nowhere(1)"); }).what()).find("nowhere/1") != std::string::npos);
    const cornet::SourcePosition position = thrown_by([&] { engine.ask("true,\n  a b"); }).position();
    CHECK(position.line == 2);
    CHECK(position.column == 5);
    CHECK_THROWS_AS(engine.ask("true. fail."), cornet::Error);
    CHECK(formal_of(engine, " ") == "syntax_error(term_expected)");
    CHECK(thrown_by<cornet::HaltError>([&] { engine.ask("catch(halt(3), _, true)"); }).status() == 3);
    CHECK(engine.ask("true"));
}

TEST_CASE("leaving a query runs its cleanup, in whichever order they are left") {
    Engine engine;
    engine.consult_text(":- dynamic closed/1. held(N) :- setup_call_cleanup(true, repeat, assertz(closed(N))).");
    std::optional first = engine.query("held(1)");
    std::optional second = engine.query("held(2)");
    CHECK(first->next());
    CHECK(second->next());
    first.reset();
    CHECK(second->next());
    second.reset();
    CHECK(all_x(engine, "closed(X)") == "[1,2]");
}

TEST_CASE("a query may outlive its engine, and what was moved from is an error to use") {
    std::optional<Engine> engine(std::in_place);
    cornet::Query query = engine->query("member(X, [1, 2])");
    Engine moved = std::move(*engine);
    CHECK_THROWS_AS(engine->ask("true"), UsageError);
    moved = Engine();
    CHECK(std::ranges::distance(query) == 2);
}

TEST_CASE("loading returns warnings and throws errors, with positions") {
    Engine engine;
    const auto warnings = engine.consult_text("a.\nb(Lonely).\n", "good");
    REQUIRE(warnings.size() == 1);
    CHECK(warnings[0].position.file == "good");
    CHECK(warnings[0].position.line == 2);

    const auto error =
        thrown_by<cornet::LoadError>([&] { engine.consult_text("c.\nd :- e f.\n:- throw(x).\ng.", "bad"); });
    CHECK(error.messages().size() == 2);
    CHECK(std::string(error.what()).starts_with("bad:2:8: "));
    CHECK(engine.ask("a, c, g"));
    CHECK_THROWS_AS(engine.consult("no such file.pl"), cornet::LoadError);
}

TEST_CASE("a text loaded under the same name replaces the old one") {
    Engine engine;
    engine.consult_text("v(1). old.", "rules");
    engine.consult_text("v(2).", "rules");
    engine.consult_text("w(1).");
    engine.consult_text("x(1).");
    CHECK(all_x(engine, "v(X) ; w(X)") == "[2,1]");
    CHECK(formal_of(engine, "old") == "existence_error(procedure,old/0)");
}

TEST_CASE("facts are added and removed in bulk") {
    Engine engine;
    std::map<int, int> edges;
    for (int n = 0; n < 10'000; ++n) edges[n] = n % 2;
    engine.add_facts("edge", edges);
    engine.add_facts("empty", std::vector<int>());
    CHECK(all_x(engine, "edge(9999, X) ; empty(X)") == "[1]");
    CHECK(engine.remove_facts("edge", std::vector{std::tuple(Term::variable(), 1)}) == 5000);
    CHECK(all_x(engine, "aggregate_all(count, edge(_, _), X)") == "[5000]");
    CHECK_THROWS_AS(engine.add_facts("atom", std::vector{1}), cornet::Error);
}

TEST_CASE("output and input go to the host") {
    Engine engine;
    std::string out;
    std::string errors;
    engine.redirect_output([&](std::string_view text) { out += text; });
    engine.redirect_errors([&](std::string_view text) { errors += text; });
    engine.redirect_input([pieces = std::vector<std::string>{"", "1).\n", "f("}]() mutable {
        std::string piece = pieces.back();
        pieces.pop_back();
        return piece;
    });
    CHECK(engine.ask("read(X), write(X), write(user_error, oops)"));
    CHECK(out == "f(1)");
    CHECK(errors == "oops");

    engine.redirect_output([](std::string_view /*text*/) { throw std::overflow_error("full"); });
    CHECK_THROWS_AS(engine.ask("catch((write(x), flush_output), _, true)"), std::overflow_error);
    engine.redirect_output([&](std::string_view /*text*/) { engine.ask("true"); });
    CHECK_THROWS_AS(engine.ask("write(x)"), UsageError);
}

TEST_CASE("statistics follow the work") {
    Engine engine;
    const cornet::Statistics before = engine.statistics();
    CHECK(engine.ask("forall(between(1, 5000, N), (atom_concat(a, N, A), assertz(seen(A)))), garbage_collect"));
    const cornet::Statistics after = engine.statistics();
    CHECK(after.inferences >= before.inferences + 5000);
    CHECK(after.atoms >= before.atoms + 5000);
    CHECK(after.memory > before.memory);
    CHECK(after.collections > before.collections);
}

TEST_CASE("the iso option changes the dialect") {
    Engine engine({.iso = true});
    CHECK(all_x(engine, "X = \"ab\"") == "[[97,98]]");
    CHECK(engine.consult_text("p(\"a\").").empty());
    CHECK(all_x(engine, "p(X)") == "[[97]]");
}

TEST_CASE("every boot predicate can be read when it is first needed") {
    CHECK(Engine().ask(
        "forall(current_predicate(system:N/A), (functor(H, N, A), predicate_property(system:H, defined)))"));
}

TEST_CASE("a text replaces another's predicate unless that is multifile, and leaves the host's facts") {
    Engine engine;
    engine.consult_text(":- dynamic one/1. :- multifile both/1. one(1). both(1).");
    engine.add_facts("own", std::vector{1});
    CHECK(engine.consult_text("one(2). both(2). own(2).", "more").size() == 1);
    CHECK(all_x(engine, "one(X) ; both(X) ; own(X)") == "[2,1,2,1,2]");
    engine.consult_text("", "more");
    CHECK(all_x(engine, "both(X) ; own(X)") == "[1,1]");
}

TEST_CASE("a prepared query can require its inputs") {
    cornet::Engine engine;
    engine.consult_text("admin(ann).");
    const cornet::Prepared admin = engine.prepare("admin(User), Other = _", {"User"});
    CHECK(engine.ask(admin, {{"User", "ann"}}));
    CHECK_THROWS_WITH_AS(engine.ask(admin, {{"Other", 1}}), "The query needs a value for User", cornet::UsageError);
    CHECK_THROWS_AS((void)engine.query(admin, {{"User", cornet::Term::variable()}}), cornet::UsageError);
    CHECK_THROWS_AS((void)engine.prepare("admin(User)", {"Usr"}), cornet::UsageError);
}

TEST_CASE("a host can check what it has loaded" * doctest::skip(!CORNET_EXPLAIN)) {
    cornet::Engine engine;
    engine.consult_text("allow(U) :-\n    user(U), \\+ denyed(U), last([U], _).", "policy");
    engine.add_facts("user", std::vector{"ann"});
    const std::vector<cornet::Message> found = engine.check();
    REQUIRE(found.size() == 1);
    CHECK(found[0].text == "unknown procedure denyed/1");
    CHECK(found[0].position.file == "policy");
    CHECK(found[0].position.line == 2);
    std::string errors;
    engine.redirect_errors([&](std::string_view text) { errors += text; });
    CHECK(engine.ask("check"));
    CHECK(errors.starts_with("policy:2:17: warning: unknown procedure denyed/1"));
    engine.consult_text("denyed(eve).");
    CHECK(engine.check().empty());
}
