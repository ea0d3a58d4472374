// Comparing and sorting by the standard order of terms.
#include <algorithm>
#include <numeric>

#include "builtins/families.hpp"
#include "term/dict.hpp"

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

void sort_by_comparing(Machine& m, std::span<Entry> entries) {
    constexpr std::size_t few = 12;  // for these, getting a buffer to merge in would take the most time
    const auto is_less = [&m](const Entry& a, const Entry& b) {
        m.fuel.burn();
        return order_atom(m, a.key, b.key) == "<"_atom;
    };
    if (entries.size() > few) {
        m.memory.require(entries.size_bytes() / 2);
        return std::stable_sort(entries.begin(), entries.end(), is_less);
    }
    for (std::size_t i = 1; i < entries.size(); ++i) {
        for (std::size_t j = i; j > 0 && is_less(entries[j], entries[j - 1]); --j)
            std::swap(entries[j], entries[j - 1]);
    }
}

/// A radix sort, with one pass for each byte of the difference between the least number and the greatest.
void sort_by_number(Machine& m, std::span<Entry> entries, auto number_of) {
    const auto [lowest, highest] = std::ranges::minmax_element(entries, {}, number_of);
    const std::int64_t least = number_of(*lowest);
    const std::int64_t range = number_of(*highest) - least;
    Vector<Entry> before(&m.account);
    for (int shift = 0; shift < 64 && range >> shift != 0; shift += 8) {
        const auto byte_of = [&](const Entry& entry) {
            m.fuel.burn();
            return static_cast<std::uint8_t>((number_of(entry) - least) >> shift);
        };
        std::array<std::size_t, 256> places{};
        for (const Entry& entry : entries) ++places[byte_of(entry)];
        std::exclusive_scan(places.begin(), places.end(), places.begin(), std::size_t{0});
        before.assign(entries.begin(), entries.end());
        for (const Entry& entry : before) entries[places[byte_of(entry)]++] = entry;
    }
}

/// Sorts stably, and by radix as far as the keys have small integers. Column 0 is the key itself. Any other is that
/// argument of keys which agree in their functor and in the arguments before it.
void sort_entries(Machine& m, std::span<Entry> entries, std::size_t column = 0) {
    constexpr std::size_t many = 48;
    constexpr std::size_t most_columns = 8;
    if (entries.size() < many || column > most_columns) return sort_by_comparing(m, entries);
    const Cell first = entries.front().key;
    const std::size_t columns = first.is_compound() ? first.arity() : 0;
    const auto part_of = [column](const Entry& entry) { return column == 0 ? entry.key : entry.key[column - 1]; };
    const auto is_alike = [&](const Entry& entry) {
        m.fuel.burn();
        const Cell part = part_of(entry);
        return column == 0 && columns > 0 ? part.is_compound() && part.functor() == first.functor()
                                          : part.is_small_integer();
    };
    if (!std::ranges::all_of(entries, is_alike)) return sort_by_comparing(m, entries);
    if (column == 0 && columns > 0) return sort_entries(m, entries, 1);

    sort_by_number(m, entries, [&](const Entry& entry) { return part_of(entry).as_integer(); });
    for (auto run = entries.begin(); column < columns && run != entries.end();) {
        const Cell shared = part_of(*run);
        const auto end = std::find_if(run, entries.end(), [&](const Entry& entry) { return part_of(entry) != shared; });
        sort_entries(m, {std::exchange(run, end), end}, column + 1);
    }
}

/// The items, in a stable order of their keys.
Cell sorted(Machine& m, Vector<Entry>& entries, Ordering ordering) {
    if (ordering.descending) std::ranges::reverse(entries);  // here and below, so that equal keys keep their order
    sort_entries(m, entries);
    if (ordering.descending) std::ranges::reverse(entries);
    ListBuilder result(m);
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (ordering.keeps_duplicates || i == 0 || order_atom(m, entries[i - 1].key, entries[i].key) != "="_atom)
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

/// A dict's value for a key, or an argument of any other term.
[[gnu::always_inline]] inline Cell part_at(Machine& m, Cell item, Cell step) {
    const auto refuse_missing = [&](std::string_view what) {
        return refuse(m, m.compound("existence_error", {m.atom(what), step, item}));
    };
    if (Dict::has_shape(item)) {
        const std::optional<std::size_t> index = Dict(item).find(m, step);
        if (!index) throw_now(refuse_missing("key"));
        return Dict(item).value(*index);
    }
    if (!item.is_compound() || step.is_atom()) throw_now(type_error(m, step.is_atom() ? "dict" : "compound", item));
    if (!step.is_small_integer() || step.as_integer() > item.arity()) throw_now(refuse_missing("argument"));
    return item[static_cast<std::size_t>(step.as_integer()) - 1];
}

//! sort(+Key, +Order, +List, -Sorted)
//  Sorts by argument Key or a dict's Key, by a list of such steps, or for Key 0 by the whole element. Order is @< or
//  @>, which drop later duplicates, or @=< or @>=, which keep them in order.
bool sort_by_key(Machine& m, Cell key, Atom order, List list, Cell result) {
    const auto is = [&](Atom a, Atom b) { return order == a || order == b; };
    const bool descending = is("@>"_atom, ">"_atom) || is("@>="_atom, ">="_atom);
    const bool keeps_duplicates = is("@=<"_atom, "=<"_atom) || is("@>="_atom, ">="_atom);
    if (!descending && !keeps_duplicates && !is("@<"_atom, "<"_atom)) return domain_error(m, "order", order);
    Vector<Cell> steps(&m.account);
    for (const Cell step : List(m, key.is_list() ? key : m.list({&key, 1}))) {
        if ((step.is_atom() && step != nil) || expect<Natural>(m, step) != 0) steps.push_back(step);
    }
    const auto key_of = [&](Cell item) {
        m.fuel.burn(steps.size());
        for (const Cell step : steps) item = part_at(m, item, step);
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
