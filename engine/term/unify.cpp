// Unification, the standard order and the test for variants: the algorithms that walk a pair of terms side by side.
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
[[gnu::noinline]] int walk_pairs(Store& store, const Cell* left, const Cell* right, std::size_t count, Differ differ) {
    store.fuel.burn(count / Agenda::many_arguments);
    Agenda agenda(store);
    PairRevisits revisits(store);
    for (Store::Pending next{left, right, count}; agenda.refill(next);) {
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
    auto [left, right, count] = both_arguments(a, b);
    if (count > Agenda::many_arguments) return walk_pairs(store, left, right, count, differ);
    for (; count > 0; ++left, ++right, --count) {
        a = left->deref();
        b = right->deref();
        if (a == b) continue;
        if (a.is_compound() && same_functor(a, b)) return walk_pairs(store, left, right, count, differ);
        if (const int result = differ(a, b); result != 0) return result;
    }
    return 0;
}

template <class T>
int order(T a, T b) {
    return static_cast<int>(a > b) - static_cast<int>(a < b);
}

enum class Rank { variable, number, string, handle, atom, compound };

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

[[gnu::always_inline]] inline int compare_texts(Store& store, Text a, Text b) {
    if (const std::uint64_t x = a.prefix(), y = b.prefix(); x != y) return order(x, y);
    store.fuel.burn_bytes(std::min(a.view().size(), b.view().size()));
    return a.view().compare(b.view());
}

/// An internal atom comes after the one that is spelt the same.
[[gnu::always_inline]] inline int compare_atoms(Store& store, Atom a, Atom b) {
    const int by_name = compare_texts(store, store.atoms.text(a), store.atoms.text(b));
    return by_name != 0 ? by_name : order(store.atoms.is_internal(a), store.atoms.is_internal(b));
}

/// Orders two different cells without looking at any arguments.
[[gnu::noinline]] int compare_shallow(Store& store, Cell a, Cell b) {
    if (rank(a) != rank(b)) return order(rank(a), rank(b));
    switch (rank(a)) {
    case Rank::variable:
    case Rank::handle: return order(a.bits, b.bits);
    case Rank::number:
        if (!a.is_integer() || !b.is_integer()) return compare_numbers(store, number_of(a), number_of(b));
        if (a.is_box()) store.fuel.burn_bytes(a.payload().size_bytes());
        return compare_integers(a, b);
    case Rank::string: return compare_texts(store, string_of(a), string_of(b));
    case Rank::compound:
        if (a.arity() != b.arity()) return order(a.arity(), b.arity());
        [[fallthrough]];
    default: return compare_atoms(store, a.functor().name, b.functor().name);
    }
}

/// Makes two different terms equal by binding a variable, if they are not equal boxes. Zero if they now are.
[[gnu::always_inline]] inline int clash(Store& store, Cell left, Cell right) {
    if (!left.is_variable() && !right.is_variable()) {
        return static_cast<int>(!left.is_box() || !right.is_box() || !same_box(store.fuel, left, right));
    }
    if (!left.is_variable() || (right.is_variable() && !Store::yields(left, right))) std::swap(left, right);
    if (left.is_attributed()) [[unlikely]] {
        store.bind(left, right);
    } else {
        store.bind_plain(left, right);
    }
    return 0;
}

}  // namespace

bool Store::unify_terms(Cell a, Cell b) {
    if (flags.occurs_check != OccursCheck::none) [[unlikely]] {
        return unify_finitely(a, b, flags.occurs_check);
    }
    const auto bind = [this](Cell left, Cell right) __attribute__((always_inline)) {
        return clash(*this, left, right);
    };
    return walk_pair(*this, a, b, bind) == 0;
}

/// Looking into each value as it is bound could take quadratic time. So this binds first, and if there are many
/// bindings, looks at them one by one only once it knows of a cycle. That may be an old one, which is no fault.
bool Store::unify_finitely(Cell a, Cell b, OccursCheck check) {
    constexpr std::size_t few = 4;
    Vector<Cell> bound(&account);
    const auto bind = [&](Cell left, Cell right) {
        if (left.is_variable() && right.is_compound()) bound.push_back(left);
        if (right.is_variable() && left.is_compound()) bound.push_back(right);
        return clash(*this, left, right);
    };
    if (walk_pair(*this, a, b, bind) != 0) return false;
    if (bound.size() > few && cycle_points(*this, list(bound)).empty()) return true;
    for (const Cell variable : bound) {
        const Cell value = std::exchange(*variable.address(), variable);
        if (!all_subterms(*this, value, [&](Cell cell) { return cell != variable; })) {
            if (check == OccursCheck::error) throw_now(refuse(*this, compound("occurs_check", {variable, value})));
            return false;
        }
        *variable.address() = value;
    }
    return true;
}

/// A variable may occur in both terms, with a different partner in each. So its mark leads to two cells of `partners`.
bool is_variant(Store& store, Cell a, Cell b) {
    Marks marks(store);
    Vector<Cell>& partners = store.scratch;
    partners.clear();
    const auto mark_of = [&](Cell cell) {
        if (!cell.is_variable()) return cell;
        partners.push_back(Cell::none());
        partners.push_back(Cell::none());
        marks.mark(cell, Cell::of_private(Private::mark, marks.variables().size()));
        return *cell.address();
    };
    Agenda agenda(store);
    PairRevisits revisits(store);
    for (Store::Pending next{&a, &b, 1}; agenda.refill(next);) {
        const Cell left = mark_of((next.left++)->deref());
        const Cell right = mark_of((next.right++)->deref());
        --next.count;
        if (left.is_compound()) {
            if (!same_functor(left, right)) return false;
            if (!revisits.again(left, right)) agenda.descend(next, both_arguments(left, right));
        } else if (!left.is_private(Private::mark) || !right.is_private(Private::mark)) {
            if (left != right && !(left.is_box() && right.is_box() && same_box(store.fuel, left, right))) return false;
        } else if (Cell& partner = partners[2 * left.as_private()]; partner != right) {
            const Cell x = marks.variables()[left.as_private()];
            const Cell y = marks.variables()[right.as_private()];
            if (partner || std::exchange(partners[2 * right.as_private() + 1], left) || x.tag() != y.tag())
                return false;
            partner = right;
            if (x.is_attributed()) agenda.descend(next, {x.address() + 1, y.address() + 1, 1});
        }
    }
    return true;
}

int compare(Store& store, Cell a, Cell b) {
    const auto differ = [&store](Cell left, Cell right) __attribute__((always_inline)) {
        if (left.is_small_integer() && right.is_small_integer()) return order(left.as_integer(), right.as_integer());
        if (left.is_atom() && right.is_atom()) return compare_atoms(store, left.as_atom(), right.as_atom());
        return compare_shallow(store, left, right);
    };
    return walk_pair(store, a, b, differ);
}

}  // namespace cornet::detail
