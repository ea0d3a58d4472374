// Which predicate the machine is in: at the latest exception, for its message, and now and then, for profile/1. The
// machine notes only addresses, and they are looked up here.
#include <map>

#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

using Address = const void*;

/// Calls `visit(predicate, begin, end)` for each predicate's code, and for the predicate itself, which holds its stubs.
template <class Visit>
void for_each_range(Machine& m, Visit visit) {
    for (const auto& module : m.database.modules()) {
        for (const auto& predicate : module->predicates) {
            m.fuel.burn();
            visit(*predicate, predicate.get(), predicate.get() + 1);
            predicate->for_each_code([&](const Code& code) {
                m.fuel.burn();
                visit(*predicate, code.words.data(), code.words.data() + code.length);
            });
        }
    }
}

// '$thrown_from'(-Indicators): the innermost predicates that were running when the latest exception arose. One that had
// made its last call is not among them.
bool thrown_from(Machine& m, Cell indicators) {
    std::array<const Predicate*, std::tuple_size_v<decltype(m.thrown_from)>> owners{};
    for_each_range(m, [&](const Predicate& predicate, Address begin, Address end) {
        for (std::size_t i = 0; i < owners.size() && m.thrown_from[i] != nullptr; ++i) {
            const Address address = m.thrown_from[i];
            if (std::less_equal()(begin, address) && std::less()(address, end)) owners[i] = &predicate;
        }
    });
    ListBuilder list(m);
    for (const Predicate* owner : owners) {
        if (owner != nullptr && !owner->is_system()) list.add(m.database.indicator(*owner));
    }
    return m.unify(indicators, list.finish());
}

/// Runs at each check of the fuel, and charges the time since the last one to wherever the machine is.
struct Sampler {
    Machine* m;
    std::size_t users = 1;  ///< profiles that overlap share it
    std::map<Address, Clock::duration> spent = {};
    Clock::time_point last = Clock::now();

    void operator()() {
        const Clock::time_point now = Clock::now();
        spent[m->callee != nullptr ? Address(m->callee) : Address(m->p)] += now - std::exchange(last, now);
    }
};

// '$start_sampling'
void start_sampling(Machine& m) {
    if (auto* const running = m.fuel.on_sample.target<Sampler>()) {
        ++running->users;
    } else {
        m.fuel.on_sample = Sampler{&m};
    }
}

// '$stop_sampling'(-Pairs): Indicator-Seconds, perhaps several times for one predicate.
bool stop_sampling(Machine& m, Cell pairs) {
    auto* const running = m.fuel.on_sample.target<Sampler>();
    if (running == nullptr) return m.unify(pairs, nil);
    const Sampler sampler = *running;
    if (--running->users == 0) m.fuel.on_sample = nullptr;
    ListBuilder list(m);
    for_each_range(m, [&](const Predicate& predicate, Address begin, Address end) {
        for (auto each = sampler.spent.lower_bound(begin); each != sampler.spent.lower_bound(end); ++each) {
            const Cell seconds = m.real(std::chrono::duration<double>(each->second).count());
            list.add(m.compound("-"_atom, {m.database.indicator(predicate), seconds}));
        }
    });
    return m.unify(pairs, list.finish());
}

}  // namespace

Builtins whereabouts_builtins() {
    static constexpr std::array table{
        builtin<thrown_from>("$thrown_from"),
        builtin<start_sampling>("$start_sampling"),
        builtin<stop_sampling>("$stop_sampling"),
    };
    return table;
}

}  // namespace cornet::detail
