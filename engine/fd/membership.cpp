// Whether a variable has a given value, or one of a given set, and how it compares with another.
#include "fd/constraints.hpp"

namespace cornet::detail::fd {
namespace {

Cell reified(Cell goal, Var truth) { return truth.solver().store.compound("#<==>"_atom, {goal, truth.term()}); }

}  // namespace

void post_has_value(Var x, Relation relation, Int value, Var truth) {
    const bool is_equal = relation == Relation::equal;
    const Cell goal = x.solver().store.compound(is_equal ? "#="_atom : "#\\="_atom, {x.term(), value.cell()});
    Propagator::post(x.solver(), Kind::has_value, Cost::constant, Event::domain, reified(goal, truth),
                     {x.record(), value.cell(), truth.record(), as_cell(is_equal)});
}

/// has_value(X, Value, Truth, IfSo): Truth is IfSo exactly when X is Value.
Verdict run_has_value(Propagator p) {
    const Var x = p.var(0);
    const Int value = p.integer(1);
    const Var truth = p.var(2);
    const std::int64_t if_so = p[3].as_integer();
    if (truth.is_fixed())
        return unless_failed(truth.value() == if_so ? x.fix(value) : x.remove(value), Verdict::entailed);
    if (!x.contains(value)) return unless_failed(truth.fix(1 - if_so), Verdict::entailed);
    return unless_failed(!x.is_fixed() || truth.fix(if_so), Verdict::stable);
}

bool post_member(Var x, const Domain& domain, Var truth) {
    if (domain.empty()) return truth.fix(0);
    if (truth.is_fixed()) return truth.value() == 1 ? x.within(domain) : x.within(complement(domain));
    Store& store = x.solver().store;
    const Cell set = domain_term(store, domain);
    const Cell goal = reified(store.compound("in"_atom, {x.term(), set}), truth);
    Propagator::post(x.solver(), Kind::member, Cost::linear, Event::domain, goal, {x.record(), set, truth.record()});
    return true;
}

/// member(X, Domain, Truth)
Verdict run_member(Propagator p) {
    const Var x = p.var(0);
    const Var truth = p.var(2);
    Scratch scratch(p.store());
    const Domain set = parse_domain(p.store(), p[1], scratch);
    if (truth.is_fixed()) return unless_failed(post_member(x, set, truth), Verdict::entailed);
    const Domain possible = x.domain(scratch);
    const Domain common = intersection(possible, set);
    if (!common.empty() && common != possible) return Verdict::stable;
    return unless_failed(truth.fix(common.empty() ? 0 : 1), Verdict::entailed);
}

void post_order(Cell goal, Var x, Var y, Cell order) {
    Propagator::post(x.solver(), Kind::order, Cost::constant, Event::bounds, goal, {x.record(), y.record(), order});
}

/// order(X, Y, Order) binds Order once the bounds decide it. Whoever binds it earlier must post the comparison.
Verdict run_order(Propagator p) {
    const Var x = p.var(0);
    const Var y = p.var(1);
    const auto decide = [&](Atom order) { return unless_failed(p.store().unify(p[2], order), Verdict::entailed); };
    if (x.max() < y.min()) return decide("<"_atom);
    if (x.min() > y.max()) return decide(">"_atom);
    if (x == y || (x.is_fixed() && y.is_fixed())) return decide("="_atom);
    return Verdict::stable;
}

}  // namespace cornet::detail::fd
