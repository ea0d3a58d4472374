// The host's objects as terms.
#include "support.hpp"

using cornet::Engine;
using cornet::Term;

namespace {

struct Door {
    int number;
};
struct Key {
    int number;
};

}  // namespace

template <>
struct cornet::Convert<std::shared_ptr<Door>> : cornet::AsHandle<Door, "door"> {};
template <>
struct cornet::Convert<std::shared_ptr<const Key>> : cornet::AsHandle<const Key, "key"> {};

namespace {

struct Doors {
    Doors() {
        engine.define("number_of", [](const std::shared_ptr<Door>& given) { return given->number; });
        engine.define("new_door", [this](int number) {
            auto fresh = std::make_shared<Door>(Door{number});
            made.push_back(fresh);
            return fresh;
        });
    }
    bool ask(std::string_view goal) { return engine.ask(goal, {{"D", door}}); }
    [[nodiscard]] bool is_held() const { return door.use_count() > 1; }

    std::shared_ptr<Door> door = std::make_shared<Door>(Door{7});
    std::vector<std::weak_ptr<Door>> made;
    Engine engine;
};

}  // namespace

TEST_CASE_FIXTURE(Doors, "a handle passes through rules, and is the same object when it comes back") {
    const auto answer = engine.once("findall(f(D), true, [f(X)]), X == E, number_of(X, 7)", {{"D", door}, {"E", door}});
    CHECK(answer.value().get<std::shared_ptr<Door>>("X") == door);
    const Term handle = answer.value()["X"];
    CHECK(handle.kind() == Term::Kind::handle);
    CHECK(handle == Term(door));
    CHECK(handle != Term::handle("other", door));
    CHECK(handle.to_string().starts_with("<door>("));
    CHECK(ask("blob(D, door), atomic(D), new_door(7, Other), D \\== Other"));
    const Term mixed = Term::list({Term::string("s"), handle, "a"});
    CHECK(engine.ask("msort(L, L)", {{"L", mixed}}));
    CHECK(std::ranges::is_sorted(mixed.elements()));
}

TEST_CASE_FIXTURE(Doors, "rules cannot forge a handle or compute with one") {
    const auto formal = [&](std::string_view goal) { return formal_of(engine, goal, {{"D", door}}); };
    CHECK(formal("term_to_atom(D, Text), number_of(Text, _)").starts_with("type_error(door,"));
    CHECK(formal("_ = D, number_of(door, _)") == "type_error(door,door)");
    CHECK(formal("_ is D + 1").starts_with("type_error("));
    CHECK(formal("call(D)").starts_with("type_error(callable,"));
    CHECK(formal("functor(_, D, 1)").starts_with("type_error("));
    CHECK(formal("erase(D)").starts_with("type_error(db_reference,"));
}

TEST_CASE_FIXTURE(Doors, "a handle of the wrong type is a conversion error") {
    const Term key = std::make_shared<const Key>(Key{7});
    CHECK_THROWS_WITH_AS((void)key.as<std::shared_ptr<Door>>(), "Expected door, found a handle of type key",
                         cornet::ConversionError);
    CHECK_THROWS_AS((void)key.as<std::string>(), cornet::ConversionError);
    CHECK_THROWS_AS((void)Term(7).as<std::shared_ptr<Door>>(), cornet::ConversionError);
    CHECK_THROWS_AS((void)Term(std::shared_ptr<Door>()), cornet::UsageError);
    CHECK(formal_of(engine, "number_of(K, _)", {{"K", key}}).starts_with("type_error(door,<key>("));
}

TEST_CASE_FIXTURE(Doors, "an object that only passes through is released when its query closes") {
    CHECK(ask("findall(D, true, _), new_door(1, _)"));
    CHECK_FALSE(is_held());
    CHECK(made.at(0).expired());
    cornet::Query open = engine.query("new_door(2, X), (true ; number_of(X, N))");
    open.next();
    CHECK(ask("_ = D"));
    CHECK(engine.ask("garbage_collect"));
    CHECK(open.next().value().get<int>("N") == 2);
    open.close();
    CHECK(made.at(1).expired());
}

TEST_CASE_FIXTURE(Doors, "an object lasts for as long as anything holds it" * doctest::skip(!CORNET_TABLING)) {
    engine.consult_text(":- table t/2. t(a, X) :- b_getval(given, X).");
    const auto places = std::to_array<std::array<const char*, 3>>({
        {"assertz(at(D))", "at(X)", "retractall(at(_))"},
        {"assertz((by(Y) :- Y = D)), by(_)", "by(X)", "retractall(by(_))"},
        {"recordz(k, D)", "recorded(k, X)", "recorded(k, _, R), erase(R)"},
        {"nb_setval(g, f(D))", "nb_getval(g, f(X))", "nb_delete(g)"},
        {"nb_setval(g, f(0)), nb_getval(g, F), nb_setarg(1, F, D)", "nb_getval(g, f(X))", "nb_setval(g, 0)"},
        {"b_setval(given, D), t(a, _)", "t(a, X)", "abolish_all_tables"},
        {"engine_create(D, repeat, e)", "engine_next(e, X)", "engine_destroy(e)"},
        {"engine_create(D, repeat, e), engine_next(e, _)", "engine_next(e, X)", "engine_destroy(e)"},
    });
    for (const auto& place : places) {
        CAPTURE(std::string(place[0]));
        CHECK(ask(place[0]));
        for (const char* meanwhile : {"new_door(1, _)", "garbage_collect, new_door(1, _)"}) {
            engine.ask(meanwhile);
            CHECK(engine.ask(std::string(place[1]) + ", number_of(X, 7)"));
        }
        CHECK(engine.ask(place[2]));
        engine.ask("garbage_collect");
        CHECK_FALSE(is_held());
    }
}

TEST_CASE_FIXTURE(Doors, "an owner is kept though another pointer to the same object came first") {
    engine.add_facts("seen", std::vector{std::shared_ptr<Door>(std::shared_ptr<void>(), door.get())});
    CHECK(ask("assertz(kept(D))"));
    CHECK(is_held());
}

TEST_CASE_FIXTURE(Doors, "clones and workers share an object, and the last to have it releases it") {
    engine.add_facts("at", std::vector{door});
    std::optional<Engine> clone = engine.clone();
    CHECK(engine.remove_facts("at", std::vector{door}) == 1);
    engine.ask("garbage_collect");
    CHECK(all_x(*clone, "at(D), concurrent(2, [number_of(D, N), new_door(1, E)], []), number_of(E, M), X = N-M") ==
          "[7-1]");
    clone.reset();
    CHECK_FALSE(is_held());
}

TEST_CASE_FIXTURE(Doors, "a query that makes objects without end does not keep them") {
    CHECK(engine.ask("forall(between(1, 30000, N), new_door(N, _))"));
    CHECK(made.front().expired());
    engine.define("first_is_gone", [this] { return made.front().expired(); });
    made.clear();
    CHECK(engine.ask("forall(between(1, 30000, N), new_door(N, _)), first_is_gone"));
}
