// The bags that findall/3 collects in. Each is the image of a list, so closing it is one pass.
#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

Machine::Bag& current_bag(Machine& m) {
    if (m.bags.empty()) existence_error(m, "findall", nil, "a continuation cannot re-enter findall/3");
    return m.bags.back();
}

void open_bag(Machine& m) { m.bags.push_back({m.choice, Image({nil}, &m.account), 0}); }

void add_to_bag(Machine& m, Cell solution) {
    Machine::Bag& bag = current_bag(m);
    const std::size_t pair = bag.list.size();
    bag.list.push_back(solution.is_pointer() ? nil : solution);
    bag.list.push_back(nil);
    if (solution.is_pointer()) save_into(m, {&solution, 1}, bag.list, pair, Saving::everything);
    bag.list[std::exchange(bag.tail, pair + 1)] = image_pointer(Tag::list, pair);
}

bool close_bag(Machine& m, Result<List> solutions, Cell tail) {
    const Machine::Bag& bag = current_bag(m);
    Cell* const list = restore(m, bag.list);
    list[bag.tail] = tail;
    m.bags.pop_back();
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
