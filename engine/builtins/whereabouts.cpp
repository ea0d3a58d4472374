// Which predicate the machine is in: at the latest exception, for its message, now and then, for profile/1, and when
// the host asks. The machine notes only addresses, and they are looked up here.
#include "builtins/whereabouts.hpp"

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
            m.fuel.owe(1);
            visit(*predicate, predicate.get(), predicate.get() + 1);
            predicate->for_each_code([&](const Code& code) {
                m.fuel.owe(1);
                visit(*predicate, code.words.data(), code.words.data() + code.length);
            });
        }
    }
}

/// The predicates in which some addresses lie, in the same order, without the engine's own.
std::vector<const Predicate*> owners_of(Machine& m, std::span<const CodeWord* const> addresses) {
    std::map<Address, const Predicate*> owners;
    for (const CodeWord* address : addresses) owners.try_emplace(address);
    for_each_range(m, [&](const Predicate& predicate, Address begin, Address end) {
        for (auto each = owners.lower_bound(begin); each != owners.lower_bound(end); ++each) each->second = &predicate;
    });
    std::vector<const Predicate*> found;
    for (const CodeWord* address : addresses) {
        if (const Predicate* owner = owners[address]; owner != nullptr && !owner->is_system()) found.push_back(owner);
    }
    return found;
}

// '$thrown_from'(-Indicators): the innermost predicates that were running when the latest exception arose. One that had
// made its last call is not among them.
bool thrown_from(Machine& m, Cell indicators) {
    ListBuilder list(m);
    for (const Predicate* owner : owners_of(m, {m.thrown_from.begin(), std::ranges::find(m.thrown_from, nullptr)}))
        list.add(m.database.indicator(*owner));
    return m.unify(indicators, list.finish());
}

// '$trace_calls'(-Old, ?New): whether the fiber's calls to the user's predicates go to the tracer. They never do
// where it could read no key, or while a table is being filled, since an interpreted goal cannot wait for answers.
bool trace_calls(Machine& m, Cell old_value, Cell new_value) {
    if (!m.unify(old_value, m.fiber->is_traced ? "true"_atom : "false"_atom)) return false;
    if (new_value.deref() != "true"_atom) {
        m.fiber->is_traced = false;
    } else if (!m.fiber->is_traced && m.streams.permissions.input && !m.fiber->has_scope(Scope::Kind::generator)) {
        start_tracing(m);
    }
    return true;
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

std::vector<const Predicate*> running_predicates(Machine& m, std::size_t most) {
    std::vector<const CodeWord*> addresses;
    const CodeWord* next = m.p;
    for (const Frame* frame = m.frame; next != nullptr && addresses.size() < most; frame = frame->parent) {
        addresses.push_back(std::exchange(next, frame->next));
    }
    return owners_of(m, addresses);
}

Builtins whereabouts_builtins() {
    static constexpr std::array table{
        builtin<thrown_from>("$thrown_from"),
        builtin<trace_calls>("$trace_calls"),
        builtin<start_sampling>("$start_sampling"),
        builtin<stop_sampling>("$stop_sampling"),
    };
    return table;
}

}  // namespace cornet::detail
