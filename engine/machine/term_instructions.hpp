// Instructions that unify and build terms.
#pragma once

#include "machine/registers.hpp"

namespace cornet::detail::op {

[[gnu::always_inline]] inline bool unify_cells(Registers& r, Cell a, Cell b) {
    a = a.deref();
    b = b.deref();
    if (a == b) return true;
    if (a.has_tag(Tag::reference) && !b.is_variable()) {
        r.m.bind_plain(a, b);
        return true;
    }
    if (b.has_tag(Tag::reference) && !a.is_variable()) {
        r.m.bind_plain(b, a);
        return true;
    }
    if ((a.bits & b.bits & 1) != 0 && !a.is_box()) return false;  // two constants
    r.store();
    const bool unified = r.m.unify_terms(a, b);
    r.notice_wake_ups();
    return unified;
}

/// Binds an unbound variable to a term that has just been built.
[[gnu::always_inline]] inline void bind_built(Registers& r, Cell variable, Cell term) {
    if (variable.has_tag(Tag::reference)) [[likely]] {
        return r.m.bind_plain(variable, term);
    }
    r.store();
    r.m.bind(variable, term);
    r.dispatch = r.m.waking_dispatch;
}

/// Unifies the arguments of an existing term with the sources from operand `first` on.
template <std::size_t count>
[[gnu::always_inline]] inline bool read_arguments(Registers& r, const Cell* arguments, std::size_t first,
                                                  std::size_t arity) {
    return repeat<count>(arity, [&](std::size_t i) {
        const Word operand = r.p[first + i];
        if ((operand & static_cast<Word>(Source::fresh)) == 0) return unify_cells(r, arguments[i], r.value(first + i));
        r.frame->at(operand - static_cast<Word>(Source::fresh)) = arguments[i];
        return true;
    });
}

/// Puts the sources from operand `first` on at the top of the heap.
template <std::size_t count>
[[gnu::always_inline]] inline void write_arguments(Registers& r, std::size_t first, std::size_t arity) {
    repeat<count>(arity, [&](std::size_t i) {
        const Word operand = r.p[first + i];
        if (source_kind(operand) == Source::slot) {
            r.top[i] = r.slot(first + i);
        } else if ((operand & 1) != 0) {
            r.top[i] = constant_of(r.p + first + i);
        } else {
            r.fresh(first + i, r.top + i);
        }
        return true;
    });
    r.top += arity;
}

/// Builds the structure whose functor is at operand `at`, followed by its count and sources.
template <std::size_t count>
[[gnu::always_inline]] inline Cell write_structure(Registers& r, std::size_t at) {
    const Cell structure(Tag::structure, r.top);
    *r.top++ = wide<Cell>(r.p + at);
    write_arguments<count>(r, at + 3, r.count_at<count>(at + 2));
    return structure;
}

[[gnu::always_inline]] inline bool unify(Registers& r) { return unify_cells(r, r.slot(1), r.value(2)) && r.next(3); }

template <std::size_t count>
[[gnu::always_inline]] inline bool match(Registers& r) {
    const Cell term = r.slot(1).deref();
    const std::size_t arity = r.count_at<count>(4);
    if (term.is_variable()) {
        bind_built(r, term, write_structure<count>(r, 2));
        return r.next(5 + arity);
    }
    const Cell* cells = term.address(Tag::structure);
    return term.is_structure() && *cells == wide<Cell>(r.p + 2) && read_arguments<count>(r, cells + 1, 5, arity) &&
           r.next(5 + arity);
}

[[gnu::always_inline]] inline bool match_list(Registers& r) {
    const Cell term = r.slot(1).deref();
    if (!term.is_variable()) return term.is_list() && read_arguments<2>(r, term.address(Tag::list), 2, 2) && r.next(4);
    write_arguments<2>(r, 2, 2);
    bind_built(r, term, Cell(Tag::list, r.top - 2));
    return r.next(4);
}

template <Source head>
[[gnu::always_inline]] inline bool match_list_onto_new(Registers& r) {
    constexpr auto fresh = static_cast<Word>(Source::fresh);
    const Cell term = r.slot(1).deref();
    if (term.is_variable()) [[likely]] {
        Cell* const pair = std::exchange(r.top, r.top + 2);
        pair[0] = head == Source::fresh ? r.fresh(2, pair) : r.slot(2);
        r.fresh(3, pair + 1);
        bind_built(r, term, Cell(Tag::list, pair));
        return r.next(4);
    }
    if (!term.is_list()) return false;
    const Cell* const pair = term.address(Tag::list);
    r.frame->at(r.p[3] - fresh) = pair[1];
    if (head == Source::slot) return unify_cells(r, r.slot(2), pair[0]) && r.next(4);
    r.frame->at(r.p[2] - fresh) = pair[0];
    return r.next(4);
}

[[gnu::always_inline]] inline bool move(Registers& r) {
    r.slot(2) = r.source(1);
    return r.next(3);
}

[[gnu::always_inline]] inline bool load(Registers& r) {
    r.store();
    r.slot(3) = *restore(r.m, *wide<const Image*>(r.p + 1));
    r.top = r.m.top;
    return r.next(4);
}

template <std::size_t count>
[[gnu::always_inline]] inline bool build(Registers& r) {
    const std::size_t arity = r.count_at<count>(3);
    r.slot(4 + arity) = write_structure<count>(r, 1);
    return r.next(5 + arity);
}

[[gnu::always_inline]] inline bool build_list(Registers& r) {
    write_arguments<2>(r, 1, 2);
    r.slot(3) = Cell(Tag::list, r.top - 2);
    return r.next(4);
}

}  // namespace cornet::detail::op
