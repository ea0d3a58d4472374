#include <cornet/cornet.h>

#include <thread>

#include "support.hpp"

namespace {

constexpr auto text = cornet_text_of;

struct CEngine {
    CEngine() { REQUIRE(cornet_engine_new(nullptr, &engine) == CORNET_OK); }
    ~CEngine() { cornet_engine_free(engine); }
    CEngine(const CEngine&) = delete;
    CEngine& operator=(const CEngine&) = delete;

    cornet_status ask(const char* goal, const cornet_budget* budget = nullptr) const {
        return cornet_once(engine, text(goal), nullptr, 0, budget, nullptr);
    }

    cornet_query* open_query(const char* goal) const {
        cornet_prepared* prepared = nullptr;
        cornet_query* query = nullptr;
        REQUIRE(cornet_prepare(engine, text(goal), &prepared) == CORNET_OK);
        REQUIRE(cornet_query_open(engine, prepared, nullptr, 0, nullptr, &query) == CORNET_OK);
        cornet_prepared_free(prepared);
        return query;
    }

    cornet_engine* engine = nullptr;
};

std::string shown(const cornet_term* term) {
    cornet_term* string = cornet_term_to_string(term);
    cornet_text view{};
    REQUIRE(cornet_term_text(string, &view) == CORNET_OK);
    std::string copy(view.data, view.size);
    cornet_term_free(string);
    return copy;
}

}  // namespace

TEST_CASE("C: a rational gives its parts") {
    cornet_term* ratio = cornet_parse(text("-100000000000000000000r3"));
    const std::array parts{cornet_term_numerator(ratio), cornet_term_denominator(ratio)};
    cornet_term* list = cornet_list(parts.data(), 2);
    CHECK(shown(list) == "[-100000000000000000000,3]");
    CHECK(cornet_term_numerator(list) == nullptr);
    cornet_term_free(list);
    cornet_term_free(ratio);
}

TEST_CASE("C: terms are built and taken apart") {
    const std::array elements{cornet_integer(1), cornet_floating(2.5), cornet_variable()};
    const std::array arguments{cornet_list(elements.data(), 3), cornet_string(text("s")), cornet_parse(text("1r3"))};
    cornet_term* term = cornet_compound(text("f"), arguments.data(), 3);
    CHECK(shown(term) == "f([1,2.5,_1],\"s\",1r3)");
    CHECK(cornet_term_arity(term) == 3);
    cornet_term* list = cornet_term_argument(term, 0);
    CHECK(cornet_term_is_list(list));
    CHECK_FALSE(cornet_term_is_cyclic(list));
    int order = 0;
    CHECK(cornet_term_compare(list, term, &order) == CORNET_OK);
    CHECK(order == -1);
    int64_t integer = 0;
    CHECK(cornet_term_integer(term, &integer) == CORNET_CONVERSION_ERROR);
    CHECK(cornet_term_argument(term, 3) == nullptr);
    const std::array broken{list, cornet_atom(text("\xff"))};
    CHECK(cornet_term_kind(cornet_list(broken.data(), 2)) == CORNET_NO_TERM);
    cornet_term_free(term);
}

TEST_CASE_FIXTURE(CEngine, "C: each kind of error has its status") {
    CHECK(ask("fail") == CORNET_NO_ANSWER);
    CHECK(ask("nowhere") == CORNET_ERROR);
    CHECK(std::string(cornet_error_text(engine)).find("nowhere/0") != std::string::npos);
    CHECK(ask("halt") == CORNET_HALTED);
    const cornet_budget older{offsetof(cornet_budget, inferences), 0.01, 1, 1, false};
    CHECK(ask("repeat, fail", &older) == CORNET_OUT_OF_TIME);
    const cornet_budget budget{sizeof budget, 0, 1000, 1 << 20, false};
    CHECK(cornet_set_budget(engine, &budget) == CORNET_OK);
    CHECK(ask("repeat, fail") == CORNET_OUT_OF_INFERENCES);
    CHECK(ask("functor(_, f, 1000000)") == CORNET_OUT_OF_MEMORY);
    const cornet_budget unsized{};
    CHECK(ask("true", &unsized) == CORNET_USAGE_ERROR);
    CHECK(cornet_consult(nullptr, text("file")) == CORNET_USAGE_ERROR);
    CHECK(ask("true") == CORNET_OK);
    CHECK(cornet_message_count(engine) == 0);
}

TEST_CASE_FIXTURE(CEngine, "C: loading leaves its messages") {
    CHECK(cornet_consult_text(engine, text("a(Lonely).\nb c."), text("rules")) == CORNET_LOAD_ERROR);
    REQUIRE(cornet_message_count(engine) == 2);
    cornet_message message{};
    message.size = sizeof message;
    CHECK(cornet_get_message(engine, 1, &message) == CORNET_OK);
    CHECK(message.is_error);
    CHECK(message.line == 2);
    CHECK(cornet_consult_text(engine, text("d(Lonely)."), {}) == CORNET_OK);
    CHECK(cornet_message_count(engine) == 1);
}

TEST_CASE_FIXTURE(CEngine, "C: a clone answers a query in slices, over facts added in bulk") {
    const std::array rows{cornet_integer(1), cornet_integer(2)};
    CHECK(cornet_add_facts(engine, text("n"), 1, rows.data(), 2) == CORNET_OK);
    const std::array unwanted{cornet_integer(1)};
    size_t removed = 0;
    CHECK(cornet_remove_facts(engine, text("n"), 1, unwanted.data(), 1, &removed) == CORNET_OK);
    CHECK(removed == 1);

    cornet_engine* clone = nullptr;
    cornet_prepared* goal = nullptr;
    cornet_query* query = nullptr;
    cornet_answer* answer = nullptr;
    const cornet_binding limit{text("_Limit"), cornet_integer(20000)};
    REQUIRE(cornet_engine_clone(engine, &clone) == CORNET_OK);
    REQUIRE(cornet_prepare(engine, text("forall(between(1, _Limit, _), true), n(N), dif(X, N)"), &goal) == CORNET_OK);
    REQUIRE(cornet_query_open(clone, goal, &limit, 1, nullptr, &query) == CORNET_OK);
    cornet_engine_free(clone);
    cornet_prepared_free(goal);
    CHECK(cornet_query_run_for(query, 0) == CORNET_PAUSED);
    REQUIRE(cornet_query_next(query, &answer) == CORNET_OK);
    CHECK(cornet_query_close(query) == CORNET_OK);
    CHECK(cornet_answer_name_count(answer) == 2);
    CHECK(shown(cornet_answer_get(answer, cornet_answer_name(answer, 0))) == "2");
    CHECK(shown(cornet_answer_constraint(answer, 0)) == "dif(_1,2)");
    CHECK(cornet_answer_get(answer, text("Missing")) == nullptr);
    cornet_answer_free(answer);
}

TEST_CASE_FIXTURE(CEngine, "C: queries take turns, and one is stopped alone") {
    cornet_prepared* goal = nullptr;
    REQUIRE(cornet_prepare(engine, text("between(1, inf, N)"), &goal) == CORNET_OK);
    std::array<cornet_query*, 3> queries{};
    for (cornet_query*& query : queries)
        REQUIRE(cornet_query_open(engine, goal, nullptr, 0, nullptr, &query) == CORNET_OK);
    for (int round = 0; round < 2; ++round) {
        for (cornet_query* query : queries) CHECK(cornet_query_next(query, nullptr) == CORNET_OK);
    }
    cornet_query_stop(queries[1]);
    cornet_query_stop(nullptr);
    cornet_answer* answer = nullptr;
    CHECK(cornet_query_next(queries[1], nullptr) == CORNET_STOPPED);
    REQUIRE(cornet_query_next(queries[0], &answer) == CORNET_OK);
    CHECK(shown(cornet_answer_get(answer, text("N"))) == "3");
    cornet_answer_free(answer);
    for (cornet_query* query : queries) CHECK(cornet_query_close(query) == CORNET_OK);
    cornet_prepared_free(goal);
}

TEST_CASE_FIXTURE(CEngine, "C: a predicate that closes its own query ends it with an error") {
    cornet_query* query = nullptr;
    const auto cancel = [](void* data, cornet_call* /*call*/) {
        CHECK(cornet_query_close(*static_cast<cornet_query**>(data)) == CORNET_USAGE_ERROR);
        return CORNET_OK;
    };
    cornet_prepared* goal = nullptr;
    REQUIRE(cornet_define(engine, text("cancel"), 0, 0, cancel, static_cast<void*>(&query)) == CORNET_OK);
    REQUIRE(cornet_prepare(engine, text("cancel"), &goal) == CORNET_OK);
    REQUIRE(cornet_query_open(engine, goal, nullptr, 0, nullptr, &query) == CORNET_OK);
    CHECK(cornet_query_next(query, nullptr) < 0);
    cornet_prepared_free(goal);
}

TEST_CASE_FIXTURE(CEngine, "C: host predicates enumerate, raise and fail") {
    static int released = 0;
    const auto count = [](void* /*data*/, cornet_call* call) {
        void*& state = *cornet_call_state(call);
        if (state == nullptr) state = new int(0);
        return cornet_call_output(call, 0, cornet_integer(++*static_cast<int*>(state)));
    };
    const auto release = [](void* state) { released = *std::unique_ptr<int>(static_cast<int*>(state)); };
    const auto throw_it = [](void* /*data*/, cornet_call* call) {
        return cornet_call_raise(call, cornet_term_copy(cornet_call_input(call, 0)));
    };
    const auto give = [](void* status, cornet_call* /*call*/) { return *static_cast<cornet_status*>(status); };
    cornet_status given = CORNET_HOST_ERROR;
    cornet_define_many(engine, text("count"), 0, 1, count, release, nullptr);
    cornet_define(engine, text("raise"), 1, 0, throw_it, nullptr);
    cornet_define(engine, text("give"), 0, 1, give, &given);
    CHECK(ask("count(3)") == CORNET_OK);
    CHECK(released == 3);
    CHECK(ask("catch(raise(ball), ball, true)") == CORNET_OK);
    CHECK(ask("catch(give(_), _, true)") == CORNET_HOST_ERROR);
    given = CORNET_OK;
    CHECK(ask("give(_)") == CORNET_USAGE_ERROR);
}

TEST_CASE_FIXTURE(CEngine, "C: streams, progress, permissions and statistics") {
    std::string written;
    const auto write = [](void* into, const char* bytes, size_t size) {
        static_cast<std::string*>(into)->append(bytes, size);
        return CORNET_OK;
    };
    const auto read = [](void* /*data*/, char* bytes, size_t* size) {
        *size = std::string_view("a.\n").copy(bytes, *size);
        return CORNET_OK;
    };
    cornet_redirect_output(engine, write, &written);
    cornet_redirect_errors(engine, write, &written);
    cornet_redirect_input(engine, read, nullptr);
    CHECK(ask("read(X), write(X), write(user_error, b)") == CORNET_OK);
    CHECK(written == "ab");

    CHECK(ask("getenv('PATH', _)") == CORNET_ERROR);
    const cornet_permissions permissions{sizeof permissions, false, true, false, nullptr, 0, false};
    cornet_set_permissions(engine, &permissions);
    CHECK(ask("getenv('PATH', _)") == CORNET_OK);

    const auto stop = [](void* own) { return cornet_stop(static_cast<cornet_engine*>(own)), CORNET_OK; };
    cornet_on_progress(engine, 0.001, stop, engine);
    CHECK(ask("repeat, fail") == CORNET_STOPPED);
    cornet_statistics statistics{sizeof statistics, 0, 0, 0, 0};
    CHECK(cornet_get_statistics(engine, &statistics) == CORNET_OK);
    CHECK(statistics.inferences > 0);
}

TEST_CASE("C: the version, a list's elements and the reason for a parse error") {
    CHECK(cornet_api_version() == CORNET_API_VERSION);
    cornet_term* error = nullptr;
    CHECK(cornet_parse_or_error(text("f(a b)"), &error) == nullptr);
    CHECK(shown(error).find("operator") != std::string::npos);
    cornet_term_free(error);
    cornet_term* list = cornet_parse_or_error(text("[a, f(b), 3]"), &error);
    CHECK(error == nullptr);
    size_t count = 0;
    std::array<cornet_term*, 3> elements{};
    CHECK(cornet_term_elements(list, nullptr, 0, &count) == CORNET_OK);
    CHECK(count == 3);
    CHECK(cornet_term_elements(list, nullptr, 1, &count) == CORNET_USAGE_ERROR);
    CHECK(cornet_term_elements(list, elements.data(), 2, &count) == CORNET_OK);
    cornet_term_free(list);
    CHECK(shown(elements[0]) + shown(elements[1]) == "af(b)");
    CHECK(elements[2] == nullptr);
    CHECK(cornet_term_elements(elements[0], nullptr, 0, &count) == CORNET_CONVERSION_ERROR);
    for (cornet_term* each : elements) cornet_term_free(each);
}

TEST_CASE_FIXTURE(CEngine, "C: no time left, required inputs and threads") {
    const cornet_budget none{sizeof none, 0, 0, 0, true};
    CHECK(ask("true", &none) == CORNET_OUT_OF_TIME);
    const cornet_budget older{offsetof(cornet_budget, is_timed), 0, 0, 0, true};
    CHECK(ask("true", &older) == CORNET_OK);
    const cornet_text name = text("X");
    cornet_prepared* prepared = nullptr;
    cornet_query* query = nullptr;
    REQUIRE(cornet_prepare_requiring(engine, text("atom(X)"), &name, 1, &prepared) == CORNET_OK);
    CHECK(cornet_query_open(engine, prepared, nullptr, 0, nullptr, &query) == CORNET_USAGE_ERROR);
    cornet_prepared_free(prepared);

    const cornet_permissions permissions{sizeof permissions, false, false, false, nullptr, 0, true};
    std::thread::id here = std::this_thread::get_id();
    const auto is_elsewhere = [](void* data, cornet_call* /*call*/) {
        return *static_cast<std::thread::id*>(data) != std::this_thread::get_id() ? CORNET_OK : CORNET_NO_ANSWER;
    };
    cornet_define(engine, text("elsewhere"), 0, 0, is_elsewhere, &here);
    CHECK(ask("concurrent(1, [elsewhere], [])") == CORNET_NO_ANSWER);
    cornet_set_permissions(engine, &permissions);
    CHECK(ask("concurrent(1, [elsewhere], [])") == (CORNET_PARALLEL ? CORNET_OK : CORNET_NO_ANSWER));
}

TEST_CASE_FIXTURE(CEngine, "C: transactions, checks, modules and indexes") {
    const auto load = [](void* data) {
        auto* const own = static_cast<cornet_engine*>(data);
        const std::array row{cornet_integer(1)};
        cornet_add_facts_in(own, text("m"), text("n"), 1, row.data(), 1);
        return cornet_consult_text(own, text("good.\nbad(."), text("rules"));
    };
    CHECK(cornet_transaction(engine, load, engine) == CORNET_LOAD_ERROR);
    CHECK(std::string(cornet_error_text(engine)).starts_with("rules:2"));
    CHECK(ask("current_predicate(good/0) ; current_predicate(m:n/1)") == CORNET_NO_ANSWER);
    CHECK(load(engine) == CORNET_LOAD_ERROR);
    CHECK(cornet_build_index(engine, text("m:n(+)")) == CORNET_OK);
    CHECK(cornet_build_index(engine, text("n(+)")) == CORNET_ERROR);
    const std::array row{cornet_variable()};
    size_t removed = 0;
    CHECK(cornet_remove_facts_in(engine, text("m"), text("n"), 1, row.data(), 1, &removed) == CORNET_OK);
    CHECK(removed == 1);
    const auto mend = [](void* data) {
        return cornet_consult_text(static_cast<cornet_engine*>(data), text("good :- typo."), text("rules"));
    };
    CHECK(cornet_transaction(engine, mend, engine) == CORNET_OK);
    CHECK(cornet_check(engine) == (CORNET_EXPLAIN ? CORNET_OK : CORNET_ERROR));
    CHECK(cornet_message_count(engine) == 1);
}

TEST_CASE_FIXTURE(CEngine, "C: handles, and the engine that is calling") {
    const auto open = [](void* /*data*/, cornet_call* call) {
        void* object = nullptr;
        if (cornet_term_object(cornet_call_input(call, 0), text("door"), &object) != CORNET_OK)
            return cornet_call_refuse(call, 0, text("door"));
        *static_cast<int*>(object) += 10;
        return cornet_once(cornet_call_engine(call), text("assertz(opened)"), nullptr, 0, nullptr, nullptr);
    };
    cornet_define(engine, text("open"), 1, 0, open, nullptr);
    CHECK(ask("open(key)") == CORNET_ERROR);
    CHECK(std::string(cornet_error_text(engine)) == "open/1: type error: expected door, found key (argument 1)");
    cornet_engine* clone = nullptr;
    REQUIRE(cornet_engine_clone(engine, &clone) == CORNET_OK);
    int door = 0;
    const cornet_binding given{text("D"),
                               cornet_handle(text("door"), &door, [](void* object) { ++*static_cast<int*>(object); })};
    CHECK(cornet_term_kind(given.value) == CORNET_HANDLE);
    CHECK(cornet_once(clone, text("open(D), opened"), &given, 1, nullptr, nullptr) == CORNET_OK);
    CHECK(door == 11);
    CHECK(ask("opened") == CORNET_ERROR);
    cornet_engine_free(clone);
}

TEST_CASE_FIXTURE(CEngine, "C: each of many solutions may come later") {
    struct Counter {
        cornet_call* waiting = nullptr;
        int count = 0;
        int releases = 0;
    } counter;
    const auto next = [](void* data, cornet_call* call) {
        auto& own = *static_cast<Counter*>(data);
        if (std::exchange(*cornet_call_state(call), data) == nullptr) own.count = 0;
        if (++own.count > 3) return CORNET_NO_ANSWER;
        if (own.count != 2) return cornet_call_output(call, 0, cornet_integer(own.count));
        own.waiting = call;
        return CORNET_PAUSED;
    };
    const auto release = [](void* state) { ++static_cast<Counter*>(state)->releases; };
    cornet_define_many_later(engine, text("count"), 0, 1, next, release, &counter);
    cornet_query* const query = open_query("once(count(1)), findall(N, count(N), [1, two, 3]), count(_), fail");
    CHECK(cornet_query_run_for(query, 100) == CORNET_PAUSED);
    CHECK(counter.releases == 1);
    cornet_call_finish(counter.waiting, cornet_call_output(counter.waiting, 0, cornet_atom(text("two"))));
    CHECK(cornet_query_run_for(query, 100) == CORNET_PAUSED);
    CHECK(cornet_query_close(query) == CORNET_OK);
    CHECK(counter.releases == 2);
    cornet_call_finish(counter.waiting, CORNET_NO_ANSWER);
    CHECK(counter.releases == 3);
}

TEST_CASE_FIXTURE(CEngine, "C: variables and shared terms have identities") {
    cornet_answer* answer = nullptr;
    REQUIRE(cornet_once(engine, text("_S = s(1), T = f(_S, _S, X, X, _, 1)"), nullptr, 0, nullptr, &answer) ==
            CORNET_OK);
    const auto identity = [&](size_t index) {
        cornet_term* const part = cornet_term_argument(cornet_answer_get(answer, text("T")), index);
        const void* const address = cornet_term_identity(part);
        cornet_term_free(part);
        return address;
    };
    CHECK((identity(0) != nullptr && identity(0) == identity(1) && identity(0) != identity(2)));
    CHECK((identity(2) == identity(3) && identity(2) != identity(4) && identity(4) != nullptr));
    CHECK(identity(5) == nullptr);
    CHECK(identity(6) == nullptr);
    cornet_answer_free(answer);
}

TEST_CASE_FIXTURE(CEngine, "C: a call is finished later, in another thread") {
    std::vector<cornet_call*> calls;
    const auto start = [](void* data, cornet_call* call) {
        if (cornet_term_kind(cornet_call_input(call, 0)) != CORNET_INTEGER) return CORNET_NO_ANSWER;
        static_cast<std::vector<cornet_call*>*>(data)->push_back(call);
        return CORNET_PAUSED;
    };
    cornet_define_later(engine, text("echo"), 1, 1, start, &calls);
    cornet_query* const query = open_query("\\+ echo(a, _), echo(1, 1), catch(echo(2, _), no, true), echo(3, _)");
    CHECK(cornet_query_run_for(query, 100) == CORNET_PAUSED);
    CHECK(cornet_query_is_waiting(query));
    bool is_ready = false;
    cornet_query_on_ready(
        query, [](void* data) { *static_cast<bool*>(data) = true; }, &is_ready);
    std::thread([call = calls.at(0)] {
        cornet_call_finish(call, cornet_call_output(call, 0, cornet_term_copy(cornet_call_input(call, 0))));
    }).join();
    CHECK(is_ready);
    CHECK(cornet_query_run_for(query, 100) == CORNET_PAUSED);
    cornet_call_finish(calls.at(1), cornet_call_raise(calls.at(1), cornet_atom(text("no"))));
    CHECK(cornet_query_run_for(query, 100) == CORNET_PAUSED);
    CHECK(cornet_query_close(query) == CORNET_OK);
    CHECK(shown(cornet_call_input(calls.at(2), 0)) == "3");
    CHECK(cornet_call_finish(calls.at(2), CORNET_NO_ANSWER) == CORNET_OK);
}
