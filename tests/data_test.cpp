// Dicts, JSON and data files, for a host and at the command line.
// Needs: DATA EXPLAIN
#include <cornet/cornet.h>

#include "process.hpp"

using cornet::Term;
using namespace std::chrono_literals;

namespace {

constexpr std::string_view small_table = "shop,units\nleeds,3\nyork,5\n";

std::string many_rows(int count) {
    std::string text = "id,name\n";
    for (int i = 0; i < count; ++i) text += std::to_string(i) + ",name " + std::to_string(i) + '\n';
    return text;
}

}  // namespace

TEST_CASE("dicts: a host builds and inspects them") {
    const Term dict = Term::dict("t", {{"b", 2}, {10, "ten"}, {"a", Term::dict(Term::variable(), {})}});
    CHECK(dict.to_string() == "t{10:ten,a:_1{},b:2}");
    CHECK(dict.tag() == "t");
    CHECK(dict.entries().front() == std::pair<Term, Term>(10, "ten"));
    CHECK(dict.find("b") == Term(2));
    CHECK(dict.find(10) == Term("ten"));
    CHECK(!dict.find("c"));
    CHECK(!Term::parse("f(a)").is_dict());
    CHECK_THROWS_AS((void)Term(1).find("a"), cornet::ConversionError);
    CHECK_THROWS_AS(Term::dict("t", {{1.5, 1}}), cornet::ConversionError);
    CHECK_THROWS_AS(Term::dict("t", {{cornet::String("a"), 1}}), cornet::ConversionError);
    CHECK(thrown_by([] { Term::dict("t", {{"a", 1}, {"a", 2}}); }).term()[0].to_string() == "duplicate_key(a)");
    CHECK(Term(std::map<std::string, int>{{"a", 1}}).to_string() == "[a-1]");
}

TEST_CASE("dicts: the host's order of keys is the engine's") {
    std::vector<std::pair<Term, Term>> entries;
    for (const char* key : {"é", "z", "Z", "", "[]", "abcdefghi", "abcdefgh"}) entries.emplace_back(key, 0);
    for (int key = -20; key < 20; ++key) entries.emplace_back(key * 7 % 41, key);
    cornet::Engine engine;
    CHECK(engine.ask("dict_pairs(E, t, Pairs), D == E", {{"D", Term::dict("t", entries)}, {"Pairs", entries}}));
}

TEST_CASE("dicts: functional notation works in a host's queries, and in clones") {
    cornet::Engine engine;
    engine.define("size", [](const Term& dict) { return dict.entries().size(); });
    const cornet::Prepared goal = engine.prepare("size(D.put(b, 2), N), X is N + D.a");
    CHECK(engine.clone().once(goal, {{"D", Term::parse("_{a: 5}")}}).value()["X"] == 7);
    CHECK(formal_of(engine, "X = t{}.a") == "existence_error(key,a,t{})");
}

TEST_CASE("JSON: a host converts text and terms") {
    const std::string text = R"({"a":[1,2.5,null,true,"é\n"],"big":123456789012345678901234567890})";
    const Term value = Term::from_json(text);
    CHECK(value.find("big") == Term::parse("123456789012345678901234567890"));
    CHECK(value.to_json() == text);
    const cornet::Error error = thrown_by([] { Term::from_json("[1,\n 2,]"); });
    CHECK(error.what() == std::string("Bad JSON: there is nothing after the last comma (line 2, column 4)"));
    CHECK(error.position().line == 2);
    CHECK(mentions(thrown_by([] { Term::from_json(R"({"a":1,"a":1})"); }).what(), "the key a comes twice"));
    CHECK_THROWS_AS(Term::from_json("\"\xff\""), cornet::Error);
    CHECK_THROWS_AS((void)Term::parse("[f(x)]").to_json(), cornet::ConversionError);
    CHECK_THROWS_AS((void)Term::parse("[_]").to_json(), cornet::ConversionError);
    const std::string deep = std::string(200'000, '[') + std::string(200'000, ']');
    CHECK(Term::from_json(deep).to_json() == deep);
}

TEST_CASE("JSON: the budgets hold while input never ends") {
    using Resource = cornet::BudgetError::Resource;
    const auto spent_by = [](const std::string& start, const std::string& again, const cornet::Budget& budget) {
        cornet::Engine engine({.max_memory = 16 << 20});
        std::string piece;
        while (piece.size() < 4096) piece += again;
        engine.redirect_input([piece, first = start]() mutable { return std::exchange(first, {}) + piece; });
        const auto read = [&] { engine.ask("json_read_dict(user_input, _)", {}, budget); };
        const Resource resource = thrown_by<cornet::BudgetError>(read).resource();
        CHECK(engine.ask("atom_json_dict('[1]', [1], [])"));
        return resource;
    };
    CHECK(spent_by("", "[", {}) == Resource::memory);
    CHECK(spent_by("[", "null,\n", {}) == Resource::memory);
    CHECK(spent_by("\"", "a", {}) == Resource::memory);
    CHECK(spent_by("1", "0", {}) == Resource::memory);
    CHECK(spent_by("[", " ", {}) == Resource::memory);
    CHECK(spent_by("", " ", {.time = 50ms}) == Resource::time);
    CHECK(spent_by("[", "\n", {.time = 50ms}) == Resource::time);
}

TEST_CASE("JSON: a value is read without waiting for more, however the input is cut") {
    const std::string text = "{\"a\": [12345678901234567890123, \"é\\u00e9\", true],\r\n \"b\": -1.5e3}";
    cornet::Engine engine;
    std::size_t given = 0;
    engine.redirect_input([&] { return std::string(1, text.at(given++)); });
    CHECK(engine.once("json_read_dict(user_input, X)").value()["X"].to_json() == Term::from_json(text).to_json());
}

TEST_CASE("data: a host loads a file, with no permissions") {
    const Folder folder;
    cornet::Engine engine;
    engine.consult(folder.write("sales.csv", small_table));
    CHECK(all_x(engine, "sales(_, X)") == "[3,5]");
    CHECK(engine.check().empty());

    const std::string file = folder.write("sales.csv", "Sales\nshop;units\nbath;1,5\n");
    const auto error = thrown_by<cornet::LoadError>([&] { engine.consult(file); });
    CHECK(error.position().line == 1);
    CHECK(all_x(engine, "sales(_, X)") == "[3,5]");
    std::vector<Term> options = error.term()[0][1].elements().front().elements();
    options.push_back(Term::compound("decimal", {","}));
    const cornet::Engine before = engine.clone();
    engine.load_data(file, options);
    CHECK(all_x(engine, "sales(_, X)") == "[1.5]");
    CHECK(before.clone().ask("sales(york, 5)"));
    CHECK(mentions(formal_of(engine, "load_data(File)", {{"File", file}}), "permission_error(access,sandbox"));
}

TEST_CASE("data: a transaction takes a load back") {
    const Folder folder;
    cornet::Engine engine;
    engine.consult(folder.write("sales.csv", small_table));
    const auto reload = [&] {
        engine.consult(folder.write("sales.csv", "shop\nbath\n"));
        engine.consult(folder.write("bad.json", "[1,"));
    };
    CHECK_THROWS_AS(engine.transaction(reload), cornet::LoadError);
    CHECK(all_x(engine, "sales(X, _)") == "[leeds,york]");
    CHECK(formal_of(engine, "sales(_)") == "existence_error(procedure,sales/1)");
}

TEST_CASE("data: a file that does not fit leaves the facts as they were") {
    const Folder folder;
    cornet::Engine engine({.max_memory = 8 << 20});
    const std::string rows = many_rows(100'000);
    CHECK_THROWS_AS(engine.consult(folder.write("people.csv", rows)), cornet::Error);
    CHECK(formal_of(engine, "people(_, _)") == "existence_error(procedure,people/2)");
    engine.consult(folder.write("people.csv", many_rows(2)));
    CHECK_THROWS_AS(engine.consult(folder.write("people.csv", rows)), cornet::Error);
    CHECK(all_x(engine, "people(X, _)") == "[0,1]");
}

TEST_CASE("C: dicts, JSON and data files") {
    const auto text = cornet_text_of;
    const auto taken = [](cornet_term* term) {
        cornet_text view{};
        REQUIRE(cornet_term_text(term, &view) == CORNET_OK);
        std::string copy(view.data, view.size);
        cornet_term_free(term);
        return copy;
    };
    const std::array keys{cornet_atom(text("b")), cornet_atom(text("a"))};
    const std::array values{cornet_from_json(text("[null]"), nullptr), cornet_string(text("x"))};
    cornet_term* const dict = cornet_dict(cornet_atom(text("t")), keys.data(), values.data(), 2);
    CHECK(cornet_term_is_dict(dict));
    CHECK(taken(cornet_term_to_json(dict, nullptr)) == R"({"a":"x","b":[null]})");
    cornet_term* const tag = cornet_term_tag(dict);
    CHECK(cornet_term_find(dict, tag) == nullptr);
    CHECK(taken(tag) == "t");
    cornet_term* const key = cornet_atom(text("a"));
    CHECK(taken(cornet_term_find(dict, key)) == "x");
    cornet_term* const entries = cornet_term_entries(dict);
    CHECK(taken(cornet_term_to_string(entries)) == R"([a-"x",b-[null]])");
    cornet_term* error = nullptr;
    CHECK(cornet_term_to_json(entries, &error) == nullptr);
    CHECK(taken(error) == "Expected json_term, found a term -/2");
    CHECK(cornet_from_json(text("[1"), &error) == nullptr);
    CHECK(mentions(taken(error), "line 1, column 3"));

    const Folder folder;
    cornet_engine* engine = nullptr;
    REQUIRE(cornet_engine_new(nullptr, &engine) == CORNET_OK);
    cornet_term* const options = cornet_parse(text("[name(s)]"));
    CHECK(cornet_load_data(engine, text(folder.write("a.csv", small_table).c_str()), options) == CORNET_OK);
    CHECK(cornet_once(engine, text("s(york, 5)"), nullptr, 0, nullptr, nullptr) == CORNET_OK);
    CHECK(cornet_load_data(engine, text(folder.write("b.csv", "").c_str()), nullptr) == CORNET_LOAD_ERROR);
    cornet_engine_free(engine);
    for (cornet_term* const each : {dict, key, entries, options}) cornet_term_free(each);
}

TEST_CASE("program: data files come before the rules, and after them are a script's arguments") {
    const Folder folder;
    folder.write("sales.csv", small_table);
    folder.write("open.jsonl", R"({"shop": "york"})");
    folder.write("rules.pl", "best(S) :- sales(S, N), N > 4, open(S).\n");
    folder.write("script.pl", ":- initialization(main, main).\nmain(A) :- \\+ current_predicate(sales/2), print(A).\n");
    const auto output = [&](const std::vector<std::string>& words) { return run(words, "", folder).out; };
    CHECK(output({"sales.csv", "open.jsonl", "rules.pl", "-e", "best(S)"}) == "S = york.\n");
    CHECK(output({"--sandbox", "--iso", "sales.csv", "open.jsonl", "rules.pl", "-e", "best(S)"}) == "S = york.\n");
    CHECK(output({"rules.pl", "sales.csv", "open.jsonl", "--csv", "-e", "best(S)"}) == "S\nyork\n");
    CHECK(output({"script.pl", "sales.csv"}) == "['sales.csv']");
    CHECK(output({"script.pl", "sales.csv", "-e", "x"}) == "['sales.csv','-e',x]");
    CHECK(output({"-e", "current_prolog_flag(argv, A)", "rules.pl", "sales.csv"}) == "A = ['sales.csv'].\n");
    CHECK(mentions(run({"-e", "best(_)", "rules.pl", "sales.csv"}, "", folder).errors, "name it before the rules"));
    CHECK(run({"rules.pl", "sales.csv", "--sandbox", "-e", "true"}, "", folder).status == 2);
    folder.write("own.pl", ":- load_data('sales.csv').\nshop(S) :- sales(S, _).\n");
    CHECK(run({"--check", "own.pl"}, "", folder).status == 0);
    CHECK(run({"--check", "sales.csv", "open.jsonl", "rules.pl"}, "", folder).status == 0);

    folder.write("sales.csv", "shop,units\nleeds,3\nyork\n");
    const Run doubt = run({"sales.csv", "-e", "true"}, "", folder);
    CHECK(doubt.status == 2);
    CHECK(doubt.errors.starts_with("sales.csv:3: error: this row has 1 cell instead of 2"));
    CHECK(mentions(doubt.errors, "load_data('sales.csv', [ragged(pad)])"));
}

TEST_CASE("program: --csv keeps text from being a formula") {
    const auto cell = [](const std::string& value) {
        return run({"--csv", "-e", "X = (" + value + ")"}).out.substr(2);
    };
    CHECK(cell("-5") == "-5\n");
    CHECK(cell("-2.0") == "-2.0\n");
    CHECK(cell("'=1+1'") == "'=1+1\n");
    CHECK(cell("\"@SUM(A1)\"") == "'@SUM(A1)\n");
    CHECK(cell("-a") == "'-a\n");
    CHECK(cell("' +1'") == "\"' +1\"\n");
    CHECK(cell("'\\t=1'") == "\"'\t=1\"\n");
    CHECK(cell("'a, \"b\"\\nc'") == "\"a, \"\"b\"\"\nc\"\n");
    CHECK(cell("''") == "\"\"\n");
    CHECK(run({"--csv", "-e", "member(A-B, [1-_, f(x, y)-2]), _C = 0"}).out == "A,B\n1,\n\"f(x,y)\",2\n");
    const Run none = run({"--csv", "-e", "member(X, [])"});
    CHECK(none.out == "X\n");
    CHECK(none.status == 1);
    CHECK(run({"--csv", "-e", "dif(X, a)"}).status == 2);
    CHECK(run({"--csv", "--json", "-e", "true"}).status == 2);
    CHECK(run({"--json", "-e", "X = t{a: [null], 1: x}"}).out == "{\"X\":{\"1\":\"x\",\"a\":[null]}}\n");
}

TEST_CASE("explanations: they name a file's rows and columns, and show functional notation as it is written") {
    const Folder folder;
    folder.write("sales.csv", small_table);
    folder.write("a.pl", "adult(P) :- P.age >= 18.\n");
    const auto asked = [&](const char* query) { return run({"sales.csv", "a.pl", "-e", query}, "", folder); };
    CHECK(mentions(asked("why_not(sales(york, 4))").out, "sales(york, 5)  % sales.csv:3, column units differs"));
    CHECK(mentions(asked("why_not(adult(p{age: 3}))").out,
                   "  |             ^\nIts values came from:\n  p{age:3}.age = 3"));
    CHECK(mentions(asked("adult(p{ages: 3})").errors, "hint: did you mean ages?"));
}
