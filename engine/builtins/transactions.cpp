// What transaction/1 and snapshot/1 stand on. A transaction of the rules is a scope, and ending that rolls it back.
#include "builtins/clauses.hpp"
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

// '$begin'(+Reach, -Transaction): it is open until it is committed, or until the choice point that this leaves goes.
// Reach is `facts`, `rehearsal` for the same if it will not be committed, or [] for nothing.
bool begin_transaction(Machine& m, Predicate& self) {
    const auto reach = argument(m, 0) == nil ? Transaction::Reach::nothing : Transaction::Reach::facts;
    const bool is_rehearsal = m.rehearsal != 0 && argument(m, 0) == m.atom("rehearsal");
    m.reserve_scope();
    Transaction& begun = m.database.transactions.begin(reach, m.fiber);
    if (is_rehearsal) begun.is_rehearsal = true;
    const std::uint64_t id = begun.id;
    m.push_scope(Scope::Kind::transaction, self).number = id;
    return m.unify(argument(m, 1), m.integer(id)) && m.proceed();
}

// '$commit'(+Transaction): a continuation may come back to one that has ended, or that has others inside it.
bool commit_transaction(Machine& m, std::int64_t id) {
    Transaction* const innermost = m.database.transactions.innermost();
    if (innermost == nullptr || std::cmp_not_equal(innermost->id, id) || innermost->owner != m.fiber)
        return permission_error(m, "commit", "transaction", m.atom("interrupted"));
    m.database.transactions.commit(*innermost);
    return true;
}

// To explain its last query, the prompt must run it again from where it began. The clauses that it added can be taken
// back, but those that it removed are gone. A predicate that has lost one is spoilt, and stays as it is, since its new
// clauses may stand in the place of the old.

// '$bookmark'
void bookmark(Machine& m) {
    m.database.bookmark = m.database.generation() + 1;
    m.database.skip_to(m.database.bookmark);
}

void for_each_dynamic(Machine& m, const std::function<void(Predicate&, bool)>& visit) {
    for (const Owned<Module>& module : m.database.modules()) {
        if (module->is_built_in()) continue;
        for (const Owned<Predicate>& predicate : module->predicates) {
            m.fuel.burn();
            if (predicate->dynamic) visit(*predicate, predicate->spoilt_bookmark == m.database.bookmark);
        }
    }
}

// '$spoilt'(-Indicators)
bool spoilt(Machine& m, Cell indicators) {
    ListBuilder list(m);
    for_each_dynamic(m, [&](Predicate& predicate, bool is_spoilt) {
        if (is_spoilt) list.add(m.database.indicator(predicate));
    });
    return m.unify(indicators, list.finish());
}

// '$take_back': erases the clauses that rules have added to the others since the bookmark.
void take_back(Machine& m) {
    const auto is_new = [&](const Clause& clause) {
        return clause.serial > m.database.bookmark && clause.origin.line == 0;
    };
    for_each_dynamic(m, [&](Predicate& predicate, bool is_spoilt) {
        if (!is_spoilt) erase_clauses(m, predicate, is_new);
    });
}

}  // namespace

Builtins transaction_builtins() {
    static constexpr std::array table{
        control("$begin", 2, begin_transaction), builtin<commit_transaction>("$commit"),
        builtin<bookmark>("$bookmark"),          builtin<spoilt>("$spoilt"),
        builtin<take_back>("$take_back"),
    };
    return table;
}

}  // namespace cornet::detail
