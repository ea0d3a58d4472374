// Making dicts, and looking into them. The rest is in system/dicts.pl.
#include "builtins/families.hpp"
#include "term/dict.hpp"

namespace cornet::detail {

struct DictKey : Cell {};

template <>
struct Argument<DictKey> {
    static Checked<DictKey> from(Machine& m, Cell cell) {
        if (!Dict::is_key(cell)) return type_error(m, "dict-key", cell);
        return DictKey{cell};
    }
};

template <>
struct Argument<Dict> {
    static Checked<Dict> from(Machine& m, Cell cell) {
        if (!Dict::has_shape(cell)) return type_error(m, "dict", cell);
        return Dict(cell);
    }
};

namespace {

/// None if it is refused.
Cell dict_of_list(Machine& m, Cell tag, List items) {
    Vector<Dict::Entry> entries(&m.account);
    entries.reserve(items.size());
    for (const Cell item : items) {
        const bool is_pair = item.is("-"_atom / 2) || item.is("="_atom / 2) || item.is(":"_atom / 2);
        if (!is_pair && !(item.is_structure() && item.arity() == 1)) return type_error(m, "key-value", item);
        const Cell key = is_pair ? item[0] : item.functor().name;
        if (Argument<DictKey>::from(m, key).is_refused()) return Cell::none();
        entries.push_back({key, item[is_pair ? 1 : 0]});
    }
    return Dict::make(m, tag, entries);
}

/// A dict, or a list that stands for one.
struct DictData : Dict {};

}  // namespace

template <>
struct Argument<DictData> {
    static Checked<DictData> from(Machine& m, Cell cell) {
        if (cell.is_list() || cell == nil) cell = dict_of_list(m, m.variable(), List(m, cell));
        if (!cell) return Refusal{&m};
        return Argument<Dict>::from(m, cell).then([](Dict dict) { return Checked(DictData{dict}); });
    }
};

namespace {

//! is_dict(@Term)
//  Term is a dict.
bool is_dict(Machine& /*m*/, Cell term) { return Dict::has_shape(term); }

//! dict_create(-Dict, ?Tag, +Entries)
//  Makes a dict of a list of `Key=Value`, `Key-Value`, `Key:Value` or `Key(Value)`. A key is an atom or a small
//  integer.
bool dict_create(Machine& m, Cell dict, Cell tag, List entries) {
    const Cell made = dict_of_list(m, tag, entries);
    return made && m.unify(dict, made);
}

//! put_dict(+New, +Dict, -Result)
//! put_dict(+Key, +Dict, +Value, -Result)
//  Result is Dict with one key set, or with all the keys of New, which is a dict or a list as for dict_create/3.
bool put_many(Machine& m, DictData added, DictData dict, Cell result) { return m.unify(result, dict.with(m, added)); }

bool put_one(Machine& m, DictKey key, DictData dict, Cell value, Cell result) {
    return m.unify(result, dict.with(m, Dict(m.compound("$dict"_atom, {nil, key, value}))));
}

// '$dict_value'(+Key, +Dict, ?Value)
bool dict_value(Machine& m, DictKey key, Dict dict, Cell value) {
    const std::optional<std::size_t> index = dict.find(m, key);
    return index && m.unify(value, dict.value(*index));
}

// '$dict_argument'(+Key, +Dict, -N): the key's value is the Nth argument.
bool dict_argument(Machine& m, DictKey key, Dict dict, Cell argument) {
    const std::optional<std::size_t> index = dict.find(m, key);
    return index && m.unify(argument, m.integer(2 * *index + 3));
}

// '$dict_pairs'(+Dict, ?Tag, ?Pairs)
bool dict_pairs(Machine& m, DictData dict, Cell tag, Cell pairs) {
    m.fuel.burn(dict.size());
    ListBuilder list(m);
    for (std::size_t i = 0; i < dict.size(); ++i) list.add(m.compound("-"_atom, {dict.key(i), dict.value(i)}));
    return m.unify(tag, dict.tag()) && m.unify(pairs, list.finish());
}

// '$has_dots'(@Term): it uses functional notation.
bool has_dots(Machine& m, Cell term) {
    return !all_subterms(m, term, [](Cell part) { return !part.is("$dot"_atom / 2); });
}

}  // namespace

Builtins dict_builtins() {
    static constexpr std::array table{
        builtin<is_dict>("is_dict"),        builtin<dict_create>("dict_create"),
        builtin<put_many>("put_dict"),      builtin<put_one>("put_dict"),
        builtin<dict_value>("$dict_value"), builtin<dict_argument>("$dict_argument"),
        builtin<dict_pairs>("$dict_pairs"), builtin<has_dots>("$has_dots"),
    };
    return table;
}

}  // namespace cornet::detail
