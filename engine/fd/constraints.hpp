// Every constraint: how to post it, and the function that runs its propagator.
//
// Posting may narrow domains, and is then false if it empties one, but leaves propagation to the caller. A `truth` is
// a variable in 0..1 that says whether the constraint holds. A `goal` is what answers are to show.
#pragma once

#include "fd/propagator.hpp"
#include "term/walk.hpp"

namespace cornet::detail::fd {

// linear.cpp and linear_posting.cpp

/// How a sum compares with zero. Each relation is next to its negation.
enum class Relation { equal, unequal, at_most, above };

inline Relation negation(Relation relation) { return static_cast<Relation>(static_cast<int>(relation) ^ 1); }

template <class Number>
bool holds(Relation relation, Number left, Number right) {
    switch (relation) {
    case Relation::equal: return left == right;
    case Relation::unequal: return left != right;
    case Relation::at_most: return left <= right;
    case Relation::above: break;
    }
    return left > right;
}

struct Term {
    Int coefficient;
    Var x;
};

struct Sum {
    std::span<Term> terms;
    Int constant;

    /// Leaves each open variable once, and moves the fixed ones into the constant. Overwrites the terms.
    void simplify();
};

/// The arguments of a linear propagator. Truth is [] if the relation must hold. Each term takes two.
struct LinearArgument {
    enum : std::size_t { relation, truth, constant, terms };
};

/// A sum of at most this many terms passes holes from one variable to another.
inline constexpr std::size_t short_sum = 3;
/// One of more than this many is divided into parts.
inline constexpr std::size_t long_sum = 128;

bool post_linear(Sum sum, Relation relation, Var truth, Cell goal = nil);
bool post_comparison(Var x, Relation relation, Int value);
Cell linear_goal(Propagator p);
Verdict run_linear(Propagator p);
Verdict run_large_linear(Propagator p);
Verdict run_part(Propagator p);

// membership.cpp

void post_has_value(Var x, Relation relation, Int value, Var truth);
bool post_member(Var x, const Domain& domain, Var truth);
void post_order(Cell goal, Var x, Var y, Cell order);
Verdict run_has_value(Propagator p);
Verdict run_member(Propagator p);
Verdict run_order(Propagator p);

// functions.cpp

/// A function that is not linear. A unary one takes its operand as both x and y.
struct Operation {
    enum class Needs { nothing, divisor, exponent, set_bit, natural };

    Functor functor;
    Needs needs;
    Verdict (*narrow)(Var x, Var y, Var z);

    /// Whether it has a value for all that is left of its operands.
    [[nodiscard]] bool is_defined(Var x, Var y) const;
};

const Operation* find_operation(Functor functor);
void post_function(const Operation& operation, Var x, Var y, Var z);
Verdict run_function(Propagator p);

// formula.cpp

/// What Left Name Right means: left * Left + right * Right + constant, compared with zero.
struct Shape {
    Atom name;
    std::int64_t left;
    std::int64_t right;
    std::int64_t constant;
    Relation relation;
};

inline constexpr auto comparisons = std::to_array<Shape>({
    {"#="_atom, 1, -1, 0, Relation::equal},
    {"#\\="_atom, 1, -1, 0, Relation::unequal},
    {"#=<"_atom, 1, -1, 0, Relation::at_most},
    {"#>"_atom, 1, -1, 0, Relation::above},
    {"#>="_atom, -1, 1, 0, Relation::at_most},
    {"#<"_atom, -1, 1, 0, Relation::above},
});

/// Posts a comparison, a membership, or a combination of them by the connectives.
bool post_formula(Solver& solver, Cell formula);

// distinct.cpp

bool post_all_different(Solver& solver, Cell goal, List items);
bool post_all_distinct(Solver& solver, Cell goal, List items);
bool post_circuit(Solver& solver, Cell goal, List successors);
Verdict run_all_distinct(Propagator p);
Verdict run_circuit(Propagator p);

// tables.cpp

bool post_element(Solver& solver, Cell goal, List index_value_and_items);
bool post_tuples(Solver& solver, List tuples, Cell relation);
Verdict run_element(Propagator p);
Verdict run_table(Propagator p);

// cumulative.cpp

bool post_cumulative(Solver& solver, Cell goal, List limit_and_tasks);
Verdict run_cumulative(Propagator p);

/// The records for a list of variables and integers.
inline Vector<Cell> records_of(Solver& solver, List items) {
    Vector<Cell> records(&solver.store.account);
    records.reserve(items.size());
    for (const Cell item : items) records.push_back(Var::of(solver, item).record());
    return records;
}

}  // namespace cornet::detail::fd
