#include "fd/builtins.hpp"

#include "builtins/helper.hpp"
#include "fd/expression.hpp"

namespace cornet::detail {
namespace fd {
namespace {

// Posting

// '$fd_post'(+Formula)
bool post(Machine& m, Cell formula) {
    Solver solver(m);
    return post_formula(solver, formula) && solver.propagate();
}

[[gnu::noinline]] bool narrow(Machine& m, Cell variable, Relation relation, Cell value) {
    Solver solver(m);
    return post_comparison(Var::of(solver, variable), relation, {m, value}) && solver.propagate();
}

/// A comparison, with short cuts for plain arithmetic and for the steps of labelling.
template <Atom name>
bool comparison(Machine& m, Cell left, Cell right) {
    constexpr Shape shape = *std::ranges::find(comparisons, name, &Shape::name);
    if (shape.left < 0) std::swap(left, right);
    const Cell a = small_value(left);
    const Cell b = small_value(right);
    if (a && b) return holds(shape.relation, a.as_integer(), b.as_integer());
    if (shape.relation == Relation::equal && (a || b) && (a ? right : left).has_tag(Tag::reference)) {
        m.bind_plain(a ? right : left, a ? a : b);
        return true;
    }
    if (b && left.is_variable()) return narrow(m, left, shape.relation, b);
    return post(m, shape.left < 0 ? m.compound(name, {right, left}) : m.compound(name, {left, right}));
}

bool confine(Solver& solver, Cell term, const Domain& domain) { return Var::of(solver, term).within(domain); }

// '$fd_in'(?X, +Domain)
bool in(Machine& m, Cell term, Cell set) {
    Solver solver(m);
    Scratch scratch(m);
    return confine(solver, term, parse_domain(m, set, scratch)) && solver.propagate();
}

// '$fd_ins'(+Xs, +Domain)
bool ins(Machine& m, List terms, Cell set) {
    Solver solver(m);
    Scratch scratch(m);
    const Domain domain = parse_domain(m, set, scratch);
    for (const Cell term : terms) {
        m.fuel.burn();
        if (!confine(solver, term, domain)) return false;
    }
    return solver.propagate();
}

/// A global constraint takes the goal to show and a flat list of variables and integers.
template <auto post_global>
bool global(Machine& m, Cell goal, List arguments) {
    Solver solver(m);
    m.fuel.burn(arguments.size());
    return post_global(solver, goal, arguments) && solver.propagate();
}

// '$fd_tuples_in'(+Tuples, +Relation)
bool tuples_in(Machine& m, List tuples, Cell relation) {
    Solver solver(m);
    return post_tuples(solver, tuples, relation) && solver.propagate();
}

// '$fd_order'(+Goal, -Order, ?X, ?Y)
bool order(Machine& m, Cell goal, Cell result, Cell x, Cell y) {
    Solver solver(m);
    const Var left = Var::of(solver, x);
    post_order(goal, left, Var::of(solver, y), result);
    return solver.propagate();
}

// Hooks

/// Carries on after Solver::suspend.
bool resume(Solver& solver, List propagators) {
    for (const Cell propagator : propagators) {
        if (!propagator.is_structure() || propagator.functor().name != "$fd_propagator"_atom) return false;
        solver.schedule(propagator);
    }
    return solver.propagate();
}

// '$fd_unified'(+Attribute, ?Other, -Goals): the attribute's variable is now Other, and Goals are left to post.
bool unified(Machine& m, Cell attribute, Cell other, Cell goals) {
    Solver solver(m);
    if (!attribute.is(Var::functor)) return m.unify(goals, nil) && resume(solver, {m, attribute});
    const Var x(solver, attribute);
    if (!other.is_variable()) return x.fix(integer_of(m, other)) && solver.propagate() && m.unify(goals, nil);
    const std::optional<Var> y = Var::find(solver, other);
    if (!y) x.attach(other);
    if (!y || *y == x) return m.unify(goals, nil);
    Scratch scratch(m);
    const bool takes_over = is_much_busier(x, *y);
    if (takes_over) x.replace(*y, other);
    const auto [kept, dropped] = takes_over ? std::pair(x, *y) : std::pair(*y, x);
    return m.unify(goals, retire_watchers(dropped)) && kept.within(dropped.domain(scratch)) && solver.propagate();
}

// '$fd_residue'(+X, -Goals): takes away the propagators that it reports, so that each is reported once.
bool residue(Machine& m, Cell variable, Cell goals) {
    Solver solver(m);
    const Var x = Var::of(solver, variable);
    Scratch scratch(m);
    const Domain domain = x.domain(scratch);
    const auto is_watched = [&](Event event) { return x.watchers(event) != nil; };
    const bool is_implied = domain[0] == Interval::everything() &&
                            std::ranges::any_of(std::array{Event::value, Event::bounds, Event::domain}, is_watched);
    const Cell membership = m.compound("in"_atom, {variable, domain_term(m, domain)});
    return m.unify(goals, m.list({&membership, is_implied ? 0U : 1U}, retire_watchers(x)));
}

// Reflection

/// Reads a property without constraining the term.
template <auto property>
bool reflect(Machine& m, Cell term, Cell result) {
    Solver solver(m);
    const std::optional<Var> known = Var::find(solver, term);
    return m.unify(result, property(known ? *known : term.is_variable() ? Var::fresh(solver) : Var::of(solver, term)));
}

Cell least(Var x) { return x.min().cell(); }
Cell greatest(Var x) { return x.max().cell(); }
Cell size(Var x) { return x.size().cell(); }
Cell constraint_count(Var x) { return as_cell(degree(x)); }
Cell whole_domain(Var x) {
    Scratch scratch(x.solver().store);
    return domain_term(x.solver().store, x.domain(scratch));
}

// Labelling

// '$fd_finite'(+Xs)
void require_finite(Machine& m, List terms) {
    Solver solver(m);
    m.fuel.burn(terms.size());
    for (const Cell term : terms) {
        if (!term.is_variable()) {
            integer_of(m, term);
        } else if (const std::optional<Var> x = Var::find(solver, term); !x || !x->is_finite()) {
            throw_now(refuse(m, m.atom("instantiation_error"), "a variable to be labelled needs a finite domain"));
        }
    }
}

/// Of the variables, the leftmost with the least rank is labelled first.
Int rank(Atom selection, Var x) {
    if (selection == "min"_atom) return x.min();
    return selection == "max"_atom ? -x.max() : x.size();
}

// '$fd_select'(+Selection, +Xs, -Rest, -X): X is the next to label, and Rest is Xs from its first variable on.
bool select(Machine& m, Atom selection, Cell terms, Cell rest, Cell chosen) {
    for (; terms.is_list() && !terms[0].is_variable(); terms = terms[1]) m.fuel.burn();
    if (!terms.is_list() || !m.unify(rest, terms)) return false;
    if (selection == "leftmost"_atom) return m.unify(chosen, terms[0]);
    Solver solver(m);
    Var best = Var::of(solver, terms[0]);
    Int best_rank = rank(selection, best);
    const auto is_unbeatable = [&] { return selection == "ff"_atom && best_rank == 2; };
    for (terms = terms[1]; terms.is_list() && !is_unbeatable(); terms = terms[1]) {
        m.fuel.burn();
        if (!terms[0].is_variable()) continue;
        const Var x = Var::of(solver, terms[0]);
        const Int x_rank = rank(selection, x);
        if (x_rank < best_rank || (selection == "ffc"_atom && x_rank == best_rank && degree(x) > degree(best))) {
            best = x;
            best_rank = x_rank;
        }
    }
    return m.unify(chosen, best.term());
}

constexpr std::array table{
    helper<post, Client{"#<==>", 2}>("$fd_post"),
    helper<comparison<"#="_atom>, Client{"#=", 2}>("$fd_equal"),
    helper<comparison<"#\\="_atom>, Client{"#\\=", 2}>("$fd_unequal"),
    helper<comparison<"#<"_atom>, Client{"#<", 2}>("$fd_below"),
    helper<comparison<"#>"_atom>, Client{"#>", 2}>("$fd_above"),
    helper<comparison<"#=<"_atom>, Client{"#=<", 2}>("$fd_at_most"),
    helper<comparison<"#>="_atom>, Client{"#>=", 2}>("$fd_at_least"),
    helper<in, Client{"in", 2}>("$fd_in"),
    helper<ins, Client{"ins", 2}>("$fd_ins"),
    helper<global<post_all_different>, Client{"all_different", 1}>("$fd_all_different"),
    helper<global<post_all_distinct>, Client{"all_distinct", 1}>("$fd_all_distinct"),
    helper<global<post_circuit>, Client{"circuit", 1}>("$fd_circuit"),
    helper<global<post_element>, Client{"element", 3}>("$fd_element"),
    helper<global<post_cumulative>, Client{"cumulative", 2}>("$fd_cumulative"),
    helper<tuples_in, Client{"tuples_in", 2}>("$fd_tuples_in"),
    helper<order, Client{"zcompare", 3}>("$fd_order"),
    helper<unified, Client{"=", 2}>("$fd_unified"),
    builtin<residue>("$fd_residue"),
    helper<reflect<least>, Client{"fd_inf", 2}>("$fd_inf"),
    helper<reflect<greatest>, Client{"fd_sup", 2}>("$fd_sup"),
    helper<reflect<size>, Client{"fd_size", 2}>("$fd_size"),
    helper<reflect<whole_domain>, Client{"fd_dom", 2}>("$fd_dom"),
    helper<reflect<constraint_count>, Client{"fd_degree", 2}>("$fd_degree"),
    helper<require_finite, Client{"labeling", 2}>("$fd_finite"),
    builtin<select>("$fd_select"),
};

}  // namespace
}  // namespace fd

Builtins fd_builtins() { return fd::table; }

}  // namespace cornet::detail
