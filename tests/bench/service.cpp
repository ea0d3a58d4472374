// What a live service costs: clones, decisions while the facts change, and a search on two threads. It takes the path
// of examples/access.pl. Each figure is the median of several rounds, on the wall clock.
#include <cornet/cornet.hpp>
#include <cstdio>
#include <random>

namespace {

using cornet::Engine;
using Rows = std::vector<std::pair<std::string, std::string>>;

constexpr int rounds = 7;
constexpr int users = 400'000;
constexpr int teams = 20'000;
constexpr int departments = 200;
constexpr int documents = 80'000;
constexpr int active_users = 20'000;
constexpr int requests = 300'000;

std::string named(const char* kind, std::size_t number) { return kind + std::to_string(number); }

template <class Work>
double seconds(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

using Samples = std::vector<double>;

double median(Samples samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

/// The machine's speed drifts, so each sample is compared with the one taken beside it.
double median_ratio(Samples above, const Samples& below) {
    std::ranges::transform(above, below, above.begin(), std::divides());
    return median(above);
}

/// Each user is in a team and each team in a department. Half the documents are a team's, and half a department's.
struct Organisation {
    Organisation() {
        for (int n = 0; n < users; ++n) inside.emplace_back(named("user", n), named("team", n % teams));
        for (int n = 0; n < teams; ++n) inside.emplace_back(named("team", n), named("department", n % departments));
        for (int n = 0; n < documents; ++n) {
            grants.emplace_back(n < documents / 2 ? named("team", n % teams) : named("department", n % departments),
                                named("document", n));
        }
    }

    Rows inside;
    Rows grants;
};

/// Active users ask for one of four documents each, of which three are theirs. A write moves one of them into another
/// team, or out of it again.
double decisions_per_second(Engine& engine, int requests_per_write) {
    const cornet::Prepared decide = engine.prepare("may_read(User, Document)", {"User", "Document"});
    std::mt19937 random(1);
    Rows visit;
    int allowed = 0;
    const double taken = seconds([&] {
        for (int n = 1; n <= requests; ++n) {
            const std::size_t user = random() % active_users;
            const std::size_t choice = random() % 4;
            const std::size_t document = (user + (choice == 3 ? 1 : 0)) % teams + choice * teams;
            allowed += engine.ask(decide, {{"User", named("user", user)}, {"Document", named("document", document)}});
            if (requests_per_write == 0 || n % requests_per_write != 0) continue;
            if (visit.empty()) {
                visit = {{named("user", random() % active_users), named("team", random() % teams)}};
                engine.add_facts("inside", visit);
            } else {
                engine.remove_facts("inside", std::exchange(visit, {}));
            }
        }
    });
    if (allowed < requests * 0.74 || allowed > requests * 0.76) throw std::runtime_error("the decisions are wrong");
    return requests / taken;
}

void measure_service(const char* rules) {
    const Organisation organisation;
    Samples load;
    Samples first_clone;
    Samples publish;
    Engine engine;
    for (int round = 0; round < rounds; ++round) {
        engine = Engine();
        engine.consult(rules);
        load.push_back(seconds([&] {
            engine.add_facts("inside", organisation.inside);
            engine.add_facts("grants", organisation.grants);
        }));
        engine.build_index("inside(+, -)");
        engine.build_index("grants(+, +)");
        Engine worker;
        first_clone.push_back(seconds([&] { worker = engine.clone(); }));
        publish.push_back(seconds([&] {
            engine.add_facts("inside", Rows{{"newcomer", "team1"}});
            worker = engine.clone();
            if (!worker.ask("may_read(newcomer, document1)")) throw std::runtime_error("the clone lacks a fact");
        }));
    }
    std::printf("%-62s %9.1f ms\n", "Loading 500,000 facts", median(load) * 1e3);
    std::printf("%-62s %9.2f ms  1/%.0f of that\n", "The first clone", median(first_clone) * 1e3,
                median_ratio(load, first_clone));
    std::printf("%-62s %9.2f ms\n", "A write, a new clone in place of the old, and its first answer",
                median(publish) * 1e3);

    Samples still;
    Samples changing;
    for (int round = 0; round < rounds; ++round) {
        still.push_back(decisions_per_second(engine, 0));
        changing.push_back(decisions_per_second(engine, 100));
    }
    std::printf("%-62s %9.0f /s\n", "Decisions, with no writes", median(still));
    std::printf("%-62s %9.0f /s  %.2f of that\n", "Decisions, with a write in every hundred", median(changing),
                median_ratio(changing, still));
}

void measure_search() {
    Engine engine;
    engine.set_permissions({.threads = true});
    engine.consult_text(R"(
        count(Map, N, Total) :-
            numlist(1, N, Columns),
            findall(Free-[B, A], ( select(A, Columns, Rest), select(B, Rest, Free), safe([A], B, 1) ), Starts),
            call(Map, ways, Starts, Counts),
            sum_list(Counts, Total).
        ways(Free-Placed, Count) :- aggregate_all(count, place(Free, Placed), Count).

        place([], _).
        place(Free, Placed) :- select(Q, Free, Rest), safe(Placed, Q, 1), place(Rest, [Q|Placed]).

        safe([], _, _).
        safe([P|Placed], Q, Rows) :- abs(P - Q) =\= Rows, Further is Rows + 1, safe(Placed, Q, Further).

        :- set_prolog_flag(cpu_count, 2).
    )");
    const auto count_with = [&](const char* map) {
        return seconds([&] {
            if (!engine.ask("count(Map, 12, 14200)", {{"Map", map}})) throw std::runtime_error("the count is wrong");
        });
    };
    Samples alone;
    Samples together;
    for (int round = 0; round < 3 * rounds; ++round) {
        alone.push_back(count_with("maplist"));
        together.push_back(count_with("concurrent_maplist"));
    }
    std::printf("%-62s %9.1f ms\n", "Counting 12 queens with maplist/3", median(alone) * 1e3);
    std::printf("%-62s %9.1f ms  %.2f times as fast\n", "The same with concurrent_maplist/3, in two threads",
                median(together) * 1e3, median_ratio(alone, together));
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) throw std::invalid_argument("usage: bench_service RULES");
    measure_service(argv[1]);
    measure_search();
} catch (const std::exception& error) {
    std::printf("%s\n", error.what());
    return 1;
}
