// Instructions that unify, build and take apart terms.
#pragma once

#include "machine/registers.hpp"
#include "term/walk.hpp"

namespace cornet::detail::op {

[[gnu::always_inline]] inline bool unify_cells(Registers& r, Cell a, Cell b) {
    a = a.deref();
    b = b.deref();
    if (a.has_tag(Tag::reference) && !b.is_variable()) [[likely]] {
        r.m.bind_in_slack(a, b);
        return true;
    }
    if (a == b) return true;
    if (b.has_tag(Tag::reference) && !a.is_attributed()) {
        const bool a_yields = a.is_variable() && Store::yields(a, b);
        r.m.bind_in_slack(a_yields ? a : b, a_yields ? b : a);
        return true;
    }
    if (((a.bits | b.bits) & 1) != 0 && !a.is_variable() && !b.is_variable() && !a.is_box()) return false;
    r.store();
    const bool unified = r.m.unify_terms(a, b);
    r.notice_wake_ups();
    return unified;
}

/// Binds an unbound variable to a term that has just been built.
[[gnu::always_inline]] inline void bind_built(Registers& r, Cell variable, Cell term) {
    if (variable.has_tag(Tag::reference)) [[likely]] {
        return r.m.bind_in_slack(variable, term);
    }
    r.store();
    r.m.bind(variable, term);
    r.dispatch = r.m.waking_dispatch;
}

[[gnu::always_inline]] inline bool unify_with_constant(Registers& r, Cell term, Cell constant) {
    term = term.deref();
    if (!term.is_variable()) return term == constant;
    bind_built(r, term, constant);
    return true;
}

/// Unifies the arguments of an existing term with the sources from operand `first` on.
template <std::size_t count>
[[gnu::always_inline]] inline bool read_arguments(Registers& r, const Cell* arguments, std::size_t first,
                                                  std::size_t arity) {
    return repeat<count>(arity, [&](std::size_t i) CORNET_INLINE {
        const CodeWord operand = r.p[first + i];
        if ((operand & static_cast<CodeWord>(Source::fresh)) != 0) [[likely]] {
            r.frame->at(operand - static_cast<CodeWord>(Source::fresh)) = arguments[i];
            return true;
        }
        if ((operand & 1) != 0) return unify_with_constant(r, arguments[i], constant_of(r.p + first + i));
        return unify_cells(r, arguments[i], r.slot(first + i));
    });
}

/// Puts the sources from operand `first` on at the top of the heap.
template <std::size_t count>
[[gnu::always_inline]] inline void write_arguments(Registers& r, std::size_t first, std::size_t arity) {
    repeat<count>(arity, [&](std::size_t i) CORNET_INLINE {
        const CodeWord operand = r.p[first + i];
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

[[gnu::always_inline]] inline bool unify(Registers& r) { return unify_cells(r, r.slot(1), r.slot(2)) && r.next(3); }

[[gnu::always_inline]] inline bool unify_constant(Registers& r) {
    return unify_with_constant(r, r.slot(1), wide<Cell>(r.p + 2)) && r.next(4);
}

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
    constexpr auto fresh = static_cast<CodeWord>(Source::fresh);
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

/// The instructions that bind a variable to a compound term, and the one which assumes that doing so cannot fail.
constexpr bool may_make_cycle(Op op) {
    return op == Op::unify || (op >= Op::match && op <= Op::match_list_slot) || op == Op::if_unbound;
}

/// Any of those, while the flag occurs_check is set. It leaves all binding to the store, which obeys the flag.
[[gnu::noinline]] inline bool run_with_occurs_check(Machine& m) {
    Registers r{m, m.p, m.frame, m.top, {}};
    const auto op = op_at(r.p);
    const Cell term = r.slot(1).deref();
    const bool is_list = op >= Op::match_list;
    const std::size_t first = op == Op::unify || op == Op::if_unbound ? 3 : is_list ? 2 : 5;
    const std::size_t arity = first == 3 ? 0 : is_list ? 2 : r.p[4];
    m.callee = nullptr;
    if (first == 3) {
        if (op == Op::unify && !m.unify(term, r.slot(2))) return false;
    } else if (term.is_variable()) {
        const Cell built = is_list ? Cell(Tag::list, r.top) : write_structure<any_count>(r, 2);
        if (is_list) write_arguments<2>(r, first, arity);
        m.top = r.top;
        if (!m.unify(term, built)) return false;
    } else {
        if (is_list ? !term.is_list() : !term.is(wide<Cell>(r.p + 2).as_functor())) return false;
        for (std::size_t i = 0; i < arity; ++i) {
            const CodeWord operand = r.p[first + i];
            if (source_kind(operand) == Source::fresh) {
                r.frame->at(operand - static_cast<CodeWord>(Source::fresh)) = term.arguments()[i];
            } else if (!m.unify(term.arguments()[i], r.value(first + i))) {
                return false;
            }
        }
    }
    m.p += first + arity;
    return true;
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

/// Unless the argument is plainly there, arg/3 itself runs first, to fail, raise or bind the number.
[[gnu::always_inline]] inline bool argument(Registers& r) {
    const Cell number = r.value(1).deref();
    const Cell term = r.value(2).deref();
    const auto position = static_cast<std::uint64_t>(number.as_integer() - 1);
    if (number.is_small_integer() && term.is_compound()) [[likely]] {
        if (position < term.arity()) [[likely]] {
            r.slot(3) = term[static_cast<std::size_t>(position)];
            return r.next(4);
        }
        if (number.as_integer() >= 0) return false;
    }
    r.store();
    r.m.interrupt("call"_atom, r.m.compound("arg"_atom, {number, term, r.m.variable()}));
    r.reload();
    return true;
}

[[gnu::always_inline]] inline bool order(Registers& r) {
    const Cell a = r.value(1).deref();
    const Cell b = r.value(2).deref();
    if (!both_integers(a, b)) r.store();
    r.slot(3) = order_atom(r.m, a, b);
    return r.next(4);
}

}  // namespace cornet::detail::op
