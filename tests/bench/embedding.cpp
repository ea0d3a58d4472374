// What it costs to embed Cornet, beside libswipl in the same run. Each figure is the best of several rounds.
#include <SWI-Prolog.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cornet/cornet.hpp>
#include <cstdio>

namespace {

constexpr int rounds = 9;
constexpr int calls = 200'000;
constexpr std::array clauses{
    "inc(X, Y) :- Y is X + 1",
    "empty(N) :- ( N =:= 0 -> true ; M is N - 1, empty(M) )",
    "calling(N) :- ( N =:= 0 -> true ; host_inc(N, _), M is N - 1, calling(M) )",
};

struct Costs {
    double start;      ///< an engine made, and `true` answered
    double to_prolog;  ///< inc/2 called from C++
    double to_host;    ///< host_inc/2 called from a loop, less the empty loop
};

void require(bool condition) {
    if (!condition) throw std::runtime_error("a call went wrong");
}

template <class Work>
double seconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Measure>
double best(Measure measure) {
    double least = measure();
    for (int round = 1; round < rounds; ++round) least = std::min(least, measure());
    return least;
}

/// libswipl starts once in a process, so both systems are started in new ones.
template <class Start>
double cold(Start start) {
    return best([&] {
        std::array<int, 2> ends{};
        double taken = 0;
        require(pipe(ends.data()) == 0);
        if (fork() == 0) {
            taken = seconds(start);
            _exit(write(ends[1], &taken, sizeof taken) > 0 ? 0 : 1);
        }
        close(ends[1]);
        require(read(ends[0], &taken, sizeof taken) > 0 && wait(nullptr) > 0);
        close(ends[0]);
        return taken;
    });
}

template <class Increment, class Loop>
void measure_calls(Costs& costs, Increment increment, Loop loop) {
    const auto increments = [&] {
        for (int i = 0; i < calls; ++i) require(increment(i) == i + 1);
    };
    const auto time_loop = [&](const char* name) { return best([&] { return seconds([&] { loop(name); }); }); };
    costs.to_prolog = best([&] { return seconds(increments); }) / calls;
    costs.to_host = (time_loop("calling") - time_loop("empty")) / calls;
}

void measure_cornet(Costs& costs) {
    cornet::Engine engine;
    for (const char* clause : clauses) engine.consult_text(std::string(clause) + ".");
    engine.define("host_inc", [](std::int64_t n) { return n + 1; });
    const cornet::Prepared inc = engine.prepare("inc(X, Y)");
    measure_calls(
        costs,
        [&](int n) {
            return engine.once(inc, {{"X", n}})->get<int>("Y");
        },
        [&](const char* name) {
            require(engine.ask("call(Loop, N)", {{"Loop", name}, {"N", calls}}));
        });
}

void call_swipl(const std::string& text) {
    const term_t goal = PL_new_term_ref();
    require(PL_chars_to_term(text.c_str(), goal) != 0 && PL_call(goal, nullptr) != 0);
}

void start_swipl() {
    static std::array<std::string, 5> words{"swipl", "-q", "-O", "--no-signals", "--no-packs"};
    static std::array<char*, words.size() + 1> arguments{};
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    require(PL_initialise(words.size(), arguments.data()) != 0);
    call_swipl("true");
}

foreign_t swipl_inc(term_t in, term_t out) {
    std::int64_t n = 0;
    return PL_get_int64(in, &n) != 0 && PL_unify_int64(out, n + 1) != 0 ? TRUE : FALSE;
}

void measure_swipl(Costs& costs) {
    start_swipl();
    PL_register_foreign("host_inc", 2, reinterpret_cast<pl_function_t>(swipl_inc), 0);
    for (const char* clause : clauses) call_swipl("assertz((" + std::string(clause) + "))");
    call_swipl("compile_predicates([inc/2, empty/1, calling/1])");
    predicate_t inc = PL_predicate("inc", 2, "user");
    const auto increment = [&](int n) {
        const fid_t frame = PL_open_foreign_frame();
        const term_t arguments = PL_new_term_refs(2);
        int result = 0;
        require(PL_put_integer(arguments, n) != 0 && PL_call_predicate(nullptr, PL_Q_NORMAL, inc, arguments) != 0 &&
                PL_get_integer(arguments + 1, &result) != 0);
        PL_discard_foreign_frame(frame);
        return result;
    };
    measure_calls(costs, increment, [](const char* name) { call_swipl(name + ("(" + std::to_string(calls) + ")")); });
}

void print(const char* what, double ours, double theirs, double scale, const char* unit) {
    std::printf("%-34s %8.1f %s %10.1f %s %8.2f\n", what, ours * scale, unit, theirs * scale, unit, theirs / ours);
}

}  // namespace

int main() try {
    Costs ours{cold([] { require((new cornet::Engine)->ask("true")); }), 0, 0};
    Costs theirs{cold(start_swipl), 0, 0};
    measure_cornet(ours);
    measure_swipl(theirs);
    const double warm = best([] { return seconds([] { require(cornet::Engine().ask("true")); }); });
    std::printf("%-34s %11s %13s %8s\n", "", "cornet", "libswipl", "ratio");
    print("first engine, and true", ours.start, theirs.start, 1e6, "us");
    print("later engine, true, and destroyed", warm, theirs.start, 1e6, "us");
    print("call from the host", ours.to_prolog, theirs.to_prolog, 1e9, "ns");
    print("call to the host", ours.to_host, theirs.to_host, 1e9, "ns");
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
