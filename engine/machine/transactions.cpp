#include "machine/transactions.hpp"

namespace cornet::detail {

void refocus(Machine& m, Fiber* innermost) noexcept {
    Transactions& transactions = m.database.transactions;
    const auto is_in_chain = [&](const TransactionOwner* owner) {
        const Fiber* each = innermost;
        for (; each != nullptr && each != owner; each = each->caller) m.fuel.owe(1);
        return each == owner;  // which holds for the host's
    };
    while (transactions.innermost() != nullptr && !is_in_chain(transactions.innermost()->owner))
        transactions.hide_innermost();
    while (transactions.any_hidden()) {
        Fiber* outermost = nullptr;
        for (Fiber* each = innermost; each != nullptr; each = each->caller, m.fuel.owe(1)) {
            if (!each->hidden.empty()) outermost = each;
        }
        if (outermost == nullptr) return;
        transactions.show_all_of(*outermost);
    }
}

}  // namespace cornet::detail
