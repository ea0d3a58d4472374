// A comparison of library(clpfd) is plain arithmetic whenever its variables turn out to be integers, and is compiled
// that way first:  X #= Y + 1  becomes  ( integer(Y), (var(X) ; integer(X)) -> X is Y + 1 ; X #= Y + 1 ).
#include <algorithm>
#include <array>

#include "compiler/clause_compiler.hpp"
#include "term/walk.hpp"

namespace cornet::detail {
namespace {

struct Counterpart {
    Functor constraint;
    Atom comparison;
};

constexpr auto counterparts = std::to_array<Counterpart>({
    {"#="_atom / 2, "=:="_atom},
    {"#\\="_atom / 2, "=\\="_atom},
    {"#<"_atom / 2, "<"_atom},
    {"#>"_atom / 2, ">"_atom},
    {"#=<"_atom / 2, "=<"_atom},
    {"#>="_atom / 2, ">="_atom},
});

// The functions that mean the same to both: always, or unless the divisor is zero.
constexpr std::array total_functions{"+"_atom / 2,   "-"_atom / 2,   "*"_atom / 2,   "-"_atom / 1,   "abs"_atom / 1,
                                     "min"_atom / 2, "max"_atom / 2, "/\\"_atom / 2, "\\/"_atom / 2, "xor"_atom / 2};
constexpr std::array divisions{"//"_atom / 2, "div"_atom / 2, "mod"_atom / 2, "rem"_atom / 2};

bool is_among(Cell term, std::span<const Functor> functors) {
    return std::ranges::any_of(functors, [&](Functor functor) { return term.is(functor); });
}

}  // namespace

/// The tests under which `is` evaluates an expression as the solver would, before those in `later`. None if it cannot.
Cell ClauseCompiler::evaluation_guard(Cell expression, Cell later) {
    const auto require = [&](Cell test) {
        later = later == "true"_atom ? test : store_.compound(","_atom, {test, later});
    };
    // An outer term is met first and so is tested last, when its operands are known to have values.
    const bool is_plain = later && all_subterms(store_, expression, [&](Cell term) {
                              if (term.is_variable()) require(store_.compound("integer"_atom, {term}));
                              if (is_among(term, divisions))
                                  require(store_.compound("=\\="_atom, {term[1], Cell::of_integer(0)}));
                              if (term.is_variable()) return !is_undefined(term);
                              return term.is_integer() || is_among(term, total_functions) || is_among(term, divisions);
                          });
    return is_plain ? later : Cell::none();
}

/// False, with nothing emitted, if the goal is not such a comparison or can never be plain arithmetic.
bool ClauseCompiler::constraint(Cell goal, Place place) {
    const auto found = std::ranges::find(counterparts, goal.functor(), &Counterpart::constraint);
    if (found == counterparts.end() || goal == current_constraint_ || !is_small(goal)) return false;
    const Predicate* const definition = module_->resolve(goal.functor());
    if (definition == nullptr || definition->module.name != "clpfd"_atom || !definition->module.is_built_in())
        return false;

    Cell left = goal[0];
    Cell right = goal[1];
    const bool is_equation = goal.is("#="_atom / 2);
    if (is_equation && right.is_variable() && (!left.is_variable() || is_undefined(right))) std::swap(left, right);
    const bool assigns = is_equation && left.is_variable();
    Cell guard = assigns ? "true"_atom : evaluation_guard(left, "true"_atom);
    if (assigns && !is_undefined(left)) {
        guard =
            store_.compound(";"_atom, {store_.compound("var"_atom, {left}), store_.compound("integer"_atom, {left})});
    }
    guard = evaluation_guard(right, guard);
    if (!guard) return false;

    database_.rely_on(*module_, goal.functor());
    const Cell arithmetic = store_.compound(assigns ? "is"_atom : found->comparison, {left, right});
    const bool counts_were_exact = std::exchange(counts_are_exact_, false);  // each variable now occurs more often
    current_constraint_ = goal;
    branches(store_.compound(";"_atom, {store_.compound("->"_atom, {guard, arithmetic}), goal}), place);
    current_constraint_ = Cell::none();
    counts_are_exact_ = counts_were_exact;
    return true;
}

}  // namespace cornet::detail
