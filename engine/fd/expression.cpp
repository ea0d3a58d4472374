#include "fd/expression.hpp"

#include "term/error.hpp"

namespace cornet::detail::fd {
namespace {

bool is_linear(Functor functor) {
    return functor == "+"_atom / 2 || functor == "-"_atom / 2 || functor == "-"_atom / 1 || functor == "\\"_atom / 1;
}

}  // namespace

Cell small_compound_value(Cell expression, int depth) {
    const Cell* const cells = expression.address(Tag::structure);
    const Functor function = cells[0].as_functor();
    if (function.arity != 1 && function.arity != 2) return Cell::none();
    const Cell left = small_value(cells[1].deref(), depth - 1);
    const Cell right = left && function.arity == 2 ? small_value(cells[2].deref(), depth - 1) : left;
    return right ? small_result(function, left, right) : right;
}

Sums::Sums(Solver& solver, Scratch& scratch, Vector<Claim>* claims)
    : conditions(&scratch), solver_(solver), store_(solver.store), claims_(claims), terms_(&scratch), sums_(&scratch) {
    constexpr std::size_t usual = 8;
    terms_.reserve(usual);
    sums_.reserve(usual);
}

bool Sums::push(Cell expression, std::optional<Var> result) {
    struct Step {
        Cell term;
        std::uint32_t next;
    };
    Vector<Step> steps(terms_.get_allocator());
    for (Cell term = expression.deref();; term = steps.back().term[steps.back().next++]) {
        store_.fuel.burn();
        if (term.is_integer()) {
            push_constant({store_, term});
        } else if (term.is_variable()) {
            push_variable(Var::of(solver_, term));
        } else if (term.is("#"_atom / 1) || term.is("?"_atom / 1)) {
            push_variable(Var::of(solver_, term[0]));
        } else if (term.is_structure() && (is_linear(term.functor()) || find_operation(term.functor()) != nullptr)) {
            // No path through an acyclic term is longer than the heap.
            if (steps.size() > store_.heap_size()) throw_now(domain_error(store_, "clpfd_expression", expression));
            steps.push_back({term, 0});
        } else {
            throw_now(domain_error(store_, "clpfd_expression", term));
        }
        for (; !steps.empty() && steps.back().next == steps.back().term.arity(); steps.pop_back()) {
            if (!combine(steps.back().term.functor(), steps.size() == 1 ? result : std::nullopt)) return false;
        }
        if (steps.empty()) return true;
    }
}

void Sums::push_variable(Var x) {
    push_constant(x.is_fixed() ? x.value() : Int(store_, as_cell(0)));
    if (!x.is_fixed()) terms_.push_back({{store_, as_cell(1)}, x});
}

Sum Sums::top() {
    Entry& sum = sums_.back();
    if (std::exchange(sum.is_negated, false)) change_signs(sum.first, terms_.size());
    return {std::span(terms_).subspan(sum.first), sum.constant};
}

void Sums::change_signs(std::size_t first, std::size_t end) {
    store_.fuel.burn(end - first);
    for (std::size_t i = first; i < end; ++i) terms_[i].coefficient = -terms_[i].coefficient;
}

/// If only one of the two is negated, the shorter gives way. So A-(B-(C-...)) does not go over its terms at each level.
void Sums::add() {
    const Entry right = sums_.back();
    sums_.pop_back();
    Entry& left = sums_.back();
    left.constant += right.constant;
    if (left.is_negated == right.is_negated) return;
    if (terms_.size() - right.first <= right.first - left.first) return change_signs(right.first, terms_.size());
    change_signs(left.first, right.first);
    left.is_negated = right.is_negated;
}

void Sums::negate() {
    sums_.back().constant = -sums_.back().constant;
    sums_.back().is_negated = !sums_.back().is_negated;
}

void Sums::subtract() {
    negate();
    add();
}

void Sums::scale(Int factor) {
    store_.fuel.burn(top().terms.size());
    for (Term& term : top().terms) term.coefficient = term.coefficient * factor;
    sums_.back().constant = sums_.back().constant * factor;
}

/// False, and changes nothing, if both of the top two sums have variables.
bool Sums::multiply_by_constant() {
    Entry right = sums_.back();
    Entry& left = sums_[sums_.size() - 2];
    if (right.first != terms_.size()) {
        if (left.first != right.first) return false;
        std::swap(left, right);
    }
    sums_.pop_back();
    scale(right.constant);
    return true;
}

/// Pops a sum, and gives a variable that equals it.
std::optional<Var> Sums::pop_variable() {
    const auto drop_terms_from = [this](std::size_t first) {
        terms_.erase(terms_.begin() + static_cast<std::ptrdiff_t>(first), terms_.end());
    };
    Sum sum = top();
    sum.simplify();
    std::optional<Var> value;
    if (sum.terms.empty()) {
        value = Var::constant(solver_, sum.constant);
    } else if (sum.terms.size() == 1 && sum.terms[0].coefficient == 1 && sum.constant == 0) {
        value = sum.terms[0].x;
    } else {
        value = Var::fresh(solver_);
        drop_terms_from(sums_.back().first + sum.terms.size());
        terms_.push_back({-1, *value});
        if (!post_linear({top().terms, sum.constant}, Relation::equal, Var::constant(solver_, 1))) return std::nullopt;
    }
    drop_terms_from(sums_.back().first);
    sums_.pop_back();
    return value;
}

bool Sums::combine(Functor functor, std::optional<Var> result) {
    if (functor == "+"_atom / 2) {
        add();
    } else if (functor == "-"_atom / 2) {
        subtract();
    } else if (is_linear(functor)) {
        negate();
        if (functor.name == "\\"_atom) sums_.back().constant += -1;
    } else if (functor != "*"_atom / 2 || !multiply_by_constant()) {
        return apply(*find_operation(functor), result);
    }
    return true;
}

bool Sums::apply(const Operation& operation, std::optional<Var> result) {
    const bool is_unary = operation.functor.arity == 1;
    std::optional<Var> y = pop_variable();
    std::optional<Var> x = is_unary || !y ? y : pop_variable();
    if (!x) return false;
    if (claims_ != nullptr && !operation.is_defined(*x, *y)) {
        y = guard(operation, *x, *y);
        if (is_unary) x = y;
    }
    if (x->is_fixed() && y->is_fixed()) {
        if (!operation.is_defined(*x, *y)) return false;
        push_constant(Int::apply(operation.functor, x->value(), y->value()));
        return true;
    }
    const Var z = result ? *result : Var::fresh(solver_);
    if (operation.functor == "*"_atom / 2 && *x == *y) {
        post_function(*find_operation("^"_atom / 2), *x, Var::constant(solver_, 2), z);
    } else {
        post_function(operation, *x, *y, z);
    }
    push_variable(z);
    return true;
}

/// Adds the condition for an operation to have a value. Gives a stand-in for its last operand that equals it if the
/// condition holds, and otherwise is 1, which suits every operation.
Var Sums::guard(const Operation& operation, Var x, Var y) {
    const Cell zero = as_cell(0);
    const Cell one = as_cell(1);
    const auto make = [this](Atom name, auto... arguments) { return store_.compound(name, {arguments...}); };

    Cell condition = make("#>="_atom, y.term(), operation.needs == Operation::Needs::set_bit ? one : zero);
    if (operation.needs == Operation::Needs::divisor) condition = make("#\\="_atom, y.term(), zero);
    if (operation.needs == Operation::Needs::exponent) {
        condition = make("#\\/"_atom, condition, make("#="_atom, make("abs"_atom, x.term()), one));
    }
    const Var defined = conditions.emplace_back(Var::fresh(solver_, {0, 1}));
    claims_->push_back({condition, defined});

    const Var stand_in = Var::fresh(solver_);
    const Cell excess = make("*"_atom, defined.term(), make("-"_atom, y.term(), one));
    claims_->push_back({make("#="_atom, stand_in.term(), make("+"_atom, excess, one)), Var::constant(solver_, 1)});
    return stand_in;
}

}  // namespace cornet::detail::fd
