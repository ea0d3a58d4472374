#include "tabling/subgoal.hpp"

namespace cornet::detail {

std::span<const Cell> call_key(Machine& m, const Predicate& predicate, std::span<const Cell> arguments) {
    if (predicate.aggregated_arguments == 0) return arguments;
    const Cell key = m.compound("answer"_atom, arguments.size() - ones_in(predicate.aggregated_arguments));
    for (std::size_t i = 0, next = 0; i < arguments.size(); ++i) {
        if (!is_aggregated(predicate.aggregated_arguments, i)) key.arguments()[next++] = arguments[i];
    }
    return key.arguments();
}

Cell goal_of(Machine& m, const Subgoal& subgoal) {
    const auto [name, arity] = subgoal.predicate->functor;
    const Cell goal = arity == 0 ? name : m.compound(name, arity);
    const Cell* saved = restore(m, subgoal.call);
    for (std::uint32_t i = 0; i < arity; ++i) {
        if (!is_aggregated(subgoal.aggregated_arguments, i)) goal.arguments()[i] = *saved++;
    }
    return m.compound(":"_atom, {subgoal.predicate->module.name, goal});
}

}  // namespace cornet::detail
