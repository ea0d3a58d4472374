// Comparing and sorting by the standard order of terms.
#include <algorithm>

#include "builtins/families.hpp"

namespace cornet::detail {
namespace {

//! compare(?Order, @A, @B)
//  Order is <, = or >, by the standard order: variables, numbers, strings, atoms, then compound terms by arity, name
//  and arguments.
bool compare_terms(Machine& m, Result<Atom> order, Cell a, Cell b) {
    if (order.is_atom() && order != "<"_atom && order != "="_atom && order != ">"_atom)
        return domain_error(m, "order", order);
    return m.unify(order, order_atom(m, a, b));
}

struct Entry {
    Cell key;
    Cell item;
};

struct Ordering {
    bool descending;
    bool keeps_duplicates;
};

/// The items, in a stable order of their keys.
Cell sorted(Machine& m, Vector<Entry>& entries, Ordering ordering) {
    m.memory.require(entries.size() * sizeof(Entry) / 2);  // the merge buffer

    if (ordering.descending) std::ranges::reverse(entries);  // here and below, so that equal keys keep their order
    if (std::ranges::all_of(entries, &Cell::is_small_integer, &Entry::key)) {
        constexpr std::size_t at_once = std::size_t{1}
                                        << 18;  // longer runs are merged, with a look at the fuel between
        const auto by_value = [](const Entry& a, const Entry& b) { return a.key.as_integer() < b.key.as_integer(); };
        const auto at = [&](std::size_t i) { return entries.data() + std::min(i, entries.size()); };
        for (std::size_t run = at_once; run == at_once || run / 2 < entries.size(); run *= 2) {
            for (std::size_t first = 0; first < entries.size(); first += run) {
                m.fuel.burn(4 * static_cast<std::size_t>(at(first + run) - at(first)));
                if (run == at_once) {
                    std::stable_sort(at(first), at(first + run), by_value);
                } else {
                    std::inplace_merge(at(first), at(first + run / 2), at(first + run), by_value);
                }
            }
        }
    } else {
        std::ranges::stable_sort(entries, [&m](const Entry& a, const Entry& b) {
            m.fuel.burn();
            return compare(m, a.key, b.key) < 0;
        });
    }
    if (ordering.descending) std::ranges::reverse(entries);
    ListBuilder result(m);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (ordering.keeps_duplicates || i == 0 || compare(m, entries[i - 1].key, entries[i].key) != 0)
            result.add(entries[i].item);
    }
    return result.finish();
}

template <class KeyOf>
Cell sorted(Machine& m, List list, Ordering ordering, KeyOf key_of) {
    Vector<Entry> entries(&m.account);
    entries.reserve(list.size());
    for (const Cell item : list) entries.push_back({key_of(item), item});
    return sorted(m, entries, ordering);
}

//! sort(+List, -Sorted)
//! msort(+List, -Sorted)
//  Sorts by the standard order. sort/2 drops duplicates.
template <bool keeps_duplicates>
bool sort_whole(Machine& m, List list, Result<List> result) {
    return m.unify(result, sorted(m, list, {false, keeps_duplicates}, std::identity()));
}

//! keysort(+Pairs, -Sorted)
//  Sorts Key-Value pairs by key. Equal keys keep their order.
bool keysort(Machine& m, List pairs, Result<List> result) {
    const auto key_of = [&](Cell pair) {
        if (!pair.is("-"_atom / 2)) throw_now(type_error(m, "pair", pair));
        return pair[0];
    };
    for (Cell rest = result; rest.is_list(); rest = rest[1]) {
        if (!rest[0].is_variable()) key_of(rest[0]);
    }
    return m.unify(result, sorted(m, pairs, {false, true}, key_of));
}

//! sort(+Key, +Order, +List, -Sorted)
//  Sorts by argument Key, by a list of such steps, or for Key 0 by the whole element. Order is @< or @>, which drop
//  later duplicates, or @=< or @>=, which keep them in order.
bool sort_by_key(Machine& m, Cell key, Atom order, List list, Cell result) {
    const auto is = [&](Atom a, Atom b) { return order == a || order == b; };
    const bool descending = is("@>"_atom, ">"_atom) || is("@>="_atom, ">="_atom);
    const bool keeps_duplicates = is("@=<"_atom, "=<"_atom) || is("@>="_atom, ">="_atom);
    if (!descending && !keeps_duplicates && !is("@<"_atom, "<"_atom)) return domain_error(m, "order", order);
    Vector<Natural> steps(&m.account);
    for (const Cell step : List(m, key.is_list() ? key : m.list({&key, 1}))) steps.push_back(expect<Natural>(m, step));
    std::erase(steps, 0);
    const auto key_of = [&](Cell item) {
        m.fuel.burn(steps.size());
        for (const Natural step : steps) {
            if (!item.is_compound()) throw_now(type_error(m, "compound", item));
            if (step > item.arity())
                throw_now(refuse(m, m.compound("existence_error", {m.atom("argument"), m.integer(step), item})));
            item = item[step - 1];
        }
        return item;
    };
    return m.unify(result, sorted(m, list, {descending, keeps_duplicates}, key_of));
}

}  // namespace

Builtins sorting_builtins() {
    static constexpr std::array table{
        builtin<compare_terms>("compare"), builtin<sort_whole<false>>("sort"), builtin<sort_whole<true>>("msort"),
        builtin<keysort>("keysort"),       builtin<sort_by_key>("sort"),
    };
    return table;
}

}  // namespace cornet::detail
