// Reads arithmetic expressions into sums. Each part that is not linear gets a variable for its value and a propagator.
#pragma once

#include "fd/constraints.hpp"

namespace cornet::detail::fd {

/// A formula that is yet to be posted, and its truth.
struct Claim {
    Cell formula;
    Var truth;
};

/// A stack of sums, which are consecutive runs of one vector of terms.
class Sums {
public:
    /// Without `claims`, an expression is constrained to have a value. With it, one that has none, such as a division
    /// by zero, gets some value all the same, and one of `conditions` is then 0.
    Sums(Solver& solver, Scratch& scratch, Vector<Claim>* claims);

    /// Pushes the sum for an expression. If that is a function, its value is `result`, when one is given.
    /// False if it can have no value.
    bool push(Cell expression, std::optional<Var> result = std::nullopt);

    /// Replaces the top two sums by their difference.
    void subtract();

    /// The top sum, until the stack next changes.
    Sum top();

    Vector<Var> conditions;

private:
    struct Entry {
        std::size_t first;  ///< its first term
        Int constant;
        bool is_negated = false;  ///< the signs of its coefficients have yet to be changed
    };

    void push_constant(Int value) { sums_.push_back({terms_.size(), value}); }
    void push_variable(Var x);
    void add();
    void negate();
    void change_signs(std::size_t first, std::size_t end);
    void scale(Int factor);
    bool multiply_by_constant();
    std::optional<Var> pop_variable();
    bool combine(Functor functor, std::optional<Var> result);
    bool apply(const Operation& operation, std::optional<Var> result);
    Var guard(const Operation& operation, Var x, Var y);

    Solver& solver_;
    Store& store_;
    Vector<Claim>* claims_;
    Vector<Term> terms_;
    Vector<Entry> sums_;
};

Cell small_compound_value(Cell expression, int depth);

/// The value of an expression of small integers, if it is shallow and can be had without allocating. Otherwise none.
inline Cell small_value(Cell expression, int depth = 8) {
    if (expression.is_small_integer()) return expression;
    return expression.is_structure() && depth > 0 ? small_compound_value(expression, depth) : Cell::none();
}

}  // namespace cornet::detail::fd
