#include "term/dict.hpp"

#include <algorithm>

#include "term/walk.hpp"

namespace cornet::detail {

Cell Dict::make(Store& store, Cell tag, std::span<Entry> entries) {
    std::ranges::sort(entries, [&](const Entry& a, const Entry& b) {
        store.fuel.burn();
        return compare(store, a.key, b.key) < 0;
    });
    const auto twice = std::ranges::adjacent_find(entries, {}, &Entry::key);
    if (twice != entries.end()) return refuse(store, store.compound("duplicate_key", {twice->key}));
    const Cell made = store.compound("$dict"_atom, 1 + 2 * entries.size());
    Cell* next = made.first_argument();
    *next++ = tag;
    for (const auto& [key, value] : entries) {
        *next++ = key;
        *next++ = value;
    }
    return made;
}

Cell Dict::make(Store& store, Cell tag, std::span<const Cell> parts) {
    Vector<Entry> entries(parts.size() / 2, &store.account);
    for (std::size_t i = 0; i < entries.size(); ++i) entries[i] = {parts[2 * i], parts[2 * i + 1]};
    return make(store, tag, entries);
}

std::size_t Dict::start_near(Store& store, Cell wanted) const {
    std::size_t low = 0;
    for (std::size_t high = size(); high - low > few;) {
        const std::size_t middle = (low + high) / 2;
        (compare(store, wanted, key(middle)) < 0 ? high : low) = middle;
    }
    return low;
}

Cell Dict::with(Store& store, Dict others) const {
    store.fuel.burn(1 + (size() + others.size()) / 2);
    Vector<Cell>& parts = store.scratch;
    parts.assign(1, tag());
    const auto take = [&](const Dict& from, std::size_t& index) {
        parts.push_back(from.key(index));
        parts.push_back(from.value(index++));
    };
    std::size_t own = 0;
    for (std::size_t other = 0; other < others.size(); take(others, other)) {
        const std::optional<std::size_t> replaced = find(store, others.key(other));
        while (own < size() && (replaced ? own < *replaced : compare(store, key(own), others.key(other)) < 0)) {
            take(*this, own);
        }
        if (replaced == own) ++own;
    }
    while (own < size()) take(*this, own);
    return store.compound("$dict"_atom, parts);
}

bool Dict::is_well_formed(Store& store) const {
    store.fuel.burn(size());
    for (std::size_t i = 0; i < size(); ++i) {
        if (!is_key(key(i)) || (i > 0 && compare(store, key(i - 1), key(i)) >= 0)) return false;
    }
    return true;
}

}  // namespace cornet::detail
