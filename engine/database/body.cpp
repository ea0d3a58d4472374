#include "database/body.hpp"

#include "term/walk.hpp"

namespace cornet::detail {
namespace {

/// Whether a term is a body as it stands, with no more control constructs than `budget`, which bounds the recursion.
bool is_small_body(Cell term, int& budget) {
    if (!is_control_pair(term)) return term.is_callable() && !term.is("|"_atom / 2);
    return --budget >= 0 && is_small_body(term[0], budget) && is_small_body(term[1], budget);
}

/// The same, and it has no cut.
bool is_small_without_cut(Cell goal, int& budget) {
    for (; is_control_pair(goal) || goal.is(":"_atom / 2); goal = goal[1]) {
        if (--budget < 0 || !is_small_without_cut(goal[0], budget)) return false;
    }
    return goal.is_compound() ? !goal.is("|"_atom / 2) : goal.is_atom() && goal != "!"_atom && goal != "$"_atom;
}

bool leans_left(Cell goal) { return goal.is(","_atom / 2) && goal[0].is(","_atom / 2); }
bool names_module(Cell goal, Atom module) {
    return goal.is(":"_atom / 2) && goal[0] == module && goal[1].is_callable();
}
bool has_goals(Cell goal) { return is_control_pair(goal) || goal.is("\\+"_atom / 1); }

/// And for `plain_body`.
bool is_small_and_plain(Cell goal, Atom module, int& budget) {
    if (!has_goals(goal)) return !names_module(goal, module);
    return --budget >= 0 && !leans_left(goal) && is_small_and_plain(goal[0], module, budget) &&
           (goal.arity() == 1 || is_small_and_plain(goal[1], module, budget));
}

/// Counts the constructs of a body, and makes sure that it has an end once they are suspiciously many.
void count_construct(Store& store, Cell body, std::size_t& count) {
    constexpr std::size_t suspiciously_many = 1 << 16;
    if (++count == suspiciously_many && !cycle_points(store, body).empty()) representation_error("acyclic_term");
    store.fuel.burn();
}

}  // namespace

Cell plain_body(Store& store, Cell body, Atom module) {
    Cell plain = body.deref();
    if (int budget = 64; store.flags.iso || is_small_and_plain(plain, module, budget)) return plain;
    Vector<Cell*> unvisited({&plain}, &store.account);
    for (std::size_t count = 0; !unvisited.empty(); count_construct(store, body, count)) {
        Cell& place = *unvisited.back();
        const Cell goal = place.deref();
        const auto both = [&](Cell first, Cell second) { return store.compound(","_atom, {first, second}); };
        if (names_module(goal, module)) {
            place = goal[1];
        } else if (goal.is(","_atom / 2) && names_module(goal[0], module)) {
            place = both(goal[0][1], goal[1]);
        } else if (leans_left(goal)) {
            place = both(goal[0][0], both(goal[0][1], goal[1]));
        } else {
            unvisited.pop_back();
            if (!has_goals(goal)) continue;
            place = store.compound(goal.functor().name, goal.arguments());
            for (Cell& part : place.arguments()) unvisited.push_back(&part);
        }
    }
    return plain;
}

bool is_simple_body(Cell term) {
    int budget = 64;
    return is_small_without_cut(term, budget);
}

bool has_cut(Store& store, Cell body) {
    Agenda agenda(store);
    for (Store::Pending next{&body, nullptr, 1}; agenda.refill(next); store.fuel.burn()) {
        const Cell goal = (next.left++)->deref();
        --next.count;
        if (goal == "!"_atom || goal == "$"_atom) return true;
        if (is_control_pair(goal) || goal.is(":"_atom / 2)) agenda.descend(next, {goal.arguments().data(), nullptr, 2});
    }
    return false;
}

Cell to_body(Store& store, Cell term) {
    Cell body = term.deref();
    if (int budget = 64; is_small_body(body, budget)) return body;
    Vector<Cell*> unchecked({&body}, &store.account);
    for (std::size_t pairs = 0; !unchecked.empty();) {
        Cell& place = *unchecked.back();
        unchecked.pop_back();
        const Cell goal = place.deref();
        if (goal.is_variable()) {
            place = store.compound("call"_atom, {goal});
        } else if (const bool is_bar = goal.is("|"_atom / 2); is_bar || is_control_pair(goal)) {
            count_construct(store, term, pairs);
            place = store.compound(is_bar ? ";"_atom : goal.functor().name, goal.arguments());
            for (Cell& part : place.arguments()) unchecked.push_back(&part);
        } else if (!goal.is_callable()) {
            throw_now(type_error(store, "callable", term));
        }
    }
    return body;
}

}  // namespace cornet::detail
