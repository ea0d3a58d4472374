// Unification and the standard order: the two algorithms that walk a pair of terms side by side.
#include <cmath>

#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// Notices when a walk meets the same pair of compound terms again.
class PairRevisits {
public:
    explicit PairRevisits(Store& store) : left_(store), account_(store.account) {}

    bool again(Cell a, Cell b) { return left_.again(a) && note(a, b); }

private:
    bool note(Cell a, Cell b) {
        if (!pairs_) pairs_.emplace(&account_);
        const std::uint64_t key = mix(a.bits, std::rotl(b.bits, 32)) | 1;
        if (pairs_->find(key, [&](const auto& pair) { return pair.first == a && pair.second == b; })) return true;
        pairs_->add(key, {a, b});
        return false;
    }

    Revisits left_;
    Account& account_;
    std::optional<WordMap<std::pair<Cell, Cell>>> pairs_;
};

bool same_functor(Cell a, Cell b) { return a.tag() == b.tag() && (a.is_list() || *a.address() == *b.address()); }

[[gnu::always_inline]] inline Store::Pending both_arguments(Cell a, Cell b) {
    if (a.is_list()) return {a.address(Tag::list), b.address(Tag::list), 2};
    return {a.address(Tag::structure) + 1, b.address(Tag::structure) + 1, a.arity()};
}

/// Calls `differ` on each pair of corresponding subterms that are neither the same cell nor compound terms with the
/// same functor, until it returns something other than zero.
template <class Differ>
[[gnu::noinline]] int walk_pairs(Store& store, Store::Pending next, Differ differ) {
    store.fuel.burn(next.count / Agenda::many_arguments);
    Agenda agenda(store);
    PairRevisits revisits(store);
    while (agenda.refill(next)) {
        const Cell a = (next.left++)->deref();
        const Cell b = (next.right++)->deref();
        --next.count;
        if (a == b) continue;
        if (a.is_compound() && same_functor(a, b)) {
            if (!revisits.again(a, b)) agenda.descend(next, both_arguments(a, b));
        } else if (const int result = differ(a, b); result != 0) {
            return result;
        }
    }
    return 0;
}

/// The same, but sets up no stack for terms that turn out to be flat.
template <class Differ>
[[gnu::always_inline]] inline int walk_pair(Store& store, Cell a, Cell b, Differ differ) {
    a = a.deref();
    b = b.deref();
    if (a == b) return 0;
    if (!a.is_compound() || !same_functor(a, b)) return differ(a, b);
    Store::Pending next = both_arguments(a, b);
    if (next.count > Agenda::many_arguments) return walk_pairs(store, next, differ);
    for (; next.count > 0; ++next.left, ++next.right, --next.count) {
        a = next.left->deref();
        b = next.right->deref();
        if (a == b) continue;
        if (a.is_compound() && same_functor(a, b)) return walk_pairs(store, next, differ);
        if (const int result = differ(a, b); result != 0) return result;
    }
    return 0;
}

template <class T>
int order(T a, T b) {
    return static_cast<int>(a > b) - static_cast<int>(a < b);
}

enum class Rank { variable, number, handle, string, atom, compound };

Rank rank(Cell cell) {
    if (cell.is_variable()) return Rank::variable;
    if (cell.is_compound()) return Rank::compound;
    if (cell.is_atom()) return Rank::atom;
    if (cell.is_private()) return Rank::handle;
    return cell.is_string() ? Rank::string : Rank::number;
}

/// By value, and a float before an equal integer. ISO puts all floats first.
int compare_numbers(Store& store, const Number& a, const Number& b) {
    afford_look(store, a, b);
    const int by_type = order(b.is_float(), a.is_float());
    if (store.flags.iso && by_type != 0) return by_type;
    const std::partial_ordering by_value = compare(a, b);
    if (by_value == std::partial_ordering::unordered) return order(std::isnan(b.real()), std::isnan(a.real()));
    if (std::is_neq(by_value)) return std::is_lt(by_value) ? -1 : 1;
    return by_type != 0 ? by_type : order(std::signbit(b.real()), std::signbit(a.real()));
}

int compare_texts(Store& store, std::string_view a, std::string_view b) {
    store.fuel.burn_bytes(std::min(a.size(), b.size()));
    return a.compare(b);
}

/// An internal atom comes after the one that is spelt the same.
int compare_atoms(Store& store, Atom a, Atom b) {
    const int by_name = compare_texts(store, store.atoms.name(a), store.atoms.name(b));
    return by_name != 0 ? by_name : order(store.atoms.is_internal(a), store.atoms.is_internal(b));
}

/// Orders two different cells without looking at any arguments.
int compare_shallow(Store& store, Cell a, Cell b) {
    if (rank(a) != rank(b)) return order(rank(a), rank(b));
    switch (rank(a)) {
    case Rank::variable:
    case Rank::handle: return order(a.bits, b.bits);
    case Rank::number: return compare_numbers(store, number_of(a), number_of(b));
    case Rank::string: return compare_texts(store, string_of(a).view(), string_of(b).view());
    case Rank::compound:
        if (a.arity() != b.arity()) return order(a.arity(), b.arity());
        [[fallthrough]];
    default: return compare_atoms(store, a.functor().name, b.functor().name);
    }
}

}  // namespace

bool Store::unify_terms(Cell a, Cell b) {
    const auto clash = [this](Cell left, Cell right) __attribute__((always_inline)) {
        if (!left.is_variable() && !right.is_variable()) {
            return static_cast<int>(!left.is_box() || !right.is_box() || !same_box(fuel, left, right));
        }
        if (!left.is_variable() || (right.is_variable() && !yields(left, right))) std::swap(left, right);
        if (left.is_attributed()) [[unlikely]] {
            bind(left, right);
        } else {
            bind_plain(left, right);
        }
        return 0;
    };
    return walk_pair(*this, a, b, clash) == 0;
}

int compare(Store& store, Cell a, Cell b) {
    return walk_pair(store, a, b, [&store](Cell left, Cell right) {
        if (left.is_small_integer() && right.is_small_integer()) return order(left.as_integer(), right.as_integer());
        return compare_shallow(store, left, right);
    });
}

}  // namespace cornet::detail
