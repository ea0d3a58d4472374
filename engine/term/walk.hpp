// Walks over terms. None recurses in C++; all end on cyclic terms and take linear time on shared ones. They start to
// watch for sharing only once a term has proved large, so small terms pay nothing for it.
#pragma once

#include <optional>

#include "term/error.hpp"

namespace cornet::detail {

/// Notices when a walk meets a compound term again.
class Revisits {
public:
    explicit Revisits(Store& store) : store_(store) {}

    /// True only if `compound` was met before. On a cyclic or heavily shared term that soon happens.
    bool again(Cell compound) { return --patience_ < 0 && watch(compound); }

    /// Whether `again` has ever been true.
    [[nodiscard]] bool any() const { return any_; }

private:
    bool watch(Cell compound);

    Store& store_;
    std::ptrdiff_t patience_ = 1024;
    std::optional<Bitmap> met_;
    bool any_ = false;
};

/// The part of the store's stack of pending arguments that belongs to one walk.
class Agenda {
public:
    /// A term with more than this is paid for by its width. Others are paid for by their number: see Revisits.
    static constexpr std::size_t many_arguments = 8;

    explicit Agenda(Store& store) : fuel_(store.fuel), stack_(store.pending), base_(stack_.size()) {}
    ~Agenda() { stack_.erase(stack_.begin() + static_cast<std::ptrdiff_t>(base_), stack_.end()); }
    Agenda(const Agenda&) = delete;
    Agenda& operator=(const Agenda&) = delete;

    /// Turns from `current` to `inner`, and comes back to whatever is left of `current` afterwards.
    [[gnu::always_inline]] void descend(Store::Pending& current, Store::Pending inner) {
        if (inner.count > many_arguments) fuel_.burn(inner.count);
        if (current.count > 0) {
            // Word by word: taking the address of `current` would keep it out of the registers for the whole walk.
            Store::Pending& saved = stack_.emplace_back();
            saved.left = current.left;
            saved.right = current.right;
            saved.count = current.count;
        }
        current = inner;
    }

    /// Makes sure that `current` has something left, unless the walk is over.
    [[gnu::always_inline]] bool refill(Store::Pending& current) {
        if (current.count > 0) return true;
        if (stack_.size() == base_) return false;
        current.left = stack_.back().left;
        current.right = stack_.back().right;
        current.count = stack_.back().count;
        stack_.pop_back();
        return true;
    }

private:
    Fuel& fuel_;
    Vector<Store::Pending>& stack_;
    std::size_t base_;
};

/// Calls `visit` on the dereferenced subterms of `term`, depth first and left to right, while it returns true.
/// The inside of a subterm that occurs many times may be skipped, and `revisits` then says so.
template <class Visit>
bool all_subterms(Store& store, Cell term, Revisits& revisits, Visit visit) {
    Agenda agenda(store);
    for (Store::Pending next{&term, nullptr, 1}; agenda.refill(next);) {
        const Cell cell = (next.left++)->deref();
        --next.count;
        if (!visit(cell)) return false;
        if (cell.is_compound() && !revisits.again(cell)) {
            agenda.descend(next, {cell.first_argument(), nullptr, cell.arity()});
        }
    }
    return true;
}

template <class Visit>
bool all_subterms(Store& store, Cell term, Visit visit) {
    Revisits revisits(store);
    return all_subterms(store, term, revisits, visit);
}

/// Overwrites variables with marks for as long as it exists.
class Marks {
public:
    explicit Marks(Store& store) : variables_(store.marked), base_(variables_.size()) {}
    ~Marks() {
        for (; variables_.size() > base_; variables_.pop_back()) *variables_.back().address() = variables_.back();
    }
    Marks(const Marks&) = delete;
    Marks& operator=(const Marks&) = delete;

    void mark(Cell variable, Cell with) {
        variables_.push_back(variable);
        *variable.address() = with;
    }
    [[nodiscard]] std::span<const Cell> variables() const { return std::span(variables_).subspan(base_); }

private:
    Vector<Cell>& variables_;
    std::size_t base_;
};

bool is_ground(Store& store, Cell term);

/// The variables of a term, each once, in order of first appearance.
Vector<Cell> variables_of(Store& store, Cell term);

/// The standard order of terms: negative, zero or positive.
int compare(Store& store, Cell a, Cell b);

/// The same as an atom: <, = or >.
[[gnu::always_inline]] inline Atom order_atom(Store& store, Cell a, Cell b) {
    const bool are_small = Cell(a.bits & b.bits).is_small_integer();
    const std::int64_t sign = are_small ? a.as_integer() - b.as_integer() : compare(store, a, b);
    return sign < 0 ? "<"_atom : sign > 0 ? ">"_atom : "="_atom;
}

/// Whether two terms, attributes and all, are the same but for the names of their variables.
bool is_variant(Store& store, Cell a, Cell b);

/// The compound terms at which the cycles of `term` close. Empty exactly if it is acyclic.
Vector<Cell> cycle_points(Store& store, Cell term);

/// Cuts the cycles of a term: gives @(Template, [Variable = Value, ...]) with no cycle in it.
Cell factor_cycles(Store& store, Cell term);

struct ListEnd {
    std::size_t length;
    Cell tail;  ///< dereferenced; a list cell if the list is cyclic
};

/// Follows a list, or anything that starts like one, to its end.
ListEnd skip_list(Store& store, Cell list);

/// The dereferenced elements of a proper list, as a range. Any other term gets the ISO error.
class List {
public:
    static Checked<List> of(Store& store, Cell list);
    List(Store& store, Cell list) : List(of(store, list).or_throw()) {}

    struct Iterator {
        Cell rest;

        Cell operator*() const { return rest.head(); }
        void operator++() { rest = rest.tail(); }
        bool operator==(const Iterator&) const = default;
    };

    [[nodiscard]] Iterator begin() const { return {list_}; }
    [[nodiscard]] static Iterator end() { return {nil}; }
    [[nodiscard]] std::size_t size() const { return size_; }

private:
    List(Cell list, std::size_t size) : list_(list), size_(size) {}

    Cell list_;
    std::size_t size_;
};

}  // namespace cornet::detail
