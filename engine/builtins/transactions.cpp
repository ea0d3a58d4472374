// What transaction/1 and snapshot/1 stand on. A transaction of the rules is a scope, and ending that rolls it back.
#include "builtins/clauses.hpp"
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

// '$begin'(+Reach, -Transaction): it is open until it is committed, or until the choice point that this leaves goes.
// Reach is `facts`, `rehearsal` for the same if it will not be committed, or [] for nothing.
bool begin_transaction(Machine& m, Predicate& self) {
    const auto reach = argument(m, 0) == nil ? Transaction::Reach::nothing : Transaction::Reach::facts;
    const bool is_rehearsal = argument(m, 0) == m.atom("rehearsal");
    m.reserve_scope();
    Transaction& begun = m.database.transactions.begin(reach, m.fiber);
    if (is_rehearsal) begun.is_rehearsal = true;
    const std::uint64_t id = begun.id;
    m.push_scope(Scope::Kind::transaction, self).number = id;
    return m.unify(argument(m, 1), m.integer(id)) && m.proceed();
}

// '$commit'(+Transaction): a continuation may come back to one that has ended, or that has others inside it.
bool commit_transaction(Machine& m, Natural id) {
    Transaction* const innermost = m.database.transactions.innermost();
    if (innermost == nullptr || innermost->id != id || innermost->owner != m.fiber)
        return permission_error(m, "commit", "transaction", m.atom("interrupted"));
    m.database.transactions.commit(*innermost);
    return true;
}

// '$take_back'(+Generation): erases the clauses that rules have added since then. A predicate that has also lost a
// clause stays as it is, since that one cannot be brought back, and the new ones may stand in its place.
void take_back(Machine& m, Natural generation) {
    for (const Owned<Module>& module : m.database.modules()) {
        if (module->is_built_in()) continue;
        for (const Owned<Predicate>& predicate : module->predicates) {
            m.fuel.burn();
            if (!predicate->dynamic || predicate->last_erasure > generation) continue;
            erase_clauses(m, *predicate,
                          [&](const Clause& clause) { return clause.serial > generation && clause.origin.line == 0; });
        }
    }
}

}  // namespace

Builtins transaction_builtins() {
    static constexpr std::array table{
        control("$begin", 2, begin_transaction),
        builtin<commit_transaction>("$commit"),
        builtin<take_back>("$take_back"),
    };
    return table;
}

}  // namespace cornet::detail
