// Native code: that nothing can tell it from the interpreter, and what it does with the process's memory.
// Needs: NATIVE CHECKED LINUX TABLING CONSTRAINTS
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <cornet/cornet.h>
#include <cstring>
#include <thread>

#include "process.hpp"

using namespace std::chrono_literals;
using cornet::Engine;
using cornet::Term;

namespace {

/// An engine that translates every predicate at its first call, from observations that are made up of a seed. With no
/// seed, it is an ordinary one even if the tests are run in that mode.
Engine eager_engine(std::optional<int> seed, const cornet::Options& options = {}) {
    constexpr const char* variable = "CORNET_NATIVE_ALWAYS";
    const char* const given = std::getenv(variable);
    const std::optional<std::string> before = given != nullptr ? std::optional<std::string>(given) : std::nullopt;
    seed ? setenv(variable, std::to_string(*seed).c_str(), 1) : unsetenv(variable);
    Engine engine(options);
    before ? setenv(variable, before->c_str(), 1) : unsetenv(variable);
    return engine;
}

/// The process's executable memory that is not a file's.
std::vector<std::string_view> machine_code() {
    std::vector<std::string_view> pieces;
    std::ifstream maps("/proc/self/maps");
    for (std::string line; std::getline(maps, line);) {
        std::istringstream fields(line);
        std::uintptr_t begin = 0;
        std::uintptr_t end = 0;
        char dash = 0;
        std::string access;
        fields >> std::hex >> begin >> dash >> end >> access;
        if (access[2] != 'x' || line.find_first_of("/[") != std::string::npos) continue;
        CHECK(access == "r-xp");
        pieces.emplace_back(std::bit_cast<const char*>(begin), end - begin);
    }
    return pieces;
}

std::vector<Term> answers(Engine& engine, std::string_view goal) {
    std::vector<Term> found;
    for (const auto& answer : engine.query(goal)) found.push_back(answer["X"]);
    return found;
}

void check_same(Engine& native, Engine& plain, std::string_view goal) {
    const std::vector<Term> expected = answers(plain, goal);
    const std::vector<Term> found = answers(native, goal);
    REQUIRE(!expected.empty());
    REQUIRE(found.size() == expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) REQUIRE(found[i] == expected[i]);
}

constexpr std::string_view loops = R"(
    sum(0, Sum, Sum) :- !.
    sum(N, Sum0, Sum) :- step(N, Step), Sum1 is Sum0 + Step, M is N - 1, sum(M, Sum1, Sum).
    step(N, N).
    spin(N) :- M is N + 1, spin(M).
    grow(N, [N|More]) :- M is N + 1, grow(M, More), true.
)";

/// An ordinary engine whose loops have become machine code.
Engine warm_engine(const cornet::Options& options = {}) {
    Engine engine = eager_engine(std::nullopt, options);
    engine.consult_text(loops, "loops");
    REQUIRE(all_x(engine, "sum(50000, 0, X)") == "[1250025000]");
    return engine;
}

}  // namespace

TEST_CASE("hot code becomes machine code, and cold code does not") {
    const std::size_t before = machine_code().size();
    Engine cold = eager_engine(std::nullopt);
    cold.consult_text(loops);
    CHECK(all_x(cold, "sum(100, 0, X)") == "[5050]");
    const Engine switched_off = warm_engine({.native = false});
    Engine its_clone = switched_off.clone();
    CHECK(its_clone.ask("sum(50000, 0, _)"));
    CHECK(machine_code().size() == before);
    {
        const Engine hot = warm_engine();
        CHECK(machine_code().size() == before + 1);
    }
    CHECK(machine_code().size() == before);
}

TEST_CASE("the C API and the program can turn native code off") {
    const std::size_t before = machine_code().size();
    const std::string_view goal = "forall(between(1, 99999, _), true)";
    // An older header's struct ends before the field, whatever lies there.
    for (const std::size_t size : {sizeof(cornet_options), offsetof(cornet_options, no_native)}) {
        const cornet_options options{size, 0, false, 1};
        cornet_engine* engine = nullptr;
        REQUIRE(cornet_engine_new(&options, &engine) == CORNET_OK);
        const std::string directive = ":- " + std::string(goal) + ".";
        CHECK(cornet_consult_text(engine, {directive.data(), directive.size()}, {}) == CORNET_OK);
        CHECK(machine_code().size() - before == (size == sizeof options ? 0 : 1));
        cornet_engine_free(engine);
    }

    const Folder listing;
    setenv("CORNET_NATIVE_LISTING", listing.path.c_str(), 1);
    CHECK(run({"--no-native", "-e", std::string(goal)}).status == 0);
    CHECK(std::filesystem::is_empty(listing.path));
    CHECK(run({"-e", std::string(goal)}).status == 0);
    unsetenv("CORNET_NATIVE_LISTING");
    std::string names;
    for (const auto& file : std::filesystem::directory_iterator(listing.path)) {
        if (file.path().extension() == ".map") names = read_file(file.path());
    }
    CHECK(mentions(names, " routines\n"));
    CHECK(mentions(names, " system:$count/3\n"));
}

TEST_CASE("where executable memory is refused, the interpreter runs") {
    for (const bool is_refused_later : {false, true}) {
        const pid_t process = fork();
        if (process != 0) {
            CHECK(wait_for(process) == 0);
            continue;
        }
        Engine engine = is_refused_later ? warm_engine() : Engine();
        std::array<sock_filter, 6> filter{{
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
            BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 2),
            BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
            BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, PROT_EXEC, 1, 0),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
            BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES),
        }};
        const sock_fprog program{filter.size(), filter.data()};
        if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) != 0)
            _exit(2);
        if (!is_refused_later) engine.consult_text(loops);
        _exit(engine.ask("numlist(1, 50000, L), sum_list(L, S), sum(50000, 0, S), sum(50000, 0.0, F), F =:= S") ? 0
                                                                                                                : 1);
    }
}

TEST_CASE("the rules' constants are not in the machine code") {
    Engine engine = eager_engine(0);
    engine.consult_text(
        "p(X, Y, f(0x1122334455667)) :- X =\\= 0x7a6b5c4, Y is (X xor 0x7a6b5c4) * 0x1b2c3d4e mod 0x5f4e3d2c.");
    REQUIRE(engine.ask("p(1, _, _)"));
    REQUIRE(!machine_code().empty());
    for (const std::uint64_t number : {0x1122334455667UL, 0x7a6b5c4UL, 0x1b2c3d4eUL, 0x5f4e3d2cUL}) {
        for (const std::uint64_t form : {number, number * 8, number * 8 + 7}) {
            const std::string_view bytes(reinterpret_cast<const char*>(&form), 4);
            for (const std::string_view code : machine_code()) CHECK(code.find(bytes) == std::string_view::npos);
        }
    }
}

TEST_CASE("random programs give the same answers and inference counts both ways") {
    const std::filesystem::path source = CORNET_SOURCE_DIR "/tests/native/programs.pl";
    Engine author({.native = false});
    author.consult(source);
    const int first = size_from("CORNET_FIRST_PROGRAM", 0);
    for (int seed = first; seed < first + size_from("CORNET_PROGRAMS", is_sanitized ? 12 : 60); ++seed) {
        CAPTURE(seed);
        const auto text = author.once("program(Seed, Text)", {{"Seed", seed}}).value().get<std::string>("Text");
        Engine native = eager_engine(seed % 4 == 0 ? 0 : seed);
        Engine plain({.native = false});
        for (Engine* engine : {&native, &plain}) {
            engine->consult(source);
            engine->consult_text(text);
            if (seed % 16 == 5) engine->ask("test_collect_always");
        }
        for (int round = 0; round < 3; ++round) check_same(native, plain, "outcome(X)");
    }
}

TEST_CASE("arithmetic gives the same results both ways, at every edge") {
    constexpr std::string_view rules = R"(
        edge(X) :- member(E, [0, 1, 2, 3, 7, 10, 59, 60, 63, 64, 4096, 2**31, 2**32 + 1, 2**53 - 1, 2**53 + 1, 2**59,
                              2**60 - 1, 2**60, 0.0, 2.5, 1.0e-19, 3.0e19, 1.0e-300, 1.0e300, 9007199254740992.0, 1r3]),
                   ( X is E ; X is -E ).
        edge(X) :- member(E, [inf, nan]), X is E.
        formula(X, Y, R, R is E) :-
            member(E, [X + Y, X - Y, X * Y, X / Y, X // Y, X div Y, X mod Y, X >> min(Y, 99), X /\ Y, X \/ Y, X xor Y,
                       min(X, Y), max(X, Y), -X, abs(X), float(X), sqrt(X), truncate(X), X]).
        formula(X, Y, R, (abs(Y) < 99 -> R is X << Y ; R = far)).
        formula(X, Y, R, (Test -> R = yes ; R = no)) :- member(Test, [X < Y, X =< Y, X =:= Y, X =\= Y, X @< Y, X == Y]).
        formula(X, Y, R, compare(R, X, Y)).
        result(Body-Y-Results) :-
            formula(X, Y, R, Body), ( true ; edge(Y) ),
            retractall(f(_, _, _)), assertz((f(X, Y, R) :- Body)),
            findall(R, ( edge(X), ( var(Y) -> edge(Y) ; true ), catch(f(X, Y, R), error(R, _), true) ), Results),
            numbervars(Body-Y, 0, _).
    )";
    for (const int seed : {0, 1}) {
        Engine native = eager_engine(seed);
        Engine plain({.native = false});
        for (Engine* engine : {&native, &plain}) engine->consult_text(rules);
        check_same(native, plain, "result(X)");
    }
}

TEST_CASE("machine code goes on being right when its values change their kind") {
    Engine native = warm_engine();
    Engine plain = warm_engine({.native = false});
    for (const std::string start : {"0.5", "1r3", "1152921504606846000", "1.0e300", "0"}) {
        check_same(native, plain, "sum(20000, " + start + ", X)");
    }
    CHECK(formal_of(native, "sum(20000, a, _)") == "type_error(evaluable,a/0)");
    CHECK(all_x(native, "freeze(S, X = woken(S)), sum(20000, 0, S)") == "[woken(200010000)]");
    native.consult_text("tie(0, _, _) :- !. tie(N, X, Y) :- ( N =:= 1 -> X = f(Y) ; true ), M is N - 1, tie(M, X, Y).");
    CHECK(native.ask("forall(between(1, 9999, _), tie(9, X, X))"));
    CHECK_FALSE(native.ask("set_prolog_flag(occurs_check, true), tie(9, X, X)"));
}

TEST_CASE("budgets, a stop and slices reach a loop of machine code") {
    Engine native = warm_engine({.max_memory = 16 << 20});
    Engine plain = warm_engine({.max_memory = 16 << 20, .native = false});
    check_same(native, plain,
               "member(N, [1, 99999, 100000]), statistics(inferences, A), call_with_inference_limit(spin(0), N, _), "
               "statistics(inferences, B), X is B - A");
    CHECK_THROWS_AS(native.ask("spin(0)", {}, {.time = 20ms}), cornet::BudgetError);
    CHECK(all_x(native, "catch(grow(0, _), error(resource_error(X), _), true)") == "[memory]");

    cornet::Query query = native.query("spin(0)");
    for (int slice = 0; slice < 20; ++slice) {
        CHECK_FALSE(query.run_for(100us));
        CHECK(all_x(native, "sum(1000, 0, X)") == "[500500]");
    }
    std::thread stopper([&] { query.stop(); });
    CHECK_THROWS_AS(query.next(), cornet::Error);
    stopper.join();
}

TEST_CASE("the host's exception passes through machine code") {
    Engine engine = warm_engine();
    engine.define("alarm", [](int n) {
        if (n == 40000) throw std::range_error("alarm");
    });
    engine.consult_text("ring(N) :- alarm(N), M is N + 1, ring(M).");
    CHECK_THROWS_WITH(engine.ask("ring(0)"), doctest::Contains("alarm"));
    CHECK(all_x(engine, "sum(1000, 0, X)") == "[500500]");
}

TEST_CASE("machine code sees at once that a predicate has been replaced") {
    Engine engine = warm_engine();
    engine.define("reload", [](Engine& own) { own.consult_text("count(N, replaced(N)).", "count"); });
    engine.consult_text("count(N, X) :- ( N =:= 50000 -> reload ; true ), M is N + 1, count(M, X).", "count");
    CHECK(all_x(engine, "count(0, X)") == "[replaced(50001)]");

    engine.consult_text("twice(X, Y) :- Y is 2 * X.", "twice");
    const std::string_view mapped = "numlist(1, 30000, _L), maplist(twice, _L, _M), last(_M, X)";
    CHECK(all_x(engine, mapped) == "[60000]");
    engine.consult_text("", "twice");
    engine.ask("garbage_collect_atoms");
    CHECK(formal_of(engine, mapped) == "existence_error(procedure,twice/2)");
    engine.consult_text("twice(X, Y) :- Y is X + X + 1.", "twice");
    CHECK(all_x(engine, mapped) == "[60001]");
}

TEST_CASE("the machine code of rules that have gone is given back") {
    Engine engine = warm_engine({.max_memory = 8 << 20});
    const auto churn = [&] {
        REQUIRE(
            engine.ask("forall(between(1, 150, N), ( assertz((r(X) :- Y is X * N + 1, Y > 0, atom_length(Y, _))), "
                       "forall(between(1, 9000, I), r(I)), retractall(r(_)), garbage_collect_atoms ))"));
        return engine.statistics().memory;
    };
    const std::size_t first = churn();
    churn();
    CHECK(churn() < first + (96 << 10));
}

TEST_CASE("a query's small budget does not keep a large engine's code from being translated") {
    Engine engine = eager_engine(std::nullopt);
    engine.consult_text(loops);
    REQUIRE(engine.ask("length(L, 1000000), nb_setval(ballast, L)"));
    CHECK(engine.ask("test_native_bytes(A), sum(50000, 0, _), test_native_bytes(B), B > A", {}, {.memory = 4 << 20}));
}

TEST_CASE("machine code comes back after any number of reloads") {
    Engine engine = warm_engine();
    const auto bytes = [&] { return engine.once("test_native_bytes(B)").value().get<std::size_t>("B"); };
    for (int round = 0; round < 25; ++round) {
        CAPTURE(round);
        engine.consult_text("down(0) :- !. down(N) :- M is N - 1, down(M).", "down");
        engine.ask("garbage_collect_atoms");
        const std::size_t cold = bytes();
        REQUIRE(engine.ask("sum(200000, 0, _)"));
        if (round > 0) CHECK(bytes() > cold);
        REQUIRE(engine.ask("down(20000)"));
    }
}

TEST_CASE("a constant that a branch has chosen serves in any operation") {
    constexpr std::string_view rules = R"(
        result(Name-Results) :-
            member(Name, [+, -, *, //, div, mod, <<, >>, /\, \/, xor, min, max]),
            Mixed =.. [Name, A, S], Twice =.. [Name, S, S], Turned =.. [Name, S, A],
            retractall(p(_, _)),
            assertz((p(A, [X, Y, Z]) :- ( A > 5 -> S = 3 ; S = 2 ), S < A, X is Mixed, Y is Twice, Z is Turned)),
            findall(R, ( member(N, [10, 4]), p(N, R) ), Results).
    )";
    Engine native = eager_engine(0);
    Engine plain({.native = false});
    for (Engine* engine : {&native, &plain}) engine->consult_text(rules);
    CHECK(all_x(native, "once(result(X))") == "[(+)-[[13,6,13],[6,4,6]]]");
    check_same(native, plain, "result(X)");
}

TEST_CASE("long lists unify in machine code, with attributes and cycles anywhere") {
    Engine engine = eager_engine(0);
    engine.consult_text("same(X, X).  row(N, L) :- findall(f(I, _), between(1, N, I), L).");
    CHECK(
        engine.ask("forall(between(1, 200, N), ( row(N, A), row(N, B), last(B, f(_, V)), freeze(V, W = woken), "
                   "last(A, f(_, 1)), same(g(A, Z), g(B, z)), A == B, W-Z == woken-z, "
                   "row(N, C), append(C, [a], D), append(A, [b], E), \\+ same(D, E), "
                   "append(A, F, F), append(C, G, G), same(F, G), C == A ))"));
}

TEST_CASE("a clause that is too wide to translate works with callees that are not") {
    std::string body = "step(X, V0)";
    for (int i = 0; i < 130; ++i) body += ", sum(1, V" + std::to_string(i) + ", V" + std::to_string(i + 1) + ")";
    Engine native = warm_engine();
    Engine plain = warm_engine({.native = false});
    for (Engine* engine : {&native, &plain}) engine->consult_text("wide(X, V130) :- " + body + ".");
    check_same(native, plain, "aggregate_all(sum(Y), ( between(1, 3000, I), wide(I, Y) ), S), sum(50000, S, X)");
}
