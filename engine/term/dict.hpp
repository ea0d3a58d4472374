// A dict is the compound term '$dict'(Tag, Key, Value, Key, Value, ...), with its keys in the standard order. Equal
// dicts are therefore equal terms, and unification, indexing, tabling and the collector need know nothing of them.
//
// Functional notation, `Dict.key`, reads as '$dot'(Dict, key), since '.'/2 is a list. The loader turns it into calls.
//
// Neither name is internal, so a program that takes any term apart and builds it again works on these too. It follows
// that the keys may be anything, in any order. Nothing here does worse than miss a key if they are.
#pragma once

#include "term/error.hpp"

namespace cornet::detail {

class Dict {
public:
    struct Entry {
        Cell key;
        Cell value;
    };

    static bool has_shape(Cell term) {
        return term.is_structure() && term.functor().name == "$dict"_atom && term.arity() % 2 == 1;
    }
    static bool is_key(Cell term) { return term.is_atom() || term.is_small_integer(); }

    /// Sorts the entries. A key that comes twice is the error duplicate_key(Key), with no context.
    static Cell make(Store& store, Cell tag, std::span<Entry> entries);

    /// The same for keys and values that alternate.
    static Cell make(Store& store, Cell tag, std::span<const Cell> parts);

    explicit Dict(Cell term) : term_(term) { CORNET_ASSERT(has_shape(term)); }

    [[nodiscard]] Cell tag() const { return term_[0]; }
    [[nodiscard]] std::size_t size() const { return term_.arity() / 2; }
    [[nodiscard]] Cell key(std::size_t index) const { return term_[2 * index + 1]; }
    [[nodiscard]] Cell value(std::size_t index) const { return term_[2 * index + 2]; }

    /// Ordering two atoms reads their text, and telling them apart does not. So the last few keys are tried in turn.
    [[nodiscard, gnu::always_inline]] std::optional<std::size_t> find(Store& store, Cell wanted) const {
        const std::size_t first = size() > few ? start_near(store, wanted) : 0;
        for (std::size_t i = first, end = std::min(first + few, size()); i < end; ++i) {
            if (key(i) == wanted) return i;
        }
        return std::nullopt;
    }

    /// A copy with another dict's entries as well, which win.
    [[nodiscard]] Cell with(Store& store, Dict others) const;

    /// Whether its keys are keys, and in order.
    [[nodiscard]] bool is_well_formed(Store& store) const;

private:
    static constexpr std::size_t few = 16;

    [[nodiscard]] std::size_t start_near(Store& store, Cell wanted) const;

    Cell term_;
};

/// Whether `term.key` may be written. After anything else a dot is likelier a slip, as in `consult(file.pl)`.
inline bool takes_dot(Cell term) {
    return term.is_variable() || term.is_list() || term.is("$dot"_atom / 2) || Dict::has_shape(term);
}

}  // namespace cornet::detail
