// What transaction/1 and snapshot/1 stand on. A transaction of the rules is a scope, and ending that rolls it back.
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

// '$begin'(+Reach, -Transaction): it is open until it is committed, or until the choice point that this leaves goes.
// Reach is `facts`, or [] for nothing.
bool begin_transaction(Machine& m, Predicate& self) {
    const auto reach = argument(m, 0) == nil ? Transaction::Reach::nothing : Transaction::Reach::facts;
    m.reserve_scope();
    const std::uint64_t id = m.database.transactions.begin(reach, m.fiber).id;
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

}  // namespace

Builtins transaction_builtins() {
    static constexpr std::array table{
        control("$begin", 2, begin_transaction),
        builtin<commit_transaction>("$commit"),
    };
    return table;
}

}  // namespace cornet::detail
