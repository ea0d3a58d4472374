// Between sums and linear propagators: choosing the cheapest propagator for a sum, and writing one back as a goal.
#include "fd/part.hpp"

namespace cornet::detail::fd {
namespace {

bool is_equation(Relation relation) { return relation == Relation::equal || relation == Relation::unequal; }

/// Divides by the common factor of the coefficients. False if that shows that the sum cannot be zero.
bool reduce(Sum& sum) {
    Int factor = abs(sum.terms[0].coefficient);
    for (const Term& term : sum.terms.subspan(1)) {
        if (factor != 1) factor = Int::apply("gcd"_atom / 2, factor, term.coefficient);
    }
    if (factor == 1) return true;
    for (Term& term : sum.terms) term.coefficient = floor_div(term.coefficient, factor);
    const bool divides = floor_mod(sum.constant, factor) == 0;
    sum.constant = ceil_div(sum.constant, factor);
    return divides;
}

/// x = y + offset, or its negation.
bool post_difference(Var x, Relation relation, Var y, Int offset) {
    Store& store = x.solver().store;
    if (relation == Relation::equal) return store.unify(x.term(), y.term());
    if (offset < 0) {
        std::swap(x, y);
        offset = -offset;
    }
    const Cell right = offset == 0 ? y.term() : store.compound("+"_atom, {y.term(), offset.cell()});
    Propagator::post(x.solver(), Kind::differ, Cost::constant, Event::value,
                     store.compound("#\\="_atom, {x.term(), right}), {x.record(), y.record(), offset.cell()});
    return true;
}

void post_general(Sum sum, Relation relation, Var truth, Cell goal) {
    Scratch scratch(truth.solver().store);
    Vector<Cell> arguments({as_cell(relation), nil, sum.constant.cell()}, &scratch);
    for (const auto& [coefficient, x] : sum.terms) arguments.insert(arguments.end(), {coefficient.cell(), x.record()});
    const bool is_short = sum.terms.size() <= short_sum;
    Event event = is_short && is_equation(relation) ? Event::domain : Event::bounds;
    if (truth.is_fixed() && relation == Relation::unequal) event = Event::value;
    const Cost cost = is_short ? Cost::constant : Cost::linear;
    Solver& solver = truth.solver();
    const bool is_long = sum.terms.size() > long_sum;
    const Propagator p = is_long ? Propagator::make(solver, Kind::large_linear, cost, goal, arguments)
                                 : Propagator::post(solver, Kind::large_linear, cost, event, goal, arguments);
    const Propagator runner = is_long ? Part::divide(p, event) : p;
    solver.schedule(runner.term());
    if (truth.is_fixed()) return;
    p.set(LinearArgument::truth, truth.record());
    truth.add_watcher(Event::value, runner.term());
}

/// One side of a comparison, as it is written.
class Side {
public:
    explicit Side(Store& store) : store_(&store) {}

    void add(Int coefficient, Cell variable) {
        append(coefficient == 1 ? variable : store_->compound("*"_atom, {coefficient.cell(), variable}));
        weight += coefficient == 1 ? 2 : 3;
    }
    void add(Int constant) {
        if (constant != 0) append(constant.cell());
    }
    [[nodiscard]] Cell term() const { return term_ ? term_ : Cell::of_integer(0); }

    int weight = 0;  ///< how long it looks, without its constant

private:
    void append(Cell part) { term_ = term_ ? store_->compound("+"_atom, {term_, part}) : part; }

    Store* store_;
    Cell term_ = Cell::none();
};

/// left + constant compared with right.
Cell comparison_goal(Store& store, Side left, Int constant, Relation relation, Side right) {
    const auto turn_round = [&] {
        std::swap(left, right);
        constant = -constant;
    };
    if (is_equation(relation)) {
        if (left.weight < right.weight || (left.weight == right.weight && constant < 0)) turn_round();
        if (constant > 0 && right.weight > 0) {
            left.add(constant);
        } else {
            right.add(-constant);
        }
        return store.compound(relation == Relation::equal ? "#="_atom : "#\\="_atom, {left.term(), right.term()});
    }
    if (relation == Relation::above) {
        turn_round();
        constant += 1;
    }
    if (left.weight == 0 || (constant == 0 && left.weight <= right.weight)) {
        left.add(constant);
        return store.compound("#>="_atom, {right.term(), left.term()});
    }
    right.add(-constant);
    return store.compound("#=<"_atom, {left.term(), right.term()});
}

}  // namespace

void Sum::simplify() {
    std::size_t count = 0;
    for (const auto [coefficient, x] : terms) {
        if (x.is_fixed()) {
            constant += coefficient * x.value();
        } else if (const auto seen = static_cast<std::size_t>(x.link().as_integer());
                   seen < count && terms[seen].x == x) {
            terms[seen].coefficient += coefficient;
        } else {
            x.link() = as_cell(count);
            terms[count++] = {coefficient, x};
        }
    }
    terms = terms.first(count);
    const auto is_zero = [](const Term& term) { return term.coefficient == Int(0); };
    terms = {terms.begin(), std::remove_if(terms.begin(), terms.end(), is_zero)};
}

bool post_comparison(Var x, Relation relation, Int value) {
    switch (relation) {
    case Relation::equal: return x.fix(value);
    case Relation::unequal: return x.remove(value);
    case Relation::at_most: return x.at_most(value);
    case Relation::above: break;
    }
    return x.at_least(value + 1);
}

bool post_linear(Sum sum, Relation relation, Var truth, Cell goal) {
    sum.simplify();
    if (sum.terms.empty()) return truth.fix(holds<Int>(relation, sum.constant, 0) ? 1 : 0);
    if (!reduce(sum) && is_equation(relation)) return truth.fix(relation == Relation::unequal ? 1 : 0);
    if (truth.is_fixed() && truth.value() == 0) relation = negation(relation);

    // After reducing, a lone coefficient is 1 or -1, and so are two that cancel.
    const auto [sign, x] = sum.terms[0];
    const Int value = -sign * sum.constant;
    if (sum.terms.size() == 1 && truth.is_fixed()) {
        if (sign > 0 || is_equation(relation)) return post_comparison(x, relation, value);
        return post_comparison(x, negation(relation), value - 1);
    }
    if (sum.terms.size() == 1 && is_equation(relation)) {
        post_has_value(x, relation, value, truth);
        return true;
    }
    const bool is_difference = sum.terms.size() == 2 && sum.terms[1].coefficient == -sign && truth.is_fixed();
    if (is_difference && (relation == Relation::unequal || (relation == Relation::equal && value == 0))) {
        return post_difference(x, relation, sum.terms[1].x, value);
    }
    post_general(sum, relation, truth, goal);
    return true;
}

Cell linear_goal(Propagator p) {
    Store& store = p.store();
    Side left(store);
    Side right(store);
    Int constant = p.integer(LinearArgument::constant);
    for (std::size_t i = LinearArgument::terms; i < p.size(); i += 2) {
        const Int coefficient = p.integer(i);
        if (const Var x = p.var(i + 1); x.is_fixed()) {
            constant += coefficient * x.value();
        } else {
            (coefficient > 0 ? left : right).add(abs(coefficient), x.term());
        }
    }
    const auto relation = static_cast<Relation>(p[LinearArgument::relation].as_integer());
    const Cell truth = p[LinearArgument::truth] == nil ? as_cell(1) : p.var(LinearArgument::truth).term();
    const Cell goal =
        comparison_goal(store, left, constant, truth == as_cell(0) ? negation(relation) : relation, right);
    return truth == as_cell(0) || truth == as_cell(1) ? goal : store.compound("#<==>"_atom, {goal, truth});
}

}  // namespace cornet::detail::fd
