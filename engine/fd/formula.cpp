// Posts formulas from the top down. Each operand of a connective gets a variable for its truth, and the connective is
// then a linear constraint on those: P #\/ Q, for one, is P + Q > 0.
#include "fd/expression.hpp"
#include "term/error.hpp"

namespace cornet::detail::fd {
namespace {

constexpr auto connectives = std::to_array<Shape>({
    {"#/\\"_atom, 1, 1, -1, Relation::above},
    {"#\\/"_atom, 1, 1, 0, Relation::above},
    {"#==>"_atom, 1, -1, 0, Relation::at_most},
    {"#<=="_atom, -1, 1, 0, Relation::at_most},
    {"#<==>"_atom, 1, -1, 0, Relation::equal},
    {"#\\"_atom, 1, -1, 0, Relation::unequal},
});

const Shape* find_shape(std::span<const Shape> shapes, Cell formula) {
    if (!formula.is_structure() || formula.arity() != 2) return nullptr;
    const auto found = std::ranges::find(shapes, formula.functor().name, &Shape::name);
    return found != shapes.end() ? &*found : nullptr;
}

bool is_true(Var truth) { return truth.min() == 1; }
bool is_simple(Cell term) { return term.is_variable() || term.is_integer(); }

class Formulas {
public:
    explicit Formulas(Solver& solver) : solver_(solver), store_(solver.store), scratch_(store_), claims_(&scratch_) {}

    bool post(Cell formula) {
        const Var truth = Var::constant(solver_, 1);
        if (formula.is("#\\/"_atom / 2)) {
            Domain values(&scratch_);
            if (const Cell x = as_membership(formula, values)) return Var::of(solver_, x).within(values);
        }
        claims_.push_back({formula, truth});
        while (!claims_.empty()) {
            const Claim claim = claims_.back();
            claims_.pop_back();
            store_.fuel.burn();
            if (!post(claim.formula.deref(), claim.truth)) return false;
        }
        return true;
    }

private:
    bool post(Cell formula, Var truth) {
        if (const Shape* shape = find_shape(comparisons, formula)) {
            return shape->left > 0 ? compare(formula[0], shape->relation, formula[1], truth)
                                   : compare(formula[1], shape->relation, formula[0], truth);
        }
        if (const Shape* shape = find_shape(connectives, formula)) return connect(*shape, formula, truth);
        if (formula.is("#\\"_atom / 1)) {
            if (truth.is_fixed()) return claim(formula[0], Var::constant(solver_, 1 - truth.value()));
            return connect(connectives.back(), store_.compound("#\\"_atom, {formula[0], as_cell(1)}), truth);
        }
        if (formula.is("in"_atom / 2)) {
            return post_member(Var::of(solver_, formula[0]), parse_domain(store_, formula[1], scratch_), truth);
        }
        if (formula.is("tuples_in"_atom / 2))
            return claim(spell_out({store_, formula[0]}, {store_, formula[1]}), truth);
        if (formula.is("#"_atom / 1) || formula.is("?"_atom / 1)) formula = Var::of(solver_, formula[0]).term();
        if (!formula.is_variable() && formula != as_cell(0) && formula != as_cell(1)) {
            throw_now(domain_error(store_, "clpfd_reifiable_expression", formula));
        }
        return store_.unify(formula, truth.term());
    }

    bool claim(Cell formula, Var truth) {
        claims_.push_back({formula, truth});
        return true;
    }

    /// None if the operand is a variable that can be neither 0 nor 1.
    std::optional<Var> truth_of(Cell operand) {
        if (operand.is_variable() || operand == as_cell(0) || operand == as_cell(1)) {
            const Var truth = Var::of(solver_, operand);
            return truth.within(Interval{0, 1}) ? std::optional(truth) : std::nullopt;
        }
        const Var truth = Var::fresh(solver_, {0, 1});
        claim(operand, truth);
        return truth;
    }

    bool connect(const Shape& shape, Cell formula, Var truth) {
        if (is_true(truth) && shape.name == "#/\\"_atom) return claim(formula[1], truth) && claim(formula[0], truth);
        if (is_true(truth) && shape.name == "#<==>"_atom) {
            const std::size_t named = is_simple(formula[0]) ? 0 : 1;
            const std::optional<Var> shared = truth_of(formula[named]);
            return shared && claim(formula[1 - named], *shared);
        }
        const std::optional<Var> p = truth_of(formula[0]);
        const std::optional<Var> q = truth_of(formula[1]);
        if (!p || !q) return false;
        Cell goal = store_.compound(shape.name, {p->term(), q->term()});
        if (!is_true(truth)) goal = store_.compound("#<==>"_atom, {goal, truth.term()});
        std::array terms{Term{{store_, as_cell(shape.left)}, *p}, Term{{store_, as_cell(shape.right)}, *q}};
        return post_linear({terms, shape.constant}, shape.relation, truth, goal);
    }

    bool compare(Cell left, Relation relation, Cell right, Var truth) {
        Sums sums(solver_, scratch_, is_true(truth) ? nullptr : &claims_);
        if (is_true(truth) && relation == Relation::unequal) {
            if (right.is("abs"_atom / 1)) std::swap(left, right);
            const Cell distance = left.is("abs"_atom / 1) ? small_value(right) : Cell::none();
            if (distance && distance.as_integer() >= 0) return avoid_distance(sums, left[0], {store_, distance}, truth);
        }
        // In an equation such as Z #= X*Y, the function needs no variable of its own.
        const auto result = [&](Cell other) {
            const bool shares = is_true(truth) && relation == Relation::equal && is_simple(other);
            return shares ? std::optional(Var::of(solver_, other)) : std::nullopt;
        };
        if (!sums.push(left, result(right)) || !sums.push(right, result(left))) return false;
        sums.subtract();
        if (sums.conditions.empty()) return post_linear(sums.top(), relation, truth);

        const Var if_defined = Var::fresh(solver_, {0, 1});
        Cell all = if_defined.term();
        for (const Var condition : sums.conditions) all = store_.compound("#/\\"_atom, {condition.term(), all});
        return post_linear(sums.top(), relation, if_defined) && claim(all, truth);
    }

    /// abs(Expression) #\= Distance is two disequalities, which cost nothing until a variable is fixed.
    bool avoid_distance(Sums& sums, Cell expression, Int distance, Var truth) {
        if (!sums.push(expression)) return false;
        const Sum sum = sums.top();
        Vector<Term> copy(sum.terms.begin(), sum.terms.end(), &scratch_);
        return post_linear({copy, sum.constant - distance}, Relation::unequal, truth) &&
               (distance == 0 || post_linear({sum.terms, sum.constant + distance}, Relation::unequal, truth));
    }

    /// If a disjunction only lists values for one variable, gives that variable and the values. Otherwise none.
    Cell as_membership(Cell disjunction, Domain& values) {
        Cell subject = Cell::none();
        for (Vector<Cell> parts({disjunction}, &scratch_); !parts.empty();) {
            const Cell part = parts.back();
            parts.pop_back();
            store_.fuel.burn();
            if (part.is("#\\/"_atom / 2)) {
                parts.insert(parts.end(), {part[0], part[1]});
                continue;
            }
            const bool lists_values = part.is("in"_atom / 2) || (part.is("#="_atom / 2) && part[1].is_integer());
            if (!lists_values || !part[0].is_variable() || (subject && subject != part[0])) return Cell::none();
            subject = part[0];
            for (const Interval interval : parse_domain(store_, part[1], scratch_)) values.push_back(interval);
        }
        normalize(values);
        return subject;
    }

    /// The formula that says that each tuple equals some row.
    Cell spell_out(List tuples, List rows) {
        const auto join = [this](Cell& formula, Atom name, Cell more) {
            formula = store_.compound(name, {formula, more});
        };
        Cell every_tuple = as_cell(1);
        for (const Cell tuple : tuples) {
            const List items(store_, tuple);
            Cell some_row = as_cell(0);
            for (const Cell row : rows) {
                if (List(store_, row).size() != items.size()) continue;
                Cell every_item = as_cell(1);
                Cell rest = row;
                for (const Cell item : items) {
                    const Cell value = integer_of(store_, std::exchange(rest, rest[1])[0]).cell();
                    join(every_item, "#/\\"_atom, store_.compound("#="_atom, {Var::of(solver_, item).term(), value}));
                }
                join(some_row, "#\\/"_atom, every_item);
                store_.fuel.burn(items.size());
            }
            join(every_tuple, "#/\\"_atom, some_row);
        }
        return every_tuple;
    }

    Solver& solver_;
    Store& store_;
    Scratch scratch_;
    Vector<Claim> claims_;
};

}  // namespace

bool post_formula(Solver& solver, Cell formula) { return Formulas(solver).post(formula); }

}  // namespace cornet::detail::fd
