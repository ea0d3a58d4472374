#include <map>
#include <set>

#include "support.hpp"

using cornet::ConversionError;
using cornet::Term;

namespace {

struct Point {
    int x = 0;
    std::vector<std::string> tags;
    bool operator==(const Point&) const = default;
};

template <class T>
void check_round_trip(const T& value, std::string_view text) {
    cornet::Engine engine;
    CHECK(Term(value).to_string() == text);
    CHECK((engine.once("copy_term(X, Y)", {{"X", value}})->template get<T>("Y") == value));
}

}  // namespace

template <>
struct cornet::Convert<Point> : cornet::AsCompound<Point, "point", &Point::x, &Point::tags> {};

TEST_CASE("values go in and come out unchanged") {
    check_round_trip(-7, "-7");
    check_round_trip(std::numeric_limits<std::int64_t>::min(), "-9223372036854775808");
    check_round_trip(std::numeric_limits<std::uint64_t>::max(), "18446744073709551615");
    check_round_trip(0.1, "0.1");
    check_round_trip(true, "true");
    check_round_trip(std::string("it's é"), "'it\\'s é'");
    check_round_trip(std::vector<bool>{true, false}, "[true,false]");
    check_round_trip(std::array{1, 2}, "[1,2]");
    check_round_trip(std::map<std::string, std::set<int>>{{"a", {2, 1}}, {"b", {}}}, "[a-[1,2],b-[]]");
    check_round_trip(std::tuple(1, 2.5, std::string("c")), "1,2.5,c");
    check_round_trip(Point{3, {"near"}}, "point(3,[near])");
    CHECK(Term(cornet::String("text")).to_string() == "\"text\"");
    CHECK(Term(std::string("a\0b", 3)).as<std::string>().size() == 3);
}

TEST_CASE("conversions are checked") {
    CHECK_THROWS_WITH_AS((void)Term(300).as<std::uint8_t>(), "Expected uint8, found 300", ConversionError);
    CHECK_THROWS_AS((void)Term(-1).as<unsigned>(), ConversionError);
    CHECK_THROWS_AS((void)Term(-1).as<std::size_t>(), ConversionError);
    CHECK_THROWS_AS((void)Term(1.0).as<int>(), ConversionError);
    CHECK_THROWS_AS((void)Term(1e300).as<float>(), ConversionError);
    CHECK_THROWS_AS((void)Term::parse("1" + std::string(400, '0')).as<double>(), ConversionError);
    CHECK_THROWS_AS((void)Term(1).as<std::string>(), ConversionError);
    CHECK_THROWS_AS((void)Term("yes").as<bool>(), ConversionError);
    for (const std::string digits : {"7", "-7", "-9223372036854775808", "-100000000000000000000"})
        CHECK((Term::parse(digits) == Term::parse(digits + " ") && Term::parse(digits).to_string() == digits));
    CHECK((Term::parse("-007") == -7 && Term::parse("-") == Term::atom("-")));
    CHECK_THROWS_AS((void)Term::parse("[1|_]").as<std::vector<int>>(), ConversionError);
    CHECK_THROWS_AS(((void)Term::parse("[1]").as<std::array<int, 2>>()), ConversionError);
    CHECK_THROWS_AS((void)Term::parse("point(1)").as<Point>(), ConversionError);
    CHECK_THROWS_AS(Term("\xff"), ConversionError);
    CHECK_THROWS_AS(Term::parse("f(1)")[1], cornet::UsageError);
    for (const char* text : {"f(", "", "% nothing", "a. b"}) CHECK_THROWS_AS(Term::parse(text), cornet::Error);
    CHECK(Term::parse("end_of_file. % and no more") == "end_of_file");
}

TEST_CASE("terms can be inspected") {
    const Term term = Term::parse("f(X, Y, X, -123456789012345678901234567890r11, \"s\")");
    CHECK(term.name() == "f");
    CHECK(term.arity() == 5);
    CHECK(term[0] == term[2]);
    CHECK(term[0] != term[1]);
    CHECK(term[3].numerator().to_string() == "-123456789012345678901234567890");
    CHECK(term[3].denominator() == 11);
    CHECK(term[4].kind() == Term::Kind::string);
    CHECK(Term::parse("1r4").as<double>() == 0.25);
    CHECK(Term::compound("g", {term[0], Term::variable(), term[2]}).to_string() == "g(_1,_2,_1)");
}

TEST_CASE("terms compare as they do in the engine") {
    cornet::Engine engine;
    const Term mixed = Term::parse("[f(b), 1, \"a\", b, 1.0, [1], 1r3, f(a, a), 99999999999999999999, f(a), _, -2.5]");
    std::vector<Term> sorted = mixed.elements();
    std::ranges::sort(sorted);
    CHECK(Term(sorted).to_string() == engine.once("msort(In, Out)", {{"In", mixed}}).value()["Out"].to_string());
}

TEST_CASE("a term a million deep needs no recursion") {
    constexpr std::size_t depth = 1'000'000;
    Term built = "z";
    for (std::size_t i = 0; i < depth; ++i) built = Term::compound("s", {built});
    const Term returned = cornet::Engine().once("Y = X", {{"X", built}}).value()["Y"];
    CHECK((returned == built));
    CHECK(returned.to_string().size() == 3 * depth + 1);
    CHECK_FALSE(returned.is_cyclic());
}

TEST_CASE("cyclic and heavily shared terms cross in both directions") {
    cornet::Engine engine;
    const auto answer = engine.once("X = f(X), L = [1|L], Y = f(f(Y))").value();
    CHECK(answer["X"].is_cyclic());
    CHECK(answer["X"] == answer["Y"]);
    CHECK(answer["X"].to_string().starts_with("@("));
    CHECK_FALSE(answer["L"].is_list());
    CHECK(engine.ask("cyclic_term(X), X = f(X)", {{"X", answer["X"]}}));

    Term doubled = "leaf";
    for (int i = 0; i < 200; ++i) doubled = Term::compound("pair", {doubled, doubled});
    const Term returned = engine.once("Y = X", {{"X", doubled}}).value()["Y"];
    CHECK((returned == doubled));
    CHECK_FALSE(returned.is_cyclic());
}

TEST_CASE("a handle comes back from the host as itself, and its text is no handle") {
    cornet::Engine engine;
    for (const char* const making :
         {"open_string(\"a\", X)", "assertz(p, X)", "trie_new(X)", "engine_create(1, true, X)"}) {
        CAPTURE(making);
        const cornet::Term handle = (*engine.query(std::string(making) + ", assertz(kept(X))").begin())["X"];
        CHECK(engine.ask("kept(X), blob(X, Type), Type \\== text", {{"X", handle}}));
        CHECK(engine.ask("f(X) = Y, kept(X)", {{"Y", cornet::Term::compound("f", {handle})}}));
        CHECK(!engine.ask("kept(X)", {{"X", cornet::Term::atom(handle.as<std::string>())}}));
    }
}
