// The bags that findall/3 collects in. Each is the image of a list, so closing it is one pass.
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

Scope& bag_of(Machine& m, Cell serial) {
    Scope* const bag = m.find_scope(Scope::Kind::bag, serial);
    if (bag == nullptr) throw_now(existence_error(m, "findall", nil, "a continuation cannot re-enter findall/3"));
    return *bag;
}

// '$bag_open'(-Bag): the bag belongs to the choice point that is made next.
bool open_bag(Machine& m, Cell serial) { return m.unify(serial, m.open_scope(Scope::Kind::bag, m.choice + 1).serial); }

// '$bag_add'(+Bag, +Solution)
void add_to_bag(Machine& m, Cell serial, Cell solution) {
    Scope& bag = bag_of(m, serial);
    if (bag.solutions.empty()) {
        constexpr std::size_t usual_cells = 32;
        bag.solutions.reserve(usual_cells);
        bag.solutions.push_back(nil);
    }
    const std::size_t pair = bag.solutions.size();
    bag.solutions.push_back(solution.is_pointer() ? nil : solution);
    bag.solutions.push_back(nil);
    if (solution.is_pointer()) save_into(m, {&solution, 1}, bag.solutions, pair, Saving::everything);
    bag.solutions[std::exchange(bag.number, pair + 1)] = image_pointer(Tag::list, pair);
}

// '$bag_close'(+Bag, -Solutions, ?Tail)
bool close_bag(Machine& m, Cell serial, Result<List> solutions, Cell tail) {
    const Scope& bag = bag_of(m, serial);
    CORNET_ASSERT(&bag == &m.fiber->scopes.back());
    Cell* const list = bag.solutions.empty() ? &tail : restore(m, bag.solutions);
    list[bag.number] = tail;
    m.pop_scope();
    return m.unify(solutions, *list);
}

// '$free_variables'(+Template, +Goal, -Variables, -Inner): Inner is Goal less its Var^ prefixes, and Variables are
// those of Inner that are in neither Template nor a prefix.
bool free_variables(Machine& m, Cell bound, Cell goal, Cell variables, Cell inner) {
    Module* module = &m.context();
    for (goal = m.strip_module(goal, module); goal.is("^"_atom / 2); goal = m.strip_module(goal[1], module)) {
        m.fuel.burn();
        bound = m.compound("-"_atom, {bound, goal[0]});
    }
    const std::size_t skipped = variables_of(m, bound).size();
    const Vector<Cell> all = variables_of(m, m.compound("-"_atom, {bound, goal}));
    return m.unify(variables, m.list(std::span(all).subspan(skipped))) &&
           m.unify(inner, m.compound(":"_atom, {module->name, goal}));
}

}  // namespace

Builtins all_solutions_builtins() {
    static constexpr std::array table{
        builtin<open_bag>("$bag_open"),
        builtin<add_to_bag>("$bag_add"),
        builtin<close_bag>("$bag_close"),
        builtin<free_variables>("$free_variables"),
    };
    return table;
}

}  // namespace cornet::detail
