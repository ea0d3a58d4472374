// An authorisation service. One engine takes the changes, and each thread that serves requests has a clone of it.
// Needs: TABLING EXPLAIN
#include <atomic>
#include <cornet/cornet.hpp>
#include <iostream>
#include <mutex>
#include <thread>

using namespace std::chrono_literals;
using Rows = std::vector<std::pair<std::string, std::string>>;

constexpr std::string_view policy = R"(
    :- dynamic (inside/2, grants/2) as incremental.
    :- table within/2 as incremental.
    within(Member, Group) :- inside(Member, Group).
    within(Member, Group) :- within(Member, Inner), inside(Inner, Group).

    allow(User, Document) :- within(User, Group), grants(Group, Document), \+ deny(User).
)";

class Service {
public:
    Service() { master_.set_budget({.time = 5s}); }

    /// Applies a change whole or not at all, and publishes it.
    void change(const std::function<void(cornet::Engine&)>& work) {
        const std::scoped_lock lock(mutex_);
        master_.transaction([&] { work(master_); });
        ++version_;
    }

    /// Rules with a syntax error, or a call to nothing, never go live.
    void reload(const std::string& rules) {
        change([&](cornet::Engine& engine) {
            engine.consult_text(rules, "policy");
            for (const cornet::Message& problem : engine.check()) throw cornet::Error(problem.term, problem.text);
        });
    }

    /// What one thread needs to serve requests.
    class Worker {
    public:
        explicit Worker(Service& service) : service_(service) {}

        bool allows(const std::string& user, const std::string& document) {
            if (version_ != service_.version_) {
                const std::scoped_lock lock(service_.mutex_);
                engine_ = service_.master_.clone();
                version_ = service_.version_;
            }
            return engine_.ask(service_.allow_, {{"User", user}, {"Document", document}});
        }

    private:
        Service& service_;
        cornet::Engine engine_;
        int version_ = -1;
    };

private:
    std::mutex mutex_;
    cornet::Engine master_;
    std::atomic<int> version_ = 0;
    const cornet::Prepared allow_ = master_.prepare("allow(User, Document)", {"User", "Document"});
};

/// How many of the first hundred users may read the roadmap, as four threads find.
int readers(Service& service) {
    std::atomic<int> next = 0;
    std::atomic<int> allowed = 0;
    const auto serve = [&] {
        Service::Worker worker(service);
        for (int n = next++; n < 100; n = next++) allowed += worker.allows("u" + std::to_string(n), "roadmap") ? 1 : 0;
    };
    std::array<std::thread, 4> pool;
    for (std::thread& thread : pool) thread = std::thread(serve);
    for (std::thread& thread : pool) thread.join();
    return allowed;
}

int main() {
    Rows members{{"team0", "engineering"}};
    for (int n = 0; n < 10'000; ++n) members.emplace_back("u" + std::to_string(n), "team" + std::to_string(n % 10));

    Service service;
    service.reload(std::string(policy) + "deny(u0).");
    service.change([&](cornet::Engine& engine) {
        engine.add_facts("inside", members);
        engine.add_facts("grants", Rows{{"engineering", "roadmap"}});
        engine.build_index("inside(+, -)");
    });
    std::cout << readers(service) << " readers\n";

    service.change([](cornet::Engine& engine) { engine.add_facts("inside", Rows{{"team1", "engineering"}}); });
    std::cout << readers(service) << " with another team\n";

    for (const char* denials : {"deny(u0", "denny(u0).", "deny(u0). deny(u1)."}) {
        try {
            service.reload(std::string(policy) + denials);
        } catch (const cornet::Error& error) {
            std::cout << "refused: " << error.what() << '\n';
        }
        std::cout << readers(service) << " after the reload\n";
    }
}
