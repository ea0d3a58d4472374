// Instructions that look at terms and jump.
#pragma once

#include "machine/registers.hpp"
#include "term/walk.hpp"

namespace cornet::detail::op {

[[gnu::always_inline]] inline bool select(Registers& r) {
    constexpr std::size_t entry_words = 3;
    constexpr std::size_t few = 6;
    const Cell term = r.slot(1).deref();
    if (term.is_variable()) return r.jump(4);
    const Cell key = selection_key(term);
    const CodeWord* entry = r.p + 7;
    std::size_t count = r.p[6];
    for (; count > few; count -= count / 2) {
        const CodeWord* middle = entry + count / 2 * entry_words;
        entry = wide<Cell>(middle).bits <= key.bits ? middle : entry;
    }
    for (; wide<Cell>(entry) != key; entry += entry_words) {
        if (--count == 0) return r.jump(5);
    }
    if (term.is_compound()) {
        const volatile Cell* from = term.first_argument();  // volatile: too short for memmove
        Cell* to = &r.slot(2);
        for (std::uint32_t left = key.as_functor().arity; left > 0; --left) (to++)->bits = (from++)->bits;
    }
    r.p = label_target(entry + 2);
    return true;
}

[[gnu::always_inline]] inline bool select_list(Registers& r) {
    Cell term = r.slot(1);
    if (!term.is_list()) [[unlikely]] {
        term = term.deref();
        if (term == nil) return r.jump(6);
        if (!term.is_list()) return r.jump(term.is_variable() ? 4 : 5);
    }
    Cell* const parts = &r.slot(2);
    parts[0] = term.address(Tag::list)[0];
    parts[1] = term.address(Tag::list)[1];
    return r.next(7);
}

/// The type of a term that is no box, by the low six bits of its cell.
inline constexpr auto types_by_bits = [] {
    std::array<std::uint8_t, 64> types{};
    for (std::uint64_t bits = 0; bits < types.size(); ++bits) {
        const Cell term(bits);
        types[bits] = term.is_variable()        ? variable_type
                      : term.is_compound()      ? compound_type
                      : term.is_atom()          ? atom_type
                      : term.is_small_integer() ? integer_type
                      : term.is_small_float()   ? float_type
                      : term.is_private()       ? handle_type
                                                : fraction_type;
    }
    return types;
}();

[[gnu::always_inline]] inline CodeWord type_of(Cell term) {
    if (!term.is_box()) [[likely]] {
        return types_by_bits[term.bits % types_by_bits.size()];
    }
    if (term.is_string()) return string_type;
    return term.is_integer() ? integer_type : term.is_float() ? float_type : fraction_type;
}

[[gnu::always_inline]] inline bool unless_type(Registers& r) {
    const CodeWord type = type_of(r.slot(1).deref());
    if ((type & r.p[2]) != 0) return r.next(5);
    return r.jump(type == variable_type && r.p[4] != 0 ? 4 : 3);
}

[[gnu::always_inline]] inline bool unless_constant(Registers& r) {
    return r.slot(1).deref() == wide<Cell>(r.p + 2) ? r.next(5) : r.jump(4);
}

[[gnu::always_inline]] inline bool unless_ordered(Registers& r) {
    const Cell a = r.value(1).deref();
    const Cell b = r.value(2).deref();
    const CodeWord accepted = r.p[3];
    const bool only_equality = accepted == equal || accepted == (less | greater);
    CodeWord order = a == b ? equal : less;
    if (a != b && !(only_equality && (!a.is_pointer() || !b.is_pointer()))) {
        r.store();
        const int sign = compare(r.m, a, b);
        order = sign < 0 ? less : sign == 0 ? equal : greater;
    }
    return (order & accepted) != 0 ? r.next(5) : r.jump(4);
}

/// Whether two structures differ in their functors or in a leading constant, as the pairs in a list of them mostly do.
[[gnu::always_inline]] inline bool differ_at_once(Cell a, Cell b) {
    if (*a.address(Tag::structure) != *b.address(Tag::structure)) return true;
    return a.arity() > 0 && !a[0].is_pointer() && !b[0].is_pointer() && a[0] != b[0];
}

[[gnu::always_inline]] inline bool if_decided(Registers& r) {
    const Cell a = r.value(1).deref();
    const Cell b = r.value(2).deref();
    if (a == b) return r.jump(3);
    if (a.is_structure() && b.is_structure() && differ_at_once(a, b)) return r.jump(4);
    if (a.is_variable() || b.is_variable() || (a.is_pointer() && b.is_pointer())) return r.next(5);
    return r.jump(4);
}

[[gnu::always_inline]] inline bool if_unbound(Registers& r) {
    return r.slot(1).deref().has_tag(Tag::reference) ? r.jump(2) : r.next(3);
}

[[gnu::always_inline]] inline bool jump(Registers& r) { return r.jump(1); }

}  // namespace cornet::detail::op
