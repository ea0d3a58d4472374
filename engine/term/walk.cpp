#include "term/walk.hpp"

#include <algorithm>

#include "term/error.hpp"

namespace cornet::detail {

bool Revisits::watch(Cell compound) {
    constexpr std::ptrdiff_t cells_per_visit = 1024;  // clearing a bitmap of the heap must cost less than the walk
    store_.fuel.burn();
    if (!met_) {
        if (-patience_ * cells_per_visit < static_cast<std::ptrdiff_t>(store_.heap_size())) return false;
        met_.emplace(store_.heap_size(), &store_.account);
    }
    const bool again = met_->test_and_set(static_cast<std::size_t>(compound.address() - store_.heap_begin()));
    any_ = any_ || again;
    return again;
}

bool is_ground(Store& store, Cell term) {
    return all_subterms(store, term, [](Cell cell) { return !cell.is_variable(); });
}

Vector<Cell> variables_of(Store& store, Cell term) {
    Marks marks(store);
    all_subterms(store, term, [&](Cell cell) {
        if (cell.is_variable()) marks.mark(cell, nil);
        return true;
    });
    return {marks.variables().begin(), marks.variables().end(), &store.account};
}

Vector<Cell> cycle_points(Store& store, Cell term) {
    Vector<Cell> points(&store.account);
    Revisits revisits(store);
    all_subterms(store, term, revisits, [&](Cell) { return !revisits.any(); });
    if (!revisits.any()) return points;

    // The term is shared or cyclic. A depth-first search tells which: a cycle leads back into the current path.
    enum class State { on_path, closes_cycle, finished };
    struct Step {
        Cell compound;
        std::uint32_t next;
    };
    WordMap<State> states(&store.account);
    Vector<Step> path({{term.deref(), 0}}, &store.account);
    states.add(path.back().compound.bits, State::on_path);
    while (!path.empty()) {
        store.fuel.burn();
        Step& step = path.back();
        if (step.next == step.compound.arity()) {
            *states.find(step.compound.bits) = State::finished;
            path.pop_back();
            continue;
        }
        const Cell child = step.compound[step.next++];
        if (!child.is_compound()) continue;
        if (State* state = states.find(child.bits); state == nullptr) {
            states.add(child.bits, State::on_path);
            path.push_back({child, 0});
        } else if (*state == State::on_path) {
            *state = State::closes_cycle;
            points.push_back(child);
        }
    }
    return points;
}

Cell factor_cycles(Store& store, Cell term) {
    WordMap<Cell> replacements(&store.account);
    Vector<Cell> unfinished(&store.account);  // copies whose arguments are still the originals
    const auto shallow_copy = [&](Cell compound) {
        store.fuel.burn();
        const Atom name = compound.functor().name;  // the copy is rules' to take apart, so it must not be trusted
        const Atom plain = store.atoms.is_internal(name) ? store.atom(store.atoms.name(name)) : name;
        return unfinished.emplace_back(store.compound(plain, compound.arguments()));
    };
    const auto replace = [&](Cell cell) {
        if (!cell.is_compound()) return cell;
        const Cell* known = replacements.find(cell.bits);
        return known != nullptr ? *known : replacements.add(cell.bits, shallow_copy(cell));
    };
    ListBuilder equations(store);
    for (const Cell point : cycle_points(store, term)) {
        equations.add(store.compound("="_atom, {replacements.add(point.bits, store.variable()), shallow_copy(point)}));
    }
    const Cell skeleton = replace(term.deref());
    while (!unfinished.empty()) {
        const Cell copy = unfinished.back();
        unfinished.pop_back();
        for (Cell& argument : copy.arguments()) argument = replace(argument.deref());
    }
    return store.compound("@"_atom, {skeleton, equations.finish()});
}

ListEnd skip_list(Store& store, Cell list) {
    // Brent's method: a cyclic list comes back to the cell noted at the last power of two.
    ListEnd end{0, list.deref()};
    for (Cell noted = end.tail; end.tail.is_list();) {
        end.tail = end.tail.tail();
        ++end.length;
        if (end.tail == noted) break;
        if ((end.length & (end.length - 1)) == 0) noted = end.tail;
    }
    store.fuel.burn(end.length);
    return end;
}

Checked<List> List::of(Store& store, Cell list) {
    const ListEnd end = skip_list(store, list);
    if (end.tail.is_variable()) return instantiation_error(store);
    if (end.tail != nil) return type_error(store, "list", list);
    return List(list.deref(), end.length);
}

}  // namespace cornet::detail
